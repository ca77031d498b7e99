/* How a state with `pick` chooses the child to enter. */
#ifndef STANCE_PICK_H
#define STANCE_PICK_H

#include "core.h"

/* Evaluates each child's weight, in the order written. Returns NO_STATE if no child can be
 * picked. */
StateId stance_pick_child(Core *core, Entity *entity, StateId state, Payload payload);

#endif
