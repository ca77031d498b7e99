/* Entering, exiting, suspending and resuming states, and the stacks that these change. The step
 * decides the order. */
#ifndef STANCE_STACK_H
#define STANCE_STACK_H

#include "calls.h"
#include "chart/route.h"
#include "entity/roster.h"
#include "step/done.h"
#include "time/clock.h"
#include "time/timers.h"

/* Enters one state alone, on top of its parent's stack. */
void stance_stack_enter(Core *core, Entity *entity, StateId state, Payload payload);

/* Enters the states of a leg whose entries are not known in advance. */
void stance_stack_enter_leg(Core *core, Entity *entity, Leg leg, Targets targets, Payload payload);

/* Makes an active state that has no child yet pick one, and enters that child. */
void stance_stack_enter_picked(Core *core, Entity *entity, StateId state, Payload payload);

/* Exits all that lies inside a state, innermost first, and then the state, which must be the top of
 * its stack. */
void stance_stack_exit(Core *core, Entity *entity, StateId id);

/* Exits one state, whatever is still inside or above it, and leaves the stacks as they are. */
void stance_stack_exit_alone(Core *core, Entity *entity, StateId id);

/* Suspends a state and what is active inside it, innermost first. */
void stance_stack_suspend(Core *core, Entity *entity, StateId id);

/* Resumes a state and what was active inside it, outermost first. */
void stance_stack_resume(Core *core, Entity *entity, StateId id, Payload payload);

/* Each of these changes one state alone. */
void stance_stack_suspend_alone(Core *core, Entity *entity, StateId id);
void stance_stack_resume_alone(Core *core, Entity *entity, StateId id, Payload payload);

/* Makes a present state absent, with no callback. */
void stance_stack_forget(Core *core, Entity *entity, StateId state);

/* ---- What every transition does, kept inline ------------------------------------------------ */

/* The slow paths of the inline functions below. Before `enter`: resets counts, timers, sequences
 * and `when` rules. */
void stance_stack_reset_records(Core *core, Entity *entity, StateId id);
/* Before its children exit: fills its histories, and exits its regions. */
void stance_stack_prepare_exit(Core *core, Entity *entity, StateId id);
/* After `exit`: lets go of its payloads, and closes its scene. */
void stance_stack_follow_exit(Core *core, Entity *entity, StateId id);

static inline void stack_note(Core *core, const Entity *entity, ChangeKind kind, StateId state) {
    if (!RARELY(core->watchers.trace)) return;
    entity->chart->workspace->changes[core->trace.change_count++] = (Change){kind, state};
}

/* The functions below call `exit` and `enter` through `effect`. Each has a separate second half,
 * where a batch resumes if that call fails. */

static ALWAYS_INLINE void stack_finish_entry(Core *core, Entity *entity, const State *state,
                                             StateId id, Answer answer) {
    if (RARELY(answer == ANSWER_FAILED)) entity_marks(entity)[id] |= MARK_ENTER_FAILED;
    if (!(state->flags & (STATE_WAITS | STATE_FINAL))) return;
    if (state->timers.count) stance_timers_start(core, entity, state->timers);
    if (state->flags & STATE_FINAL) stance_done_reach_final(core, entity, id);
}

static ALWAYS_INLINE void stack_enter(Core *core, Entity *entity, const State *state, StateId id,
                                      Payload payload, Ticks now, ScriptCall effect) {
    StateRun *runs = entity->states;
    uint32_t flags = state->flags;
    runs[id] = (StateRun){now, payload_retain(&core->payloads, payload), NO_STATE, NO_STATE};
    if (flags & STATE_STACKED) {
        runs[id].beneath = runs[state->parent].top;
        runs[state->parent].top = id;
    }
    entity_marks(entity)[id] = MARK_ACTIVE;
    stack_note(core, entity, CHANGE_ENTER, id);
    if (flags & (STATE_WAITS | STATE_COUNTED)) stance_stack_reset_records(core, entity, id);
    Slot enter = state->calls.enter;
    stack_finish_entry(core, entity, state, id,
                       enter ? call_through(effect, core, entity, id, CALL_ENTER, enter, payload)
                             : ANSWER_TRUE);
}

/* Call after entering a state from a list of entries. The state picks a child, unless the next
 * entry is already inside it. */
static ALWAYS_INLINE void stack_pick_unless_listed(Core *core, Entity *entity, const State *state,
                                                   const StateId *entry, const StateId *end,
                                                   Payload payload) {
    if (RARELY(state->flags & STATE_PICKS) && (entry + 1 == end || entry[1] >= state->end)) {
        stance_stack_enter_picked(core, entity, *entry, payload);
    }
}

/* Enters a list from route.h, with whatever its states pick. */
static ALWAYS_INLINE void stack_enter_all(Core *core, Entity *entity, const StateId *entries,
                                          size_t count, Payload payload, ScriptCall effect) {
    const State *states = entity->chart->states.items;
    Ticks now = clock_now(core, entity);
    for (const StateId *end = entries + count; entries < end; entries++) {
        const State *state = &states[*entries];
        stack_enter(core, entity, state, *entries, payload, now, effect);
        stack_pick_unless_listed(core, entity, state, entries, end, payload);
    }
}

static ALWAYS_INLINE void stack_finish_exit(Core *core, Entity *entity, const State *state,
                                            StateId id, uint8_t *marks) {
    if (marks[id] != MARK_ACTIVE || (state->flags & (STATE_WAITS | STATE_COUNTED)) ||
        entity->states[id].payload || entity->scenes) {
        stance_stack_follow_exit(core, entity, id);
    }
    marks[id] = 0;
}

static ALWAYS_INLINE void stack_exit_alone(Core *core, Entity *entity, const State *state,
                                           StateId id, uint8_t *marks, ScriptCall effect) {
    stack_note(core, entity, CHANGE_EXIT, id);
    if (state->calls.exit && !(marks[id] & MARK_ENTER_FAILED)) {
        call_through(effect, core, entity, id, CALL_EXIT, state->calls.exit, 0);
    }
    stack_finish_exit(core, entity, state, id, marks);
}

/* Exits the states on the stack of `parent` that lie above `beneath`, innermost first. `from` is
 * the state at which to resume the walk; pass `parent` to start. */
static ALWAYS_INLINE void stack_exit_down_to(Core *core, Entity *entity, StateId parent,
                                             StateId beneath, StateId from, ScriptCall effect) {
    const State *states = entity->chart->states.items;
    StateRun *runs = entity->states;
    uint8_t *marks = entity_marks(entity);
    for (size_t id = from, top; (top = runs[id].top) != beneath || id != parent;) {
        for (; top != NO_STATE; top = runs[id].top) {
            id = top;
            if (RARELY(states[id].flags & (STATE_REMEMBERS | STATE_PARALLEL))) {
                stance_stack_prepare_exit(core, entity, (StateId)id);
            }
        }
        const State *state = &states[id];
        stack_exit_alone(core, entity, state, (StateId)id, marks, effect);
        runs[state->parent].top = runs[id].beneath;
        id = state->parent;
    }
}

/* The child of `parent` written before `child`. Returns the last child if `child` is the parent's
 * `end`, and `parent` itself if `child` is the first. */
static inline StateId chart_child_before(const Chart *chart, StateId parent, StateId child) {
    StateId state = (StateId)(child - 1);
    while (state != parent && chart->states.items[state].parent != parent) {
        state = chart->states.items[state].parent;
    }
    return state;
}

#endif
