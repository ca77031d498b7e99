/* An entity's own time. It is computed from the host's time and an anchor that moves only when the
 * rate changes, so it does not depend on the length of a frame. */
#ifndef STANCE_CLOCK_H
#define STANCE_CLOCK_H

#include "core.h"

Ticks stance_clock_scaled(const Entity *entity, Ticks host_time);

static inline Ticks clock_now(const Core *core, const Entity *entity) {
    if (entity->rate != 1) return stance_clock_scaled(entity, core->play.now);
    return entity->anchor + (core->play.now - entity->anchored_at);
}

/* The earliest host time, from now on, at which the entity's clock has reached `time`.
 * stance_clock_when is the slow path, for a scaled clock. */
Ticks stance_clock_when(const Core *core, const Entity *entity, Ticks time);

static inline Ticks clock_when(const Core *core, const Entity *entity, Ticks time) {
    if (RARELY(entity->rate != 1 || time > TICKS_MAX)) return stance_clock_when(core, entity, time);
    Ticks when = entity->anchored_at + (time - entity->anchor);
    return when > core->play.now ? when : core->play.now;
}

/* Brings the rate and the next deadline in line with the entity's flags and scales. One that is not
 * running is also left out of updates, until roster_refresh. */
void stance_clock_refresh(Core *core, Entity *entity);

/* `frozen` must differ from the entity's ENTITY_FROZEN flag. Call stance_clock_refresh
 * afterwards. */
void stance_clock_set_frozen(Core *core, Entity *entity, bool frozen);

/* Ends the timed scale at `index`. */
void stance_clock_end_scale(Core *core, Entity *entity, size_t index);

void stance_clock_forget(Core *core, Entity *entity);

#endif
