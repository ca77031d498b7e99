#include "time/timers.h"

#include "batch.h"
#include "calls.h"
#include "step/agenda.h"
#include "step/deliver.h"
#include "step/events.h"
#include "step/sequence.h"
#include "step/step.h"
#include "time/clock.h"
#include "time/wait_tree.h"

typedef enum DueKind { DUE_NOTHING, DUE_TIMER, DUE_SEQUENCE, DUE_EVENT, DUE_SCALE } DueKind;

typedef struct Due {
    DueKind kind;
    uint32_t index;
    Ticks time; /* on the entity's clock */
    Ticks when; /* on the host's */
    uint64_t order;
} Due;

static ALWAYS_INLINE void set_timer(Core *core, Entity *entity, uint32_t timer, Ticks start) {
    const Chart *chart = entity->chart;
    const Rule *rule = &chart->rules.items[chart->timers.items[timer]];
    Ticks length = rule->seconds.fixed;
    bool is_set = !rule->seconds.ask || stance_calls_ask(core, entity, rule->state, CALL_SECONDS,
                                                         rule->seconds, rule->place, &length);
    if (is_set && length == 0 && rule->trigger == TRIGGER_EVERY) {
        stance_calls_fault(
            core, entity, rule->state, rule->place,
            "the function for the seconds of `every` gave 0 or less, so time could not pass");
        is_set = false;
    }
    Wait *wait = &entity_timers(entity)[timer];
    *wait = (Wait){.start = start,
                   .length = is_set ? length : 0,
                   .order = wait->order ? wait->order : ++core->play.last_order,
                   .status = is_set ? WAIT_RUNNING : WAIT_FAILED};
    wait_tree_update_timer(entity, timer);
    entity->flags |= ENTITY_RESCHEDULE;
}

void stance_timers_set(Core *core, Entity *entity, uint32_t timer, Ticks start) {
    set_timer(core, entity, timer, start);
}

void stance_timers_start(Core *core, Entity *entity, Range timers) {
    EACH_IN(timer, timers) set_timer(core, entity, timer, 0);
}

static ALWAYS_INLINE void consider(Due *first, DueKind kind, uint32_t index, Ticks time,
                                   uint64_t order) {
    if (time < first->time || (time == first->time && order < first->order)) {
        *first = (Due){.kind = kind, .index = index, .time = time, .order = order};
    }
}

static ALWAYS_INLINE void consider_wait(Due *first, DueKind kind, uint32_t index, const Wait *wait,
                                        Ticks since) {
    Ticks time = wait_deadline(wait, since);
    if (time != TICKS_NEVER) consider(first, kind, index, time, wait->order);
}

static void consider_wait_tree(const Entity *entity, Due *first) {
    uint32_t index = stance_wait_tree_first(entity);
    if (index == NO_ITEM) return;
    StateId state = NO_STATE;
    const Wait *wait = stance_wait_tree_record(entity, index, &state);
    uint32_t timers = (uint32_t)entity->chart->timers.count;
    consider_wait(first, index < timers ? DUE_TIMER : DUE_SEQUENCE,
                  index < timers ? index : index - timers, wait, entity->states[state].since);
}

static ALWAYS_INLINE void consider_state(const Entity *entity, StateId id, Due *first) {
    const State *state = &entity->chart->states.items[id];
    if (!(state->flags & STATE_WAITS)) return;
    Ticks since = entity->states[id].since;
    EACH_IN(i, state->timers) consider_wait(first, DUE_TIMER, i, &entity_timers(entity)[i], since);
    EACH_IN(i, state->sequences) {
        consider_wait(first, DUE_SEQUENCE, i, &entity_sequences(entity)[i].wait, since);
    }
}

static NEVER_INLINE Due first_wait_of_wide_chart(const Entity *entity) {
    Due first = {.time = TICKS_NEVER};
    if (entity->chart->flags & CHART_HAS_WAIT_TREE) {
        consider_wait_tree(entity, &first);
    } else {
        EACH_ACTIVE(state, entity) consider_state(entity, state, &first);
    }
    return first;
}

