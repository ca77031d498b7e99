/* The moves that callbacks request with go, push, replace and pop, which wait until the step ends.
 *
 * A later move replaces an earlier one, unless the requesting states lie in different regions. So
 * an entity's pending moves are always in different regions from each other. */
#ifndef STANCE_MOVES_H
#define STANCE_MOVES_H

#include "core.h"

/* Takes the oldest pending move, as a step. There must be one. */
void stance_moves_take(Core *core, Entity *entity);

/* Drops the pending moves requested by the states of `leg`, which the move from `source` is about
 * to leave. */
void stance_moves_drop_in(Core *core, Entity *entity, Leg leg, StateId source);

#endif
