#include "time/clock.h"

#include "calls.h"
#include "entity/roster.h"
#include "step/agenda.h"
#include "time/timers.h"

/* A scale such as 0.7 is slightly inexact in binary, which must not lose a whole tick in
 * rounding. */
#define TICK_TOLERANCE (1.0 / 1024)
/* Keeps products of scales finite. */
#define FASTEST_SCALE 1e18

Ticks stance_clock_scaled(const Entity *entity, Ticks host_time) {
    double passed = (double)(host_time - entity->anchored_at) * entity->rate + TICK_TOLERANCE;
    if (passed >= (double)TICKS_MAX) return TICKS_MAX;
    Ticks time = entity->anchor + (Ticks)passed;
    return time < TICKS_MAX ? time : TICKS_MAX;
}

Ticks stance_clock_when(const Core *core, const Entity *entity, Ticks time) {
    if (time <= clock_now(core, entity)) return core->play.now;
    if (time > TICKS_MAX || entity->rate == 0) return TICKS_NEVER;

    double wait = ((double)(time - entity->anchor) - TICK_TOLERANCE) / entity->rate;
    if (wait >= (double)TICKS_MAX) return TICKS_NEVER;
    Ticks when = entity->anchored_at + (Ticks)wait;
    for (Ticks stride = 1; stance_clock_scaled(entity, when) < time; stride *= 2) when += stride;
    return when;
}

Ticks stance_core_now(const Core *core, const Entity *entity) {
    return clock_now(core, entity);
}

Ticks stance_core_elapsed(const Core *core, const Entity *entity, StateId state) {
    Ticks since = entity->states[state].since;
    return entity_marks(entity)[state] & MARK_SUSPENDED ? since : clock_now(core, entity) - since;
}

static double capped(double scale) {
    return scale < FASTEST_SCALE ? scale : FASTEST_SCALE;
}

double stance_core_scale(const Entity *entity) {
    double scale = entity->scene ? entity->scene->scale : 1;
    const TimeScales *scales = entity->scales;
    if (!scales) return scale;
    double slowest = scales->timed.count ? FASTEST_SCALE : 1;
    for (size_t i = 0; i < scales->timed.count; i++) {
        if (scales->timed.items[i].scale < slowest) slowest = scales->timed.items[i].scale;
    }
    return capped(scale * capped(scales->lasting) * slowest);
}

void stance_clock_refresh(Core *core, Entity *entity) {
    double rate = entity->flags & (ENTITY_FROZEN | ENTITY_HELD) ? 0 : stance_core_scale(entity);
    if (rate != entity->rate) {
        entity->anchor = clock_now(core, entity);
        entity->anchored_at = core->play.now;
        entity->rate = rate;
    }
    if (entity->flags & ENTITY_NOT_RUNNING) {
        bit_set_put(&core->play.moving, entity->position, false);
        bit_set_put(&core->play.deciding, entity->position, false);
    }
    stance_timers_schedule(core, entity);
}

void stance_clock_set_frozen(Core *core, Entity *entity, bool frozen) {
    entity->flags ^= ENTITY_FROZEN;
    for (size_t i = 0; entity->scales && i < entity->scales->timed.count; i++) {
        entity->scales->timed.items[i].until += frozen ? -core->play.now : core->play.now;
    }
}

/* Members inherit the owner's chain length, so set it to that of whatever caused the change. */
static void change_scales(Core *core, Entity *entity, uint32_t chain) {
    stance_clock_refresh(core, entity);
    if (!entity->scenes) return;
    entity->chain = (uint16_t)chain;
    stance_agenda_ask(core, entity, TASK_SCENES);
}

void stance_clock_end_scale(Core *core, Entity *entity, size_t index) {
    TimeScales *scales = entity->scales;
    for (scales->timed.count--; index < scales->timed.count; index++) {
        scales->timed.items[index] = scales->timed.items[index + 1];
    }
    change_scales(core, entity, 0);
}

/* Drops any scale for which another is at least as slow and lasts at least as long, so that a
 * hit-stop requested on every frame does not pile up. */
static bool add_timed(Core *core, TimeScales *scales, TimedScale added) {
    if (!LIST_RESERVE(core->memory, scales->timed, scales->timed.count + 1)) return false;
    TimedScale *items = scales->timed.items;
    for (size_t i = 0; i < scales->timed.count; i++) {
        if (items[i].scale <= added.scale && items[i].until >= added.until) return true;
    }
    size_t count = 0;
    for (size_t i = 0; i < scales->timed.count; i++) {
        if (items[i].scale < added.scale || items[i].until > added.until) items[count++] = items[i];
    }
    items[count] = added;
    scales->timed.count = count + 1;
    return true;
}

Result stance_core_scale_time(Core *core, Entity *entity, double scale, Ticks length) {
    if (!entity_is_alive(entity) || length == 0) return RESULT_OK;
    if (!entity->scales) {
        entity->scales = stance_memory_new(core->memory, 1, sizeof *entity->scales);
        if (!entity->scales) return stance_calls_refuse_memory(core);
        entity->scales->lasting = 1;
    }
    if (length == TICKS_NEVER) {
        entity->scales->lasting = scale;
    } else {
        Ticks until = length + (entity->flags & ENTITY_FROZEN ? 0 : core->play.now);
        TimedScale timed = {scale, until, ++core->play.last_order};
        if (!add_timed(core, entity->scales, timed)) return stance_calls_refuse_memory(core);
    }
    change_scales(core, entity, core->chain);
    return RESULT_OK;
}

void stance_clock_forget(Core *core, Entity *entity) {
    stance_timers_unschedule(core, entity);
    if (!entity->scales) return;
    LIST_FREE(core->memory, entity->scales->timed);
    stance_memory_free(core->memory, entity->scales, 1, sizeof *entity->scales);
    entity->scales = NULL;
}
