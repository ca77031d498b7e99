/* Inside the timeline: following the present, and taking keyframes. */
#ifndef STANCE_CAPTURE_H
#define STANCE_CAPTURE_H

#include "timeline/timeline.h"

bool capture_has_failed(const Timeline *timeline);

/* How many frames last at least so long. */
int64_t capture_frames_in(const Timeline *timeline, double seconds);

/* Of this moment. Its snapshot is empty if none can be taken. */
Keyframe capture_keyframe(Timeline *timeline);

/* Notes whether the pending frame ran out of observations, and allows the next its share. */
void capture_end_frame(Timeline *timeline);

/* Whether the last segment of a history is long enough. */
bool capture_is_due(const Timeline *timeline, const History *history);

/* Starts or stops keeping a history, as the game now wants. */
void capture_restart(Timeline *timeline);

void capture_drop_branch(Timeline *timeline);

#endif
