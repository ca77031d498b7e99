/* Inside the timeline: seeking through the past. */
#ifndef STANCE_SEEK_H
#define STANCE_SEEK_H

#include "timeline/timeline.h"

/* False if there is no past to go to. */
bool seek_leave_present(Timeline *timeline);

/* Only while away; the game is muted. On failure it stays where it was, and `trouble` says why. */
bool seek_restore(Timeline *timeline, const Keyframe *keyframe);

/* Only while away; the game is muted. Restores the nearest keyframe and plays on to `moment`. */
void seek_afresh(Timeline *timeline, int64_t moment);

/* Plays a frame's entries, with `input` in place of its own unless that is NULL. */
void seek_play_entries(Timeline *timeline, Reader entries, const Buffer *input);

#endif
