/* A step in words, for a failed test and for the checks of a recording. */
#ifndef STANCE_STEP_TEXT_H
#define STANCE_STEP_TEXT_H

#include "append.h"
#include "stance.h"

/* Such as "on hit: exit calm, enter attack". Recordings hold these words, so every later version
 * must write the same. */
void step_text_add(Buffer *text, const stance_step *step);

#endif
