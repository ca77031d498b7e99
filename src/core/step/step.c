#include "step/step.h"

#include "entity/roster.h"
#include "entity/scenes.h"
#include "step/backlog.h"
#include "step/moves.h"
#include "step/stack.h"

/* The parts of one step, which never overlap. */
typedef struct Step {
    Core *core;
    Entity *entity;
    Part *parts;
    size_t count;
    StateId end; /* no part reaches past this state */
} Step;

void stance_step_report(Core *core, const Entity *entity, Cause cause, Outcome outcome,
                        const Rule *rule) {
    const Chart *chart = entity->chart;
    Trace *trace = &core->trace;
    trace->entity = entity;
    trace->cause = cause;
    trace->outcome = outcome;
    trace->event = cause == CAUSE_EVENT ? core->call.event : 0;
    trace->rule = rule ? (uint32_t)(rule - chart->rules.items) : NO_RULE;
    trace->changes = chart->workspace->changes;
    trace->rules = chart->workspace->rules;
    trace->weights = chart->workspace->weights;
    Message message = {0};
    if (cause == CAUSE_EVENT || cause == CAUSE_CALL)
        message = *message_at(&core->play.messages, core->handling);
    trace->payload = message.payload;
    trace->sender = (Sender){message.sender, message.sender_machine};
    core->watchers.trace(core->watchers.context, trace);
    trace->change_count = trace->rule_count = trace->weight_count = 0;
}

static inline void note_change(Core *core, Entity *entity) {
    entity->flags |= ENTITY_CHANGED;
    if (entity->chart->flags & CHART_WORKS) roster_refresh(core, entity);
    if (entity->flags & ENTITY_HAS_OFFERED) stance_backlog_restart(core, entity);
}

void stance_step_note_change(Core *core, Entity *entity) {
    note_change(core, entity);
}

static void find_first_mover(Entity *entity) {
    StateId id = ROOT;
    while (!(entity->chart->states.items[id].flags & STATE_MOVES))
        id = stance_entity_next_active(entity, id);
    entity->first_mover = id;
}

void stance_step_execute_all(Core *core, Entity *entity, Ticks dt, ScriptCall last) {
    const State *states = entity->chart->states.items;
    if (entity->first_mover == NO_STATE) find_first_mover(entity);
    StateId id = entity->first_mover;
    for (unsigned left = entity->movers;; id = stance_entity_next_active(entity, id)) {
        const State *state = &states[id];
        if (!(state->flags & STATE_MOVES)) continue;
        if (state->calls.execute) {
            core->call.number = ticks_to_seconds(dt);
            call_through(left == 1 && !state->sequences.count ? last : core->scripts.call, core,
                         entity, id, CALL_EXECUTE, state->calls.execute, 0);
        }
        if (state->sequences.count) stance_sequence_tween(core, entity, id);
        if (--left == 0) return;
    }
}

/* ---- Planning ------------------------------------------------------------------------------- */

static const char *name_of(const Core *core, const Entity *entity, StateId state) {
    return core_text(core, entity->chart->states.items[state].name);
}

static bool plan_pop(Core *core, Entity *entity, Part *part, StateId source, Place place) {
    const State *states = entity->chart->states.items;
    StateId popped = stance_route_popped(entity, source);
    if (popped == NO_STATE) {
        stance_calls_fault(core, entity, source, place,
                           "pop with nothing pushed: neither '%s' nor a state around it or "
                           "directly inside it was entered by a push",
                           name_of(core, entity, source));
        return false;
    }
    part->leg = leg_inside(entity->chart, states[popped].parent);
    part->beneath = entity->states[popped].beneath;
    return true;
}

static bool plan_push(Core *core, Entity *entity, Part *part, StateId source, Place place) {
    StateId target = part->targets.items[0];
    if (!entity_is_in(entity, part->leg.parent)) {
        stance_calls_fault(core, entity, source, place,
                           "cannot %s '%s': its parent '%s' is not active",
                           part->move == MOVE_PUSH ? "push" : "replace with",
                           name_of(core, entity, target), name_of(core, entity, part->leg.parent));
        return false;
    }
    StateId top = entity->states[part->leg.parent].top;
    if (entity_has(entity, target)) {
        part->beneath = entity->states[target].beneath;
    } else {
        part->beneath = part->move == MOVE_PUSH ? top : entity->states[top].beneath;
    }
    return true;
}

/* Computes `beneath`, the top of what the part leaves on the stack. False if the part cannot be
 * taken. */
