/* Moves a press to another frame, to find how forgiving it was. */
#ifndef STANCE_PRESS_SHIFT_H
#define STANCE_PRESS_SHIFT_H

#include "append.h"

/* `inputs` are the records of `count` frames. All that goes down in `frame` moves by some frames,
 * and so does its release, so that it is held for as long. */
void press_shift(Buffer *inputs, size_t count, size_t frame, int by);

#endif
