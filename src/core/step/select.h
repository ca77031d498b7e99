/* Which rules an event or the `when` conditions enable: SCXML's selection, before conflicts.
 *
 * Each active leaf asks its own rules and then its ancestors', until one is enabled. An ancestor
 * that several leaves reach is asked once, after all that lies inside it. */
#ifndef STANCE_SELECT_H
#define STANCE_SELECT_H

#include "calls.h"
#include "chart/route.h"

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
    /* A selection whose batched test failed is made again, with `refusals` set to the core's
     * `tests_made`: so many tests then count as false without being called. So only tests that
     * follow nothing but false ones are batched. */
    ScriptCall test;
    uint32_t refusals;
    size_t count; /* of the workspace's choices, which are in the order of their leaves */
    /* The first rule of each kind that was met, or NULL. */
    const Rule *ignoring, *deferring, *refusing;
    bool has_asked_guard;
} Selection;

/* Each fills in all that comes after `refusals`. */
void stance_select_for_event(Selection *selection);
void stance_select_whens(Selection *selection);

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
