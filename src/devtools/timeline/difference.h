/* Where a branch first differs from what was played, by their observations.
 *
 * Most edits make something happen sooner or later than it did, so when one side has nothing in
 * that frame, the report gives the time at which the same thing happened on that side. */
#ifndef STANCE_DIFFERENCE_H
#define STANCE_DIFFERENCE_H

#include "timeline/history.h"
#include "timeline/observation.h"

/* All zeroes means no difference. */
typedef struct Difference {
    bool found;
    int64_t frame;
    Buffer then, now;    /* in words; empty if nothing happened */
    Observation awaited; /* the observation of `then`, while `now` is empty */
} Difference;

void difference_free(Difference *difference);

/* Call it for each frame of a branch, in order. */
void difference_compare_frame(Difference *difference, const StringTable *descriptions,
                              const History *played, const History *branch, int64_t frame);

#endif
