#include "step/select.h"

#include <string.h>

/* Searching part of the chart returns the first leaf whose search continues in the ancestors, or
 * one of these values. */
enum { ALL_TAKEN = NO_STATE, HIDDEN = NO_STATE - 1 };

static ALWAYS_INLINE bool guard_allows(Selection *selection, const Rule *rule) {
    if (!rule->guard) return true;
    selection->has_asked_guard = true;
    if (selection_passes(selection, rule, CALL_GUARD, rule->guard)) return true;
    if (!selection->refusing) selection->refusing = rule;
    return false;
}

static ALWAYS_INLINE bool hears(const Selection *selection, const Chart *chart, const Rule *rule) {
    if (RARELY(rule->trigger == TRIGGER_DONE)) {
        return selection->offer.done == rule->state &&
               (entity_marks(selection->entity)[rule->state] & MARK_DONE_OWED);
    }
    return offer_matches(selection->core, chart, rule->events, &selection->offer) &&
           rule->trigger != TRIGGER_LISTEN;
}

static NEVER_INLINE const Rule *rule_by_index(Selection *selection, const Chart *chart,
                                              Range rules) {
    for (uint32_t i = rules.first;; i++) {
        i = stance_event_index_next(&chart->rule_index, selection->offer.event, i);
        if (i >= rules.first + rules.count) return NULL;
        const Rule *rule = &chart->rules.items[i];
        if (hears(selection, chart, rule) && guard_allows(selection, rule)) return rule;
    }
}

static ALWAYS_INLINE const Rule *rule_for_event(Selection *selection, const Chart *chart,
                                                const State *state) {
    if (!(state->event_filter & event_bit(selection->offer.event))) return NULL;
    if (RARELY(state->flags & STATE_INDEXED)) return rule_by_index(selection, chart, state->rules);
    const Rule *rule = chart->rules.items + state->rules.first;
    for (const Rule *end = rule + state->rules.count; rule < end; rule++) {
        if (hears(selection, chart, rule) && guard_allows(selection, rule)) return rule;
    }
    return NULL;
}

static ALWAYS_INLINE StateId choose(Selection *selection, const Rule *rule, StateId leaf) {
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

static StateId ask_regions_for_event(Selection *selection, StateId state);
static StateId ask_regions_for_whens(Selection *selection, StateId state);

static ALWAYS_INLINE StateId ask_from(Selection *selection, StateId outermost, bool is_event) {
    const Chart *chart = selection->entity->chart;
    const StateRun *runs = selection->entity->states;
    size_t id = outermost;
    while (runs[id].top != NO_STATE) id = runs[id].top;
    const State *state = &chart->states.items[id];
    StateId leaf = (StateId)id;
    if (state->flags & STATE_PARALLEL) {
        leaf = (is_event ? ask_regions_for_event : ask_regions_for_whens)(selection, leaf);
        if (leaf >= HIDDEN) return leaf;
    }
    for (;; id = state->parent, state = &chart->states.items[id]) {
        const Rule *rule = NULL;
        if (is_event) {
            rule = rule_for_event(selection, chart, state);
        } else if (state->flags & STATE_DECIDES) {
            rule = selection_when(selection, chart, state);
        }
        if (rule) return choose(selection, rule, leaf);
        if (id == outermost) return leaf;
    }
}

/* The first region, from `region` on, that has a rule for the event; else the parent's end. */
static StateId next_concerned(const Selection *selection, StateId region) {
    const Chart *chart = selection->entity->chart;
    const State *states = chart->states.items;
    StateId parent = states[region].parent;
    uint32_t rule = stance_entity_next_rule(selection->entity, &chart->rule_index,
                                            selection->offer.event, states[region].rules.first);
    if (rule == NO_ITEM || chart->rules.items[rule].state >= states[parent].end)
        return states[parent].end;
    for (region = chart->rules.items[rule].state; states[region].parent != parent;)
        region = states[region].parent;
    return region;
}

static ALWAYS_INLINE StateId ask_regions(Selection *selection, StateId state, bool is_event) {
    const Chart *chart = selection->entity->chart;
    StateId first = chart->states.items[state].end == state + 1 ? state : ALL_TAKEN;
    EACH_CHILD(region, chart, state) {
        /* Once one region has passed the event up to the parent, regions with no rule for it can be
         * skipped. */
        if (first != ALL_TAKEN && (chart->states.items[state].flags & STATE_INDEXED)) {
            region = next_concerned(selection, region);
            if (region == chart->states.items[state].end) break;
        }
        if (!entity_is_in(selection->entity, region)) continue;
        StateId leaf = ask_from(selection, region, is_event);
        if (leaf == HIDDEN || first == ALL_TAKEN) first = leaf;
    }
    return first;
}

static NEVER_INLINE StateId ask_regions_for_event(Selection *selection, StateId state) {
    return ask_regions(selection, state, true);
}

static NEVER_INLINE StateId ask_regions_for_whens(Selection *selection, StateId state) {
    return ask_regions(selection, state, false);
}

void stance_select_for_event(Selection *selection) {
    selection->core->tests_made = 0;
    ask_from(selection, ROOT, true);
}

void stance_select_whens(Selection *selection) {
    selection->core->tests_made = 0;
    ask_from(selection, ROOT, false);
}

static bool names_event(const Core *core, const Chart *chart, Range events, Symbol event) {
    EACH_IN(i, events) {
        Symbol pattern = chart->patterns.items[i];
        bool is_catch_all = strcmp(core_text(core, pattern), "*") == 0;
        if (!is_catch_all && stance_symbols_match(&core->symbols, pattern, event)) return true;
    }
    return false;
}

static bool state_names_event(const Core *core, const Chart *chart, const State *state,
                              Symbol event) {
    EACH_IN(i, state->rules) {
        if (names_event(core, chart, chart->rules.items[i].events, event)) return true;
    }
    EACH_IN(i, state->sequences) {
        EACH_IN(beat, chart->sequences.items[i].beats) {
            if (names_event(core, chart, chart->beats.items[beat].events, event)) return true;
        }
    }
    return false;
}

bool stance_core_is_heard(const Core *core, Symbol event) {
    const Chart *deaf = NULL; /* the last chart that never names the event, to skip its entities */
    for (size_t i = 0; event && i < core->play.roster.count; i++) {
        const Entity *entity = core->play.roster.items[i];
        if (!entity || entity->chart == deaf || !entity_is_running(entity)) continue;
        const Chart *chart = entity->chart;
        if (!names_event(core, chart, (Range){0, (uint32_t)chart->patterns.count}, event)) {
            deaf = chart;
            continue;
        }
        EACH_ACTIVE(state, entity) {
            if (state_names_event(core, chart, &chart->states.items[state], event)) return true;
        }
    }
    return false;
}
