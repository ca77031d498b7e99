#include "step/stack.h"

#include "calls.h"
#include "chart/route.h"
#include "entity/scenes.h"
#include "step/agenda.h"
#include "step/done.h"
#include "step/pick.h"
#include "step/sequence.h"
#include "time/clock.h"
#include "time/wait_tree.h"

static inline void note_waits(Entity *entity, const State *state) {
    if (!(state->flags & STATE_WAITS)) return;
    entity->flags |= ENTITY_RESCHEDULE;
    if (entity->chart->flags & CHART_HAS_WAIT_TREE) stance_wait_tree_update_state(entity, state);
}

/* What else changes when a state starts or stops being active. */
static inline void note_activity(Core *core, Entity *entity, const State *state, StateId id) {
    roster_count(entity, state, id, entity_is_in(entity, id) ? 1 : -1);
    note_waits(entity, state);
    if (entity->scenes) stance_agenda_ask(core, entity, TASK_SCENES);
}

void stance_stack_reset_records(Core *core, Entity *entity, StateId id) {
    const State *state = &entity->chart->states.items[id];
    Payload payload = entity->states[id].payload;
    EACH_IN(timer, state->timers) entity_timers(entity)[timer] = (Wait){0};
    EACH_IN(sequence, state->sequences) stance_sequence_start(core, entity, sequence, payload);
    EACH_IN(when, state->whens) entity_verdicts(entity)[when] = VERDICT_UNASKED;
    roster_count(entity, state, id, 1);
}

void stance_stack_enter(Core *core, Entity *entity, StateId state, Payload payload) {
    stack_enter(core, entity, &entity->chart->states.items[state], state, payload,
                clock_now(core, entity), core->scripts.call);
}

void stance_stack_enter_leg(Core *core, Entity *entity, Leg leg, Targets targets, Payload payload) {
    const Chart *chart = entity->chart;
    size_t count = stance_route_entries(chart, entity, leg, targets);
    if (count) {
        stack_enter_all(core, entity, chart->workspace->entries, count, payload,
                        core->scripts.call);
    } else if (chart->states.items[leg.parent].flags & STATE_PICKS) {
        stance_stack_enter_picked(core, entity, leg.parent, payload);
    }
}

void stance_stack_enter_picked(Core *core, Entity *entity, StateId state, Payload payload) {
    StateId child = stance_pick_child(core, entity, state, payload);
    /* Entering these states may cause a nested pick, whose list must go after this one. */
    Workspace *space = entity->chart->workspace;
    StateId *entries = space->picked_entries;
    size_t count = stance_route_picked(entity, state, child, entries);
    space->picked_entries += count;
    stack_enter_all(core, entity, entries, count, payload, core->scripts.call);
    space->picked_entries = entries;
}

static ALWAYS_INLINE void forget(Core *core, Entity *entity, StateId state) {
    payload_release(&core->payloads, entity->states[state].payload);
    entity->states[state].payload = 0;
    EACH_IN(i, entity->chart->states.items[state].sequences) {
        payload_release(&core->payloads, entity_sequences(entity)[i].payload);
        entity_sequences(entity)[i].payload = 0;
    }
    entity_marks(entity)[state] = 0;
}

void stance_stack_forget(Core *core, Entity *entity, StateId state) {
    forget(core, entity, state);
}

/* `since` is a point in time while a state is active, and a duration while it is suspended. The
 * same subtraction converts either way. */
static void toggle_suspension(const Core *core, Entity *entity, StateId state) {
    entity->states[state].since = clock_now(core, entity) - entity->states[state].since;
    entity_marks(entity)[state] ^= MARK_ACTIVE | MARK_SUSPENDED;
}

void stance_stack_follow_exit(Core *core, Entity *entity, StateId id) {
    /* An action that follows may still ask for elapsed(). */
    if (entity_marks(entity)[id] & MARK_SUSPENDED) {
        toggle_suspension(core, entity, id);
    } else {
        roster_count(entity, &entity->chart->states.items[id], id, -1);
    }
    forget(core, entity, id);
    note_waits(entity, &entity->chart->states.items[id]);
    if (entity->scenes) stance_scenes_close(core, entity, id);
}

void stance_stack_exit_alone(Core *core, Entity *entity, StateId id) {
    stack_exit_alone(core, entity, &entity->chart->states.items[id], id, entity_marks(entity),
                     core->scripts.call);
}

void stance_stack_prepare_exit(Core *core, Entity *entity, StateId id) {
    const Chart *chart = entity->chart;
    const State *state = &chart->states.items[id];
    if (state->flags & STATE_REMEMBERS) stance_route_remember(entity, id);
    if (!(state->flags & STATE_PARALLEL)) return;
    for (StateId region = state->end; (region = chart_child_before(chart, id, region)) != id;) {
        if (entity_has(entity, region)) stance_stack_exit(core, entity, region);
    }
}

void stance_stack_exit(Core *core, Entity *entity, StateId id) {
    stance_stack_prepare_exit(core, entity, id);
    stack_exit_down_to(core, entity, id, NO_STATE, id, core->scripts.call);
    stance_stack_exit_alone(core, entity, id);
    StateId parent = entity->chart->states.items[id].parent;
    if (id != ROOT) entity->states[parent].top = entity->states[id].beneath;
}

void stance_stack_suspend_alone(Core *core, Entity *entity, StateId id) {
    const State *state = &entity->chart->states.items[id];
    stack_note(core, entity, CHANGE_SUSPEND, id);
    if (state->calls.suspend) call_slot(core, entity, id, CALL_SUSPEND, state->calls.suspend, 0);
    toggle_suspension(core, entity, id);
    note_activity(core, entity, state, id);
}

void stance_stack_suspend(Core *core, Entity *entity, StateId id) {
    const Chart *chart = entity->chart;
    StateId top = entity->states[id].top;
    if (top != NO_STATE && entity_is_in(entity, top)) stance_stack_suspend(core, entity, top);
    StateId child = chart->states.items[id].end;
    while (top == NO_STATE && (child = chart_child_before(chart, id, child)) != id) {
        if (entity_is_in(entity, child)) stance_stack_suspend(core, entity, child);
    }
    stance_stack_suspend_alone(core, entity, id);
}

void stance_stack_resume_alone(Core *core, Entity *entity, StateId id, Payload payload) {
    const State *state = &entity->chart->states.items[id];
    stack_note(core, entity, CHANGE_RESUME, id);
    toggle_suspension(core, entity, id);
    note_activity(core, entity, state, id);
    if (state->sequences.count) stance_sequence_wake(entity, state->sequences);
    if (state->calls.resume) call_slot(core, entity, id, CALL_RESUME, state->calls.resume, payload);
    if (entity_marks(entity)[id] & MARK_DONE_OWED) stance_done_announce(core, entity, id);
}

void stance_stack_resume(Core *core, Entity *entity, StateId id, Payload payload) {
    stance_stack_resume_alone(core, entity, id, payload);
    if (entity->states[id].top != NO_STATE) {
        stance_stack_resume(core, entity, entity->states[id].top, payload);
        return;
    }
    EACH_CHILD(region, entity->chart, id) {
        if (entity_has(entity, region)) stance_stack_resume(core, entity, region, payload);
    }
}
