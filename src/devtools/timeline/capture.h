/* What keeping.c, which follows the present, lends to travel.c, which leaves it. */
#ifndef STANCE_CAPTURE_H
#define STANCE_CAPTURE_H

#include "timeline/timeline.h"

/* Of this moment. Its tape is empty if none can be taken. */
Keyframe capture_snapshot(Timeline *timeline);

/* Starts a stretch of what was played, with a snapshot of the present. */
void capture_start_stretch(Timeline *timeline);

/* Whether the last stretch of a take is long enough. */
bool capture_is_due(const Timeline *timeline, const History *history);

void capture_frame(Timeline *timeline);

/* Starts or stops keeping a timeline, as the run and its conf.lua now want. */
void capture_follow_conf(Timeline *timeline);

/* Frees all that is kept only while away. */
void capture_forget_branch(Timeline *timeline);
void capture_forget_absence(Timeline *timeline);

#endif