static ALWAYS_INLINE Due first_on_own_clock(const Core *core, const Entity *entity) {
    Due first = {.time = TICKS_NEVER};
    if (entity->chart->flags & (CHART_HAS_WAIT_TREE | CHART_HAS_REGIONS)) {
        Due wait = first_wait_of_wide_chart(entity);
        if (wait.kind) consider(&first, wait.kind, wait.index, wait.time, wait.order);
    } else {
        for (StateId id = ROOT; id != NO_STATE && entity_is_in(entity, id);
             id = entity->states[id].top) {
            consider_state(entity, id, &first);
        }
    }
    if (entity->delayed) {
        const Message *message = message_at(&core->play.messages, entity->delayed);
        consider(&first, DUE_EVENT, entity->delayed, message->as.delayed.due, message->order);
    }
    return first;
}

static ALWAYS_INLINE Due first_with_scales(const TimeScales *scales, Due first) {
    for (size_t i = 0; i < scales->timed.count; i++) {
        const TimedScale *scale = &scales->timed.items[i];
        if (scale->until < first.when ||
            (scale->until == first.when && scale->order < first.order)) {
            first = (Due){DUE_SCALE, (uint32_t)i, .when = scale->until, .order = scale->order};
        }
    }
    return first;
}

static ALWAYS_INLINE Due first_due(const Core *core, const Entity *entity) {
    Due first = {.time = TICKS_NEVER, .when = TICKS_NEVER};
    if (entity->flags & (ENTITY_FROZEN | ENTITY_DEAD)) return first;
    if (!(entity->flags & (ENTITY_HELD | ENTITY_UNENTERED))) {
        first = first_on_own_clock(core, entity);
        first.when = first.kind ? clock_when(core, entity, first.time) : TICKS_NEVER;
    }
    return RARELY(entity->scales) ? first_with_scales(entity->scales, first) : first;
}

static NEVER_INLINE Due search_for_due(const Core *core, const Entity *entity) {
    return first_due(core, entity);
}

void stance_timers_unschedule(Core *core, Entity *entity) {
    if (entity->flags & ENTITY_ON_WHEEL) stance_wheel_remove(&core->play.wheel, entity->index);
    entity->flags &= ~(uint32_t)ENTITY_ON_WHEEL;
}

void stance_timers_schedule(Core *core, Entity *entity) {
    stance_timers_unschedule(core, entity);
    Due first = first_due(core, entity);
    if (first.when == TICKS_NEVER) return;
    stance_wheel_add(&core->play.wheel, entity->index, first.when, first.order);
    entity->flags |= ENTITY_ON_WHEEL;
    entity->due_timer =
        first.kind == DUE_TIMER && first.index < UINT8_MAX ? (uint8_t)(first.index + 1) : 0;
}

/* An `every` has more to do after its step, so only an `after` makes batched calls. */
static void fire_timer(Core *core, Entity *entity, uint32_t timer, uint32_t chain,
                       ScriptCall effect) {
    const Chart *chart = entity->chart;
    const Rule *rule = &chart->rules.items[chart->timers.items[timer]];
    Wait *wait = &entity_timers(entity)[timer];
    if (!chain_allows(core, entity, chain_after_wait(entity, wait->length, chain), 0)) return;
    uint64_t rank = wait->order;
    wait->status = WAIT_OVER;
    wait_tree_update_timer(entity, timer);
    step_try(core, entity, rule, CAUSE_TIMER,
             rule->trigger == TRIGGER_EVERY ? core->scripts.call : effect);
    /* A different `order` means that the state was entered again. */
    if (rule->trigger == TRIGGER_EVERY && entity_has(entity, rule->state) && wait->order == rank) {
        stance_timers_set(core, entity, timer, stance_core_elapsed(core, entity, rule->state));
    }
}

/* A fast clock jumps several ticks at a time. Set it back to the deadline, so that no ticks are
 * lost. */
static void stop_at(const Core *core, Entity *entity, Ticks time) {
    if (entity->rate <= 1 || entity->executed_to > time) return;
    entity->anchor = time;
    entity->anchored_at = core->play.now;
}

