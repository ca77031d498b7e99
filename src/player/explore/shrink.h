/* Cuts an input down to the presses that matter, by trying it with ever smaller parts left out
 * (Zeller's delta debugging). */
#ifndef STANCE_SHRINK_H
#define STANCE_SHRINK_H

#include "explore/workers.h"

/* Plays the input from the start of the game, and says whether it still shows what it should. It
 * may cut off the frames after that. Several run at once. */
typedef bool InputTest(const void *context, Playtest *game, InputTrack *track);

/* It ends when nothing more can go, when it has played `max_frames`, or when the workers must. */
void shrink(Workers *workers, InputTrack *track, InputTest *test, const void *context,
            uint64_t max_frames);

#endif