static ALWAYS_INLINE bool plan(Core *core, Entity *entity, Part *part, StateId source,
                               const Place *place) {
    if (part->move == MOVE_POP) return plan_pop(core, entity, part, source, *place);
    if (part->move != MOVE_TO) return plan_push(core, entity, part, source, *place);
    bool stays_in_place = part->targets.items[0] == source && part->targets.count == 1;
    part->beneath = stays_in_place ? entity->states[source].beneath : NO_STATE;
    return true;
}

static ALWAYS_INLINE bool plan_leg(Core *core, Entity *entity, Part *part, const Rule *rule,
                                   uint32_t leg) {
    const Chart *chart = entity->chart;
    part->move = rule->move;
    if (rule->move != MOVE_POP) {
        part->leg = chart->legs.items[rule->legs.first + leg];
        part->targets = (Targets){chart->targets.items + rule->targets.first, rule->targets.count};
    }
    return plan(core, entity, part, rule->state, &rule->place);
}

static bool plan_rule(Step *step, const Rule *rule, uint32_t choice) {
    uint32_t count = rule->move == MOVE_POP ? 1 : rule->legs.count;
    for (uint32_t leg = 0; leg < count; leg++) {
        Part *part = &step->parts[step->count];
        part->choice = choice;
        if (!plan_leg(step->core, step->entity, part, rule, leg)) return false;
        step->count++;
    }
    return true;
}

static bool overlaps_from(const Step *step, const Part *part, size_t first) {
    for (size_t i = first; i < step->count; i++) {
        const Leg *leg = &step->parts[i].leg;
        if (leg->first < part->leg.end && part->leg.first < leg->end) return true;
    }
    return false;
}

/* Whether the parts from `first` on come after all the earlier parts, as they do if no transition
 * leaves its region. Then there is no conflict. */
static bool extends_step(Step *step, size_t first) {
    StateId end = step->end;
    bool is_past = true;
    for (size_t i = first; i < step->count; i++) {
        const Leg *leg = &step->parts[i].leg;
        is_past &= leg->first >= end;
        if (leg->end > step->end) step->end = leg->end;
    }
    return is_past;
}

/* Resolves conflicts between the newest choice, whose parts start at `first`, and the earlier ones.
 * The newest wins over rules of its ancestors, and loses to any other. */
static void settle_conflicts(Step *step, size_t first) {
    const Chart *chart = step->entity->chart;
    Choice *choices = chart->workspace->choices;
    Choice *newest = &choices[step->parts[first].choice];
    for (size_t i = 0; i < first; i++) {
        StateId earlier = choices[step->parts[i].choice].rule->state;
        if (overlaps_from(step, &step->parts[i], first) &&
            !chart_holds(chart, earlier, newest->rule->state)) {
            newest->rule = NULL;
            step->count = first;
            return;
        }
    }
    for (size_t i = 0; i < first; i++) {
        if (overlaps_from(step, &step->parts[i], first)) choices[step->parts[i].choice].rule = NULL;
    }
    size_t count = 0;
    for (size_t i = 0; i < step->count; i++) {
        if (choices[step->parts[i].choice].rule) step->parts[count++] = step->parts[i];
    }
    step->count = count;
}

static void sort_parts(Step *step) {
    for (size_t i = 1; i < step->count; i++) {
        Part part = step->parts[i];
        size_t at = i;
        for (; at > 0 && step->parts[at - 1].leg.first > part.leg.first; at--) {
            step->parts[at] = step->parts[at - 1];
        }
        step->parts[at] = part;
    }
}

/* ---- Taking --------------------------------------------------------------------------------- */

static NEVER_INLINE void exit_regions(Core *core, Entity *entity, Leg leg) {
    StateId region = leg.end;
    while ((region = chart_child_before(entity->chart, leg.parent, region)) >= leg.first) {
        if (entity_has(entity, region)) stance_stack_exit(core, entity, region);
    }
}

static ALWAYS_INLINE void leave_from(Core *core, Entity *entity, const Part *part, StateId from,
                                     ScriptCall effect) {
    stack_exit_down_to(core, entity, part->leg.parent, part->beneath, from, effect);
    if (part->beneath != NO_STATE && entity_is_in(entity, part->beneath)) {
        stance_stack_suspend(core, entity, part->beneath);
    }
}

