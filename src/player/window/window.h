/* Plays in a window, at a fixed time step, and takes in edits as they are saved. */
#ifndef STANCE_PLAYER_WINDOW_H
#define STANCE_PLAYER_WINDOW_H

#include "player/options.h"

/* Returns the exit status. */
int window_play(const Options *options);

#endif
