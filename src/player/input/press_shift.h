/* Moves a press to another frame, to measure its timing window. */
#ifndef STANCE_PRESS_SHIFT_H
#define STANCE_PRESS_SHIFT_H

#include "append.h"

/* `inputs` are the records of `count` frames. Every press in `frame` moves by `by` frames, and so
 * does its release, so the hold time is unchanged. */
void press_shift(Buffer *inputs, size_t count, size_t frame, int by);

#endif
