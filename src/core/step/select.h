/* Which rules an event or the `when` conditions enable: SCXML's selection, before conflicts.
 *
 * Each active leaf tries its own rules and then its ancestors', until one is enabled. An ancestor
 * that several leaves reach is tried once, after all its descendants. */
#ifndef STANCE_SELECT_H
#define STANCE_SELECT_H

#include "calls.h"
#include "chart/route.h"
#include "step/when.h"

typedef struct Offer {
    Symbol event; /* 0 selects `when` rules */
    Payload payload;
    StateId done; /* whose `done` this is, or NO_STATE */
    bool by_name_only;
} Offer;

typedef struct Selection {
    Core *core;
    Entity *entity;
    Offer offer;
    /* If a batched test raises an error, the selection is rerun with `refusals` set to the core's
     * `tests_made`: that many tests then count as false without being called. So a test is batched
     * only if all the earlier ones were false. */
    ScriptCall test;
    uint32_t refusals;
    size_t count; /* of the workspace's choices, which are in the order of their leaves */
    /* The first rule of each kind that was met, or NULL. */
    const Rule *ignoring, *deferring, *refusing;
    bool has_asked_guard;
} Selection;

/* Both fill in the Selection's fields after `refusals`. */
void stance_select_for_event(Selection *selection);
void stance_select_whens(Selection *selection);

static ALWAYS_INLINE bool selection_passes(Selection *selection, const Rule *rule, CallKind kind,
                                           Slot slot) {
    Core *core = selection->core;
    if (RARELY(core->tests_made++ < selection->refusals)) return false;
    if (call_through(selection->test, core, selection->entity, rule->state, kind, slot,
                     selection->offer.payload) != ANSWER_TRUE) {
        return false;
    }
    selection->test = core->scripts.call;
    return true;
}

/* A state's `when` rules are tried in order of priority. */
static ALWAYS_INLINE const Rule *selection_when(Selection *selection, const Chart *chart,
                                                const State *state) {
    bool only_urgent = false;
    EACH_IN(i, state->whens) {
        const Rule *rule = &chart->rules.items[chart->whens.items[i]];
        if (RARELY(only_urgent) && !rule->urgent) continue;
        if (rule->condition &&
            !selection_passes(selection, rule, CALL_CONDITION, rule->condition)) {
            entity_verdicts(selection->entity)[i] = VERDICT_FALSE;
            continue;
        }
        selection->test = selection->core->scripts.call;
        WhenRuling ruling = stance_when_rule(selection->core, selection->entity, rule);
        if (ruling == WHEN_IS_TAKEN) return rule;
        if (ruling == WHEN_IS_THERE) break;
        only_urgent |= ruling == WHEN_WAITS;
    }
    return NULL;
}

static inline bool offer_matches(const Core *core, const Chart *chart, Range events,
                                 const Offer *offer) {
    EACH_IN(i, events) {
        Symbol pattern = chart->patterns.items[i];
        if (pattern == offer->event) return true;
        if (core->symbols.entries.items[pattern - 1].is_pattern && !offer->by_name_only &&
            stance_symbols_match(&core->symbols, pattern, offer->event)) {
            return true;
        }
    }
    return false;
}

#endif
