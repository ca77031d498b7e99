/* Looks for situations from which the goal can no longer be reached, once it has been reached.
 *
 * From each situation of the main search in turn it starts a search of its own, which ends at the
 * goal or at anything known to lead there. If that search runs out of new things to see instead,
 * the situation is a suspect. One that merely takes too long proves nothing, and is dropped. */
#ifndef STANCE_SOFT_LOCK_H
#define STANCE_SOFT_LOCK_H

#include "explore/findings.h"
#include "explore/search.h"

/* Set the first four members, and leave the rest zero. */
typedef struct SoftLocks {
    Search *main;
    Findings *findings;
    const char *goal;
    InputTrack win;

    Variables variables; /* a copy: the sets below need features to stay fixed */
    uint64_t copied_at;  /* in the main search's frames */
    uint64_t frames_to_win;
    IndexMap winnable, winnable_facts;
    IndexMap stuck;          /* VIEW_WHOLE keys, and facts that mark a reported trap */
    size_t next[VIEW_WHOLE]; /* the first entry of each view that has not been tried */

    Search search; /* from the suspect; active while it has bursts */
    InputTrack way_in;
    GameSample suspect;
    uint64_t suspect_whole;
    uint64_t frames;
} SoftLocks;

/* Does a round's worth of work. False if there is none to do for now. */
bool soft_locks_round(SoftLocks *locks);
void soft_locks_free(SoftLocks *locks);

#endif
