/* Inside the timeline: following the present, and taking keyframes. */
#ifndef STANCE_CAPTURE_H
#define STANCE_CAPTURE_H

#include "timeline/timeline.h"

bool capture_has_failed(const Timeline *timeline);

/* The fewest frames that last at least `seconds`. */
int64_t capture_frames_in(const Timeline *timeline, double seconds);

/* A keyframe of this moment. Its snapshot is empty if saving fails. */
Keyframe capture_keyframe(Timeline *timeline);

/* Records whether the pending frame used up the observation budget, and tops the budget up. */
void capture_end_frame(Timeline *timeline);

/* Whether the last segment of a history is long enough. */
bool capture_is_due(const Timeline *timeline, const History *history);

/* Starts or stops keeping a history, as the game now wants. */
void capture_restart(Timeline *timeline);

void capture_drop_branch(Timeline *timeline);

#endif
