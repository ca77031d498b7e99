/* A step: conflicts are resolved, then come all exits, the actions, and all entries. Requests from
 * callbacks wait until the step has ended. Before calling any of these functions, catch the entity
 * up and check chain_allows; afterwards, settle the entity. */
#ifndef STANCE_STEP_H
#define STANCE_STEP_H

#include "calls.h"
#include "chart/route.h"
#include "step/sequence.h"
#include "time/clock.h"

/* Takes the first `count` choices in the chart's workspace. A step of one rule may make calls
 * through `effect`. If that is a batched one, stance_step_recover ends the step after a failure. */
void stance_step_take(Core *core, Entity *entity, size_t count, Payload payload, Cause cause,
                      ScriptCall effect);
void stance_step_recover(Core *core, const Call *failed, Payload payload, Cause cause);

/* Takes a move that comes from no rule, as if it were a rule of `source` or of its nearest active
 * ancestor. */
void stance_step_move(Core *core, Entity *entity, StateId source, Move move, StateId target,
                      Payload payload, Place place, Cause cause);

/* An entity's first and last steps. */
void stance_step_begin_life(Core *core, Entity *entity);
void stance_step_end_life(Core *core, Entity *entity);

/* The bookkeeping after any change of state. */
void stance_step_note_change(Core *core, Entity *entity);

/* Traces the step that is ending, with the changes noted since the last trace. `rule` may be
 * NULL. */
void stance_step_report(Core *core, const Entity *entity, Cause cause, Outcome outcome,
                        const Rule *rule);

static inline void step_trace(Core *core, const Entity *entity, Cause cause, Outcome outcome,
                              const Rule *rule) {
    if (core->watchers.trace) stance_step_report(core, entity, cause, outcome, rule);
}

/* Takes one rule, if its guard allows. */
static inline void step_try(Core *core, Entity *entity, const Rule *rule, Cause cause,
                            ScriptCall effect) {
    if (!call_allows(core, entity, rule->state, CALL_GUARD, rule->guard, 0)) {
        step_trace(core, entity, cause, OUTCOME_GUARD_FALSE, rule);
        return;
    }
    entity->chart->workspace->choices[0].rule = rule;
    stance_step_take(core, entity, 1, 0, cause, effect);
}

/* Adds a rule that acts to the trace of the step under way. */
static inline void step_note_rule(Core *core, const Entity *entity, const Rule *rule) {
    if (!RARELY(core->watchers.trace)) return;
    const Chart *chart = entity->chart;
    chart->workspace->rules[core->trace.rule_count++] = (uint32_t)(rule - chart->rules.items);
}

/* Runs `execute` for the states that have one, and their `during` beats. */
void stance_step_execute_all(Core *core, Entity *entity, Ticks dt, ScriptCall last);

/* Runs `execute` for the time since it last ran, as a step. False if there was nothing to run. Only
 * an `execute` that ends the step is called through `last`, so a batch has nothing to recover. */
static ALWAYS_INLINE bool step_catch_up_through(Core *core, Entity *entity, ScriptCall last) {
    Ticks now = clock_now(core, entity);
    Ticks dt = now - entity->executed_to;
    entity->executed_to = now;
    if (!entity->movers || dt <= 0) return false;

    core->chain = 0;
    core->call.event = 0;
    entity->chain = 0;
    StateId id = entity->first_mover;
    const State *state = id == NO_STATE ? NULL : &entity->chart->states.items[id];
    if (RARELY(!state || entity->movers > 1 || state->sequences.count)) {
        stance_step_execute_all(core, entity, dt, last);
    } else {
        core->call.number = ticks_to_seconds(dt);
        call_through(last, core, entity, id, CALL_EXECUTE, state->calls.execute, 0);
    }
    return true;
}

static inline bool step_catch_up(Core *core, Entity *entity) {
    return step_catch_up_through(core, entity, core->scripts.call);
}

#endif
