/* Plays with no window, as fast as it can. */
#ifndef STANCE_PLAYER_HEADLESS_H
#define STANCE_PLAYER_HEADLESS_H

#include "player/options.h"

/* Returns the exit status. */
int headless_play(const Options *options);

#endif
