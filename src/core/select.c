#include "select.h"

#include "calls.h"

/* What comes of asking a part of the chart: the first leaf whose search goes on outward, or one of
 * these. */
enum { ALL_TAKEN = NO_STATE, HIDDEN = NO_STATE - 1 };

static bool guard_allows(Selection *selection, const Rule *rule) {
    if (call_allows(selection->core, selection->entity, rule->state, CALL_GUARD, rule->guard,
                    selection->offer.payload)) {
        return true;
    }
    if (!selection->refusing) selection->refusing = rule;
    return false;
}

static bool hears(const Selection *selection, const Rule *rule) {
    if (rule->trigger == TRIGGER_DONE) {
        return selection->offer.done == rule->state &&
               (entity_marks(selection->entity)[rule->state] & MARK_DONE_OWED);
    }
    return offer_matches(selection->core, selection->entity->chart, rule->events,
                         &selection->offer) &&
           rule->trigger != TRIGGER_LISTEN;
}

static const Rule *rule_for_event(Selection *selection, const State *state) {
    if (!(state->event_filter & event_bit(selection->offer.event))) return NULL;
    EACH_IN(i, state->rules) {
        const Rule *rule = &selection->entity->chart->rules.items[i];
        if (hears(selection, rule) && guard_allows(selection, rule)) return rule;
    }
    return NULL;
}

static bool is_there_already(const Entity *entity, const Rule *rule) {
    const Chart *chart = entity->chart;
    EACH_IN(i, rule->targets) {
        StateId target = chart->targets.items[i];
        const State *state = &chart->states.items[target];
        if (state->flags & STATE_HISTORY) {
            /* From outside, a history leads to its parent. From within, it leads away. */
            target = state->parent;
            if (rule->state != target && chart_holds(chart, target, rule->state)) return false;
        }
        if (!entity_has(entity, target)) return false;
    }
    return rule->targets.count > 0;
}

static const Rule *rule_for_conditions(Selection *selection, const State *state) {
    Entity *entity = selection->entity;
    if (!(state->flags & STATE_DECIDES)) return NULL;
    EACH_IN(i, state->rules) {
        const Rule *rule = &entity->chart->rules.items[i];
        if (rule->trigger != TRIGGER_WHEN) continue;
        bool *latch = rule_latches(rule) ? &entity_latches(entity)[rule->latch] : NULL;
        if (!call_allows(selection->core, entity, rule->state, CALL_CONDITION, rule->condition,
                         0)) {
            if (latch) *latch = false;
            continue;
        }
        if (!guard_allows(selection, rule)) continue;
        if (rule->reenter) return rule;
        if (is_there_already(entity, rule)) return NULL;
        if (!latch || !*latch) return rule;
    }
    return NULL;
}

static StateId choose(Selection *selection, const Rule *rule, StateId leaf) {
    if (rule->trigger == TRIGGER_IGNORE || rule->trigger == TRIGGER_DEFER) {
        const Rule **first =
            rule->trigger == TRIGGER_IGNORE ? &selection->ignoring : &selection->deferring;
        if (!*first) *first = rule;
        return HIDDEN;
    }
    Choice *choices = selection->entity->chart->workspace->choices;
    size_t at = selection->count++;
    for (; at > 0 && choices[at - 1].leaf > leaf; at--) choices[at] = choices[at - 1];
    choices[at] = (Choice){rule, leaf};
    return ALL_TAKEN;
}

static StateId ask_from(Selection *selection, StateId outermost);

static StateId ask_regions(Selection *selection, StateId state) {
    const Chart *chart = selection->entity->chart;
    StateId first = chart->states.items[state].end == state + 1 ? state : ALL_TAKEN;
    EACH_CHILD(region, chart, state) {
        if (!entity_is_in(selection->entity, region)) continue;
        StateId leaf = ask_from(selection, region);
        if (leaf == HIDDEN || first == ALL_TAKEN) first = leaf;
    }
    return first;
}

static StateId ask_from(Selection *selection, StateId outermost) {
    const Entity *entity = selection->entity;
    const State *states = entity->chart->states.items;
    StateId state = outermost;
    while (entity->states[state].top != NO_STATE) state = entity->states[state].top;
    StateId leaf = states[state].flags & STATE_PARALLEL ? ask_regions(selection, state) : state;
    if (leaf >= HIDDEN) return leaf;
    for (;; state = states[state].parent) {
        const Rule *rule = selection->offer.event ? rule_for_event(selection, &states[state])
                                                  : rule_for_conditions(selection, &states[state]);
        if (rule) return choose(selection, rule, leaf);
        if (state == outermost) return leaf;
    }
}

void stance_select(Selection *selection) {
    ask_from(selection, ROOT);
}
