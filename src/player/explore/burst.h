/* A second or two of random play from one situation. It only reads the search's shared data, and
 * stores its results in itself, so that many can run at once. */
#ifndef STANCE_BURST_H
#define STANCE_BURST_H

#include "explore/archive.h"
#include "explore/playtest.h"

typedef enum BurstKind {
    BURST_SEARCH,
    BURST_MEASURE, /* plays twice from one start, for the statistics of variables */
    /* Draws every frame. It keeps no situation, since a `draw` may write to a field, and a headless
     * replay would then diverge. */
    BURST_DRAW
} BurstKind;

/* A situation worth keeping. */
typedef struct Discovery {
    size_t frames;       /* into the burst */
    size_t features_end; /* its features lie in the burst's `novelties`, up to here */
    uint64_t whole;
    Buffer snapshot;
} Discovery;

/* All zeroes is a fresh one, and it can be used again. */
typedef struct Burst {
    /* Set before it is played: */
    BurstKind kind;
    Situation *from;
    uint64_t seed;
    size_t snapshot_room; /* bytes; it takes no more snapshots once they are used up */
    const Archive *archive;
    const Variables *variables;
    const IndexMap *targets; /* optional: VIEW_WHOLE keys that count as the goal */

    InputPolicy policy;
    InputTrack input;
    LIST(Discovery) discoveries;
    Features novelties;
    LIST(ArchiveEntry *) visited;
    Variables found;
    ScriptError error;        /* in its last frame */
    size_t frames_to_goal;    /* or 0 */
    size_t frames_to_unsaved; /* to a moment that could not be saved, or 0 */

    IndexMap seen; /* scratch, as are the rest */
    Features features;
    GameSample looks[4];
} Burst;

/* Forgets the last play's results. */
void burst_clear(Burst *burst);
void burst_play(Burst *burst, Playtest *game);
void burst_free(Burst *burst);

#endif
