/* A take is a run of frames as they were once played: what passed the gate in each, with its
 * checks, and now and then a snapshot.
 *
 * Frames are numbered from the start of the game. Moment n is just before frame n. */
#ifndef STANCE_HISTORY_H
#define STANCE_HISTORY_H

#include "replay/record.h"

typedef struct Snapshot {
    int64_t moment;
    Buffer tape;  /* of gate_snapshot; empty if none could be taken */
    Buffer loops; /* of media_note_loops */
} Snapshot;

void snapshot_free(Snapshot *snapshot);
Snapshot snapshot_copy(const Snapshot *snapshot);
size_t snapshot_memory(const Snapshot *snapshot);

/* The frames from one snapshot to the next, which are dropped together. */
typedef struct Stretch {
    Snapshot start;
    Buffer tape;
    Buffer frames; /* where each ends */
} Stretch;

/* All zeroes is an empty one, which has no moment at all. */
typedef struct Take {
    Buffer stretches;
} Take;

static inline size_t take_count(const Take *take) {
    return take->stretches.size / sizeof(Stretch);
}

static inline Stretch *take_stretch(const Take *take, size_t index) {
    return (Stretch *)take->stretches.bytes + index;
}

void take_free(Take *take);
size_t take_memory(const Take *take);

/* Starts a stretch at the take's end, and owns the snapshot. */
void take_start_stretch(Take *take, Snapshot snapshot);

/* ---- These need a take that is not empty ---------------------------------------------------- */

int64_t take_first(const Take *take);
int64_t take_end(const Take *take);

/* `recorded` is the caller's own. */
void take_add_frame(Take *take, const Buffer *tape, size_t recorded);

/* Adds records to the last frame, if there is one. */
void take_extend_frame(Take *take, const Buffer *tape, size_t recorded);

Reader take_frame(const Take *take, int64_t frame);
size_t take_recorded(const Take *take, int64_t frame);

/* The last snapshot at or before a moment, or NULL. */
const Snapshot *take_snapshot_for(const Take *take, int64_t moment);

void take_drop_first_stretch(Take *take);

/* Drops all that comes after a moment. */
void take_cut(Take *take, int64_t moment);

/* Cuts `take` where `other` begins, and moves all of `other` there. */
void take_splice(Take *take, Take *other);

#endif
