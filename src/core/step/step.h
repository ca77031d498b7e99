/* A step: conflicts are settled, then come all exits, the actions, and all entries. Whatever a
 * callback asks for meanwhile waits until it has ended. Before any of these, the entity has caught
 * up and chain_allows has agreed; after them, it needs settling. */
#ifndef STANCE_STEP_H
#define STANCE_STEP_H

#include "calls.h"
#include "chart/route.h"
#include "step/sequence.h"
#include "time/clock.h"

/* Takes the first `count` choices in the chart's workspace. */
void stance_step_take(Core *core, Entity *entity, size_t count, Payload payload, Cause cause);

/* Takes one rule, if its guard allows. */
void stance_step_try(Core *core, Entity *entity, const Rule *rule, Cause cause);

/* Takes a move that is written in no rule, as one held by `source` or its nearest active
 * ancestor. */
void stance_step_move(Core *core, Entity *entity, StateId source, Move move, StateId target,
                      Payload payload, Place place, Cause cause);

/* An entity's first and last steps. */
void stance_step_begin_life(Core *core, Entity *entity);
void stance_step_end_life(Core *core, Entity *entity);

/* Does what follows any change of state. */
void stance_step_note_change(Core *core, Entity *entity);

/* Reports the step that is ending, with the changes noted since the last. `rule` may be NULL. */
void stance_step_report(Core *core, const Entity *entity, Cause cause, Outcome outcome,
                        const Rule *rule);

static inline void step_trace(Core *core, const Entity *entity, Cause cause, Outcome outcome,
                              const Rule *rule) {
    if (core->watchers.trace) stance_step_report(core, entity, cause, outcome, rule);
}

/* Adds a rule that acts to the trace of the step under way. */
static inline void step_note_rule(Core *core, const Entity *entity, const Rule *rule) {
    if (!RARELY(core->watchers.trace)) return;
    const Chart *chart = entity->chart;
    chart->workspace->rules[core->trace.rule_count++] = (uint32_t)(rule - chart->rules.items);
}

/* Sets `first_mover`, in an entity that has movers. */
void stance_step_find_mover(Entity *entity);

/* Runs `execute` up to this moment, as a step. False if there was nothing to run. */
static inline bool step_catch_up(Core *core, Entity *entity) {
    Ticks now = clock_now(core, entity);
    Ticks dt = now - entity->executed_to;
    entity->executed_to = now;
    if (!entity->movers || dt <= 0) return false;

    core->chain = 0;
    core->call.event = 0;
    entity->chain = 0;
    const State *states = entity->chart->states.items;
    if (RARELY(entity->first_mover == NO_STATE)) stance_step_find_mover(entity);
    StateId id = entity->first_mover;
    for (unsigned left = entity->movers;; id = stance_entity_next_active(entity, id)) {
        const State *state = &states[id];
        if (state->calls.execute) {
            core->call.number = ticks_to_seconds(dt);
            call_slot(core, entity, id, CALL_EXECUTE, state->calls.execute, 0);
        }
        if (state->sequences.count) stance_sequence_tween(core, entity, id);
        if ((state->flags & STATE_MOVES) && --left == 0) return true;
    }
}

#endif
