/* The moves that callbacks ask for with go, push, replace and pop, which wait until the step ends.
 *
 * Of two, the later wins, unless the states that asked lie in different regions. So an entity's
 * pending moves are always in different regions from each other. */
#ifndef STANCE_MOVES_H
#define STANCE_MOVES_H

#include "core.h"

/* Takes the oldest, as a step. There must be one. */
void stance_moves_take(Core *core, Entity *entity);

/* The move that `source` asked for is about to leave the states of `leg`: drops theirs. */
void stance_moves_drop_in(Core *core, Entity *entity, Leg leg, StateId source);

#endif
