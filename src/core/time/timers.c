#include "time/timers.h"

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

void stance_timers_set(Core *core, Entity *entity, uint32_t timer, Ticks start) {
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

static void consider(Due *first, DueKind kind, uint32_t index, Ticks time, uint64_t order) {
    if (time < first->time || (time == first->time && order < first->order)) {
        *first = (Due){.kind = kind, .index = index, .time = time, .order = order};
    }
}

static void consider_wait(Due *first, DueKind kind, uint32_t index, const Wait *wait, Ticks since) {
    Ticks time = wait_deadline(wait, since);
    if (time != TICKS_NEVER) consider(first, kind, index, time, wait->order);
}

static NEVER_INLINE void consider_wait_tree(const Entity *entity, Due *first) {
    uint32_t index = stance_wait_tree_first(entity);
    if (index == NO_ITEM) return;
    StateId state = NO_STATE;
    const Wait *wait = stance_wait_tree_record(entity, index, &state);
    uint32_t timers = (uint32_t)entity->chart->timers.count;
    consider_wait(first, index < timers ? DUE_TIMER : DUE_SEQUENCE,
                  index < timers ? index : index - timers, wait, entity->states[state].since);
}

static inline StateId active_child(const Entity *entity, StateId state) {
    StateId top = entity->states[state].top;
    return top != NO_STATE && entity_is_in(entity, top) ? top : NO_STATE;
}

static void consider_active_states(const Entity *entity, Due *first) {
    const State *states = entity->chart->states.items;
    bool has_regions = entity->chart->flags & CHART_HAS_REGIONS;
    for (StateId state = ROOT; state != NO_STATE;
         state = has_regions ? stance_entity_next_active(entity, state)
                             : active_child(entity, state)) {
        if (!(states[state].flags & STATE_WAITS)) continue;
        Ticks since = entity->states[state].since;
        EACH_IN(i, states[state].timers) {
            consider_wait(first, DUE_TIMER, i, &entity_timers(entity)[i], since);
        }
        EACH_IN(i, states[state].sequences) {
            consider_wait(first, DUE_SEQUENCE, i, &entity_sequences(entity)[i].wait, since);
        }
    }
}

static void consider_own_clock(const Core *core, const Entity *entity, Due *first) {
    if (RARELY(entity->chart->flags & CHART_HAS_WAIT_TREE)) {
        consider_wait_tree(entity, first);
    } else {
        consider_active_states(entity, first);
    }
    if (entity->delayed) {
        const Message *message = message_at(&core->play.messages, entity->delayed);
        consider(first, DUE_EVENT, entity->delayed, message->as.delayed.due, message->order);
    }
    first->when = first->kind ? stance_clock_when(core, entity, first->time) : TICKS_NEVER;
}

static Due first_due(const Core *core, const Entity *entity) {
    Due first = {.time = TICKS_NEVER, .when = TICKS_NEVER};
    if (entity->flags & (ENTITY_FROZEN | ENTITY_DEAD)) return first;
    if (!(entity->flags & (ENTITY_HELD | ENTITY_UNENTERED)))
        consider_own_clock(core, entity, &first);
    for (size_t i = 0; entity->scales && i < entity->scales->timed.count; i++) {
        const TimedScale *scale = &entity->scales->timed.items[i];
        if (scale->until < first.when ||
            (scale->until == first.when && scale->order < first.order)) {
            first = (Due){DUE_SCALE, (uint32_t)i, .when = scale->until, .order = scale->order};
        }
    }
    return first;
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
}

static void fire_timer(Core *core, Entity *entity, uint32_t timer, uint32_t chain) {
    const Chart *chart = entity->chart;
    const Rule *rule = &chart->rules.items[chart->timers.items[timer]];
    Wait *wait = &entity_timers(entity)[timer];
    if (!chain_allows(core, entity, chain_after_wait(entity, wait->length, chain), 0)) return;
    uint64_t rank = wait->order;
    wait->status = WAIT_OVER;
    wait_tree_update_timer(entity, timer);
    stance_step_try(core, entity, rule, CAUSE_TIMER);
    /* A new rank means that the state was entered afresh. */
    if (rule->trigger == TRIGGER_EVERY && entity_has(entity, rule->state) && wait->order == rank) {
        stance_timers_set(core, entity, timer, stance_core_elapsed(core, entity, rule->state));
    }
}

/* A fast clock jumps several ticks at a time. It waits at a deadline, so that none are lost. */
static void stop_at(const Core *core, Entity *entity, Ticks time) {
    if (entity->rate <= 1 || entity->executed_to > time) return;
    entity->anchor = time;
    entity->anchored_at = core->play.now;
}

static void fire(Core *core, Entity *entity) {
    Due due = first_due(core, entity);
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
        Due still = first_due(core, entity);
        if (still.order != due.order || still.when != due.when) return;
        due = still;
    }

    entity->flags |= ENTITY_RESCHEDULE;
    if (due.kind == DUE_EVENT) {
        stance_events_take_delayed(core, entity, due.index);
        message_at(&core->play.messages, due.index)->as.to = entity_id(entity);
        stance_deliver_arrival(core, entity, due.index);
        return;
    }
    if (due.kind == DUE_TIMER) {
        fire_timer(core, entity, due.index, chain);
    } else {
        Ticks length = entity_sequences(entity)[due.index].wait.length;
        if (chain_allows(core, entity, chain_after_wait(entity, length, chain), 0)) {
            stance_sequence_end_wait(core, entity, due.index);
        }
    }
    agenda_settle(core, entity);
}

/* Entities whose timers fall due together lie far apart in memory. This asks for the next two. */
static ALWAYS_INLINE void prefetch_due(const Simulation *play) {
    uint32_t next = play->wheel.sorted;
    if (!next) return;
    entity_prefetch_parts(play_entity_at(play, next), true);
    next = play->wheel.deadlines.items[next].next;
    if (next) entity_prefetch(play_entity_at(play, next), true);
}

void stance_timers_fire(Core *core, Ticks end) {
    Simulation *play = &core->play;
    for (uint32_t index; (index = stance_wheel_take(&play->wheel, end)) != 0;) {
        Entity *entity = play_entity_at(play, index);
        entity->flags &= ~(uint32_t)ENTITY_ON_WHEEL;
        play->now = play->wheel.deadlines.items[index].due;
        prefetch_due(play);
        fire(core, entity);
        if (play->queue.last || play->woken.last) stance_deliver_queue(core);
    }
    play->now = end;
}