static ALWAYS_INLINE void leave(Core *core, Entity *entity, const Part *parts, size_t count,
                                ScriptCall effect) {
    for (size_t i = 0; RARELY(entity->chart->flags & CHART_HAS_SCENES) && i < count; i++) {
        stance_scenes_mark_leaving(entity, parts[i].leg, parts[i].beneath);
    }
    for (size_t i = count; i-- > 0;) {
        StateId parent = parts[i].leg.parent;
        if (RARELY(entity->states[parent].top == NO_STATE))
            exit_regions(core, entity, parts[i].leg);
        leave_from(core, entity, &parts[i], parent, effect);
    }
}

/* Retains the state's entry payload, which an action may read after the exits have released it. */
static ALWAYS_INLINE Payload retain_entry(Core *core, const Entity *entity, const Rule *rule) {
    return rule->action ? payload_retain(&core->payloads, entity->states[rule->state].payload) : 0;
}

/* Releases the core's `acting_entry`, which must come from retain_entry. */
static ALWAYS_INLINE void act(Core *core, Entity *entity, const Rule *rule, Payload payload,
                              ScriptCall effect) {
    step_note_rule(core, entity, rule);
    if (RARELY(rule_latches(rule))) entity_verdicts(entity)[rule->when] |= WHEN_HAS_PUSHED;
    if (!rule->action) return;
    call_through(effect, core, entity, rule->state, CALL_ACTION, rule->action, payload);
    payload_release(&core->payloads, core->acting_entry);
}

static ALWAYS_INLINE void arrive(Core *core, Entity *entity, const Part *parts, size_t count,
                                 Payload payload, ScriptCall effect) {
    const Chart *chart = entity->chart;
    for (const Part *part = parts; part < parts + count; part++) {
        if (part->move == MOVE_POP) {
            stance_stack_resume(core, entity, part->beneath, payload);
            continue;
        }
        Range entries = part->leg.entries;
        if (entries.count) {
            stack_enter_all(core, entity, chart->entry_lists.items + entries.first, entries.count,
                            payload, effect);
        } else {
            stance_stack_enter_leg(core, entity, part->leg, part->targets, payload);
        }
    }
    if (count) note_change(core, entity);
}

static NEVER_INLINE void take_several(Core *core, Entity *entity, size_t count, Payload payload,
                                      Cause cause) {
    Choice *choices = entity->chart->workspace->choices;
    Step step = {core, entity, entity->chart->workspace->parts, 0, ROOT};
    const Rule *first_taken = choices[0].rule;
    for (uint32_t i = 0; i < count; i++) {
        size_t first = step.count;
        if (!plan_rule(&step, choices[i].rule, i)) choices[i].rule = NULL;
        if (!extends_step(&step, first)) settle_conflicts(&step, first);
    }
    sort_parts(&step);

    Payload *entries = entity->chart->workspace->payloads;
    for (size_t i = 0; i < count; i++) {
        if (choices[i].rule) entries[i] = retain_entry(core, entity, choices[i].rule);
    }
    leave(core, entity, step.parts, step.count, core->scripts.call);
    for (size_t i = 0, taken = 0; i < count; i++) {
        if (!choices[i].rule) continue;
        if (taken++ == 0) first_taken = choices[i].rule;
        core->acting_entry = entries[i];
        act(core, entity, choices[i].rule, payload, core->scripts.call);
    }
    arrive(core, entity, step.parts, step.count, payload, core->scripts.call);
    step_trace(core, entity, cause, OUTCOME_TAKEN, first_taken);
}

/* With one part, there is no conflict to settle and nothing to sort. */
static ALWAYS_INLINE void take_part(Core *core, Entity *entity, const Rule *rule, const Part *part,
                                    Payload payload, ScriptCall effect) {
    core->acting_entry = retain_entry(core, entity, rule);
    leave(core, entity, part, 1, effect);
    act(core, entity, rule, payload, effect);
    arrive(core, entity, part, 1, payload, effect);
}

static NEVER_INLINE void plan_and_take(Core *core, Entity *entity, size_t count, Payload payload,
                                       Cause cause, ScriptCall effect) {
    const Workspace *space = entity->chart->workspace;
    const Rule *rule = space->choices[0].rule;
    if (count > 1 || rule->legs.count > 1) {
        take_several(core, entity, count, payload, cause);
        return;
    }
    if (rule->move == MOVE_NONE) {
        core->acting_entry = retain_entry(core, entity, rule);
        act(core, entity, rule, payload, effect);
    } else if (plan_leg(core, entity, space->parts, rule, 0)) {
        take_part(core, entity, rule, space->parts, payload, effect);
    }
    step_trace(core, entity, cause, OUTCOME_TAKEN, rule);
}