/* A timer on a clock that runs at the host's pace needs no search. */
static ALWAYS_INLINE Due due_now(const Core *core, const Entity *entity) {
    if (!entity->due_timer || entity->rate != 1) return search_for_due(core, entity);
    const Deadline *deadline = &core->play.wheel.deadlines.items[entity->index];
    return (Due){DUE_TIMER, entity->due_timer - 1U, .when = deadline->due,
                 .order = deadline->order};
}

static void fire(Core *core, Entity *entity, ScriptCall effect) {
    Due due = due_now(core, entity);
    if (due.kind == DUE_SCALE) {
        stance_clock_end_scale(core, entity, due.index);
        stance_agenda_run(core);
        return;
    }
    stop_at(core, entity, due.time);
    uint32_t chain = entity->chain;
    entity->flags |= ENTITY_RESCHEDULE;
    if (step_catch_up(core, entity)) {
        EntityId id = entity_id(entity);
        agenda_settle(core, entity);
        if (!core_entity(core, id) || !entity_is_running(entity)) return;
        Due still = search_for_due(core, entity);
        if (still.order != due.order || still.when != due.when) return;
        due.kind = still.kind;
        due.index = still.index;
    }

    entity->flags |= ENTITY_RESCHEDULE;
    if (due.kind == DUE_EVENT) {
        stance_events_take_delayed(core, entity, due.index);
        message_at(&core->play.messages, due.index)->as.to = entity_id(entity);
        stance_deliver_arrival(core, entity, due.index);
        return;
    }
    if (due.kind == DUE_TIMER) {
        fire_timer(core, entity, due.index, chain, effect);
    } else {
        Ticks length = entity_sequences(entity)[due.index].wait.length;
        if (chain_allows(core, entity, chain_after_wait(entity, length, chain), 0)) {
            stance_sequence_end_wait(core, entity, due.index);
        }
    }
    agenda_settle(core, entity);
}

/* Entities whose timers fall due together lie far apart in memory. A firing takes long enough that
 * each stage need be only one place ahead of the next. */
static ALWAYS_INLINE void prefetch_due(const Core *core) {
    const Simulation *play = &core->play;
    const Deadline *deadlines = play->wheel.deadlines.items;
    uint32_t next = play->wheel.sorted;
    if (!next) return;
    entity_prefetch_fields(core, play_entity_at(play, next));
    next = deadlines[next].next;
    if (!next) return;
    entity_prefetch_parts(core, play_entity_at(play, next), PREFETCH_STEP);
    PREFETCH(entity_timers(play_entity_at(play, next)));
    next = deadlines[next].next;
    if (next) entity_prefetch(play_entity_at(play, next), PREFETCH_STEP);
}

static void deliver_what_it_sent(Core *core) {
    if (core->play.queue.last || core->play.woken.last) stance_deliver_queue(core);
}

static ALWAYS_INLINE bool fire_next(Core *core, Ticks end, ScriptCall effect) {
    Simulation *play = &core->play;
    uint32_t index = stance_wheel_take(&play->wheel, end);
    if (!index) return false;
    Entity *entity = play_entity_at(play, index);
    entity->flags &= ~(uint32_t)ENTITY_ON_WHEEL;
    play->now = play->wheel.deadlines.items[index].due;
    prefetch_due(core);
    fire(core, entity, effect);
    deliver_what_it_sent(core);
    return true;
}

static void fire_all(Core *core, void *end, bool is_batched) {
    ScriptCall effect = is_batched ? core->scripts.batched_effect : core->scripts.call;
    while (fire_next(core, *(const Ticks *)end, effect)) continue;
}

static void recover_firing(Core *core, const Call *failed) {
    stance_step_recover(core, failed, 0, CAUSE_TIMER);
    agenda_settle(core, failed->entity);
    deliver_what_it_sent(core);
}

/* Most updates fire nothing, and need no batch. */
void stance_timers_fire(Core *core, Ticks end) {
    if (fire_next(core, end, core->scripts.call)) {
        stance_batch_run(core, (Batch){fire_all, recover_firing}, &end);
    }
    core->play.now = end;
}
