/* Cuts an input down to the presses that matter, by trying it with ever smaller parts left out
 * (Zeller's delta debugging). */
#ifndef STANCE_SHRINK_H
#define STANCE_SHRINK_H

#include "explore/workers.h"

/* Plays the input from the start of the game, and returns whether it still reproduces the finding.
 * It may truncate the input after that point. Several run at once. */
typedef bool InputTest(const void *context, Playtest *game, InputTrack *track);

/* Stops when nothing more can be removed, after `max_frames` of play, or when the workers must
 * stop. */
void shrink(Workers *workers, InputTrack *track, InputTest *test, const void *context,
            uint64_t max_frames);

#endif