/* What plan_leg would give, but for the targets, which its list of entries makes needless. */
static ALWAYS_INLINE Part fixed_part(const Chart *chart, const Rule *rule) {
    return (Part){.leg = chart->legs.items[rule->legs.first], .move = MOVE_TO, .beneath = NO_STATE};
}

void stance_step_take(Core *core, Entity *entity, size_t count, Payload payload, Cause cause,
                      ScriptCall effect) {
    const Rule *rule = entity->chart->workspace->choices[0].rule;
    if (count > 1 || !rule->has_fixed_plan) {
        plan_and_take(core, entity, count, payload, cause, effect);
        return;
    }
    Part part = fixed_part(entity->chart, rule);
    take_part(core, entity, rule, &part, payload, effect);
    step_trace(core, entity, cause, OUTCOME_TAKEN, rule);
}

static void recover_from_exit(Core *core, Entity *entity, const Part *part, StateId id) {
    const State *state = &entity->chart->states.items[id];
    stack_finish_exit(core, entity, state, id, entity_marks(entity));
    entity->states[state->parent].top = entity->states[id].beneath;
    leave_from(core, entity, part, state->parent, core->scripts.call);
}

static void recover_from_enter(Core *core, Entity *entity, const Part *part, StateId id,
                               Payload payload) {
    const State *state = &entity->chart->states.items[id];
    const StateId *entry = entity->chart->entry_lists.items + part->leg.entries.first;
    const StateId *end = entry + part->leg.entries.count;
    while (*entry != id) entry++;
    stack_finish_entry(core, entity, state, id, ANSWER_FAILED);
    stack_pick_unless_listed(core, entity, state, entry, end, payload);
    stack_enter_all(core, entity, entry + 1, (size_t)(end - entry - 1), payload,
                    core->scripts.call);
    note_change(core, entity);
}

void stance_step_recover(Core *core, const Call *failed, Payload payload, Cause cause) {
    Entity *entity = failed->entity;
    const Rule *rule = entity->chart->workspace->choices[0].rule;
    Part *part = entity->chart->workspace->parts;
    if (rule->has_fixed_plan) *part = fixed_part(entity->chart, rule);
    if (failed->kind == CALL_EXIT) {
        recover_from_exit(core, entity, part, failed->state);
        act(core, entity, rule, payload, core->scripts.call);
    } else if (failed->kind == CALL_ACTION) {
        payload_release(&core->payloads, core->acting_entry);
    }
    if (failed->kind == CALL_ENTER) {
        recover_from_enter(core, entity, part, failed->state, payload);
    } else if (rule->move != MOVE_NONE) {
        arrive(core, entity, part, 1, payload, core->scripts.call);
    }
    step_trace(core, entity, cause, OUTCOME_TAKEN, rule);
}

void stance_step_move(Core *core, Entity *entity, StateId source, Move move, StateId target,
                      Payload payload, Place place, Cause cause) {
    const Chart *chart = entity->chart;
    StateId caller = source;
    source = entity_nearest_active(entity, source);
    Part part = {.targets = {&target, move != MOVE_POP}, .move = move};
    if (move != MOVE_POP) stance_route_legs(chart, source, move, part.targets, false, &part.leg);
    if (!plan(core, entity, &part, source, &place)) return;
    if (cause == CAUSE_CALL) stance_moves_drop_in(core, entity, part.leg, caller);
    leave(core, entity, &part, 1, core->scripts.call);
    arrive(core, entity, &part, 1, payload, core->scripts.call);
    step_trace(core, entity, cause, OUTCOME_TAKEN, NULL);
}

void stance_step_begin_life(Core *core, Entity *entity) {
    Part part = {.leg = leg_inside(entity->chart, ROOT), .move = MOVE_TO};
    stance_stack_enter(core, entity, ROOT, 0);
    arrive(core, entity, &part, 1, 0, core->scripts.call);
    step_trace(core, entity, CAUSE_SPAWN, OUTCOME_TAKEN, NULL);
}

void stance_step_end_life(Core *core, Entity *entity) {
    Leg whole = {.parent = NO_STATE, .first = ROOT, .end = entity->chart->states.items[ROOT].end};
    if (entity->chart->flags & CHART_HAS_SCENES)
        stance_scenes_mark_leaving(entity, whole, NO_STATE);
    stance_stack_exit(core, entity, ROOT);

    step_trace(core, entity, CAUSE_DESPAWN, OUTCOME_TAKEN, NULL);
}
