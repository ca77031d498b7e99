/* How a state with `pick` chooses the child to enter. */
#ifndef STANCE_PICK_H
#define STANCE_PICK_H

#include "core.h"

/* Asks each child's weight, in the order written. NO_STATE if none is possible. */
StateId stance_pick_child(Core *core, Entity *entity, StateId state, Payload payload);

#endif
