/* Plays with no window, as fast as it can. */
#ifndef STANCE_HEADLESS_H
#define STANCE_HEADLESS_H

#include "app/options.h"

/* Returns the exit status. */
int headless_play(const Options *options);

#endif
