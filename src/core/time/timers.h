/* All that an entity waits for: its states' timers, its sequences' waits, its delayed events and
 * its timed scales. Only the earliest deadline is on the wheel. */
#ifndef STANCE_TIMERS_H
#define STANCE_TIMERS_H

#include "core.h"

/* The chain length after a wait. A wait under a microsecond extends the chain, as a zero wait does,
 * because a loop of such waits would stall the host too. */
static inline uint32_t chain_after_wait(const Entity *entity, Ticks length, uint32_t chain) {
    return length == 0 || (double)length < TICKS_PER_SECOND / 1e6 * entity->rate ? chain + 1 : 0;
}

/* Sets one timer of a present state, to count from `start`. The timer keeps its `order` if it has
 * one. */
void stance_timers_set(Core *core, Entity *entity, uint32_t timer, Ticks start);
/* The same for all the timers of a state that has just been entered. */
void stance_timers_start(Core *core, Entity *entity, Range timers);

/* Puts the entity's first deadline on the wheel, in place of any other. */
void stance_timers_schedule(Core *core, Entity *entity);
void stance_timers_unschedule(Core *core, Entity *entity);

/* Fires what is due up to `end`, each at its own moment, and delivers what each causes. */
void stance_timers_fire(Core *core, Ticks end);

#endif
