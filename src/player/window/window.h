/* Plays in a window, at a fixed time step, and takes in edits as they are saved. */
#ifndef STANCE_WINDOW_H
#define STANCE_WINDOW_H

#include "cli/options.h"

/* Returns the exit status. */
int window_play(const Options *options);

#endif
