/* The global `input`: polling, and the keys of actions. It reads only state that came from
 * records. */
#ifndef STANCE_INPUT_BINDINGS_H
#define STANCE_INPUT_BINDINGS_H

#include "input/controls.h"

/* Call it before loading. The controls must outlive the host. False when memory runs out. */
bool input_bindings_open(Controls *controls);

#endif
