/* Go-Explore (Ecoffet and others, 2021): keep each new situation, go back to one of the least
 * tried, and play on from it at random.
 *
 * It goes in rounds. The bursts of a round are chosen before any is played, and merged afterwards
 * in order, so a seed gives one result on any number of cores. */
#ifndef STANCE_SEARCH_H
#define STANCE_SEARCH_H

#include "explore/burst.h"
#include "explore/workers.h"

typedef struct Search {
    Workers *workers;
    Variables *variables;
    const IndexMap *targets; /* as in Burst; if set, no measuring or drawing is done */
    Archive archive;
    Situation *start;
    Rng rng;
    Burst *bursts; /* of the last round, one for each worker */
    uint64_t rounds, frames;
    size_t drawn_facts;
    uint64_t frames_at_novelty; /* when anything but a VIEW_WHOLE was last new */
} Search;

/* Set the first three members, the generator and the archive's limit, and leave the rest zero.
 * Takes ownership of the snapshot; if that is empty, each play starts from the start of the
 * game. */
void search_begin(Search *search, Buffer *snapshot, HeldActions held);
void search_round(Search *search);
void search_free(Search *search);

/* Replaces `track` with the input from the search's start to `frames` frames into a burst. */
void search_input(const Burst *burst, size_t frames, InputTrack *track);

#endif
