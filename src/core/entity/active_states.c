/* Iterates over an entity's active states, and over their rules and sequences that may match an
 * event. */
#include "entity/entity.h"

static StateId first_active(const Entity *entity, StateId from, StateId end) {
    for (StateId state = from; state < end; state = entity->chart->states.items[state].end) {
        if (entity_is_in(entity, state)) return state;
    }
    return NO_STATE;
}

StateId stance_entity_next_active(const Entity *entity, StateId state) {
    const State *states = entity->chart->states.items;
    if (!entity_is_in(entity, state)) return NO_STATE;
    StateId next = entity->states[state].top;
    if (next != NO_STATE && entity_is_in(entity, next)) return next;
    next = states[state].flags & STATE_PARALLEL ? first_active(entity, state + 1, states[state].end)
                                                : NO_STATE;
    for (; next == NO_STATE && state != ROOT; state = states[state].parent) {
        const State *parent = &states[states[state].parent];
        if (parent->flags & STATE_PARALLEL)
            next = first_active(entity, states[state].end, parent->end);
    }
    return next;
}

/* The first active state that is `state` or comes after it, or NO_STATE. */
static StateId active_from(const Entity *entity, StateId state) {
    const State *states = entity->chart->states.items;
    if (!entity_is_in(entity, ROOT)) return NO_STATE;
    while (state < states[ROOT].end && !entity_is_in(entity, state)) {
        while (!entity_is_in(entity, states[state].parent)) state = states[state].parent;
        StateId parent = states[state].parent;
        StateId top = entity->states[parent].top;
        if (top == NO_STATE) {
            state = states[state].end;
        } else {
            state = top > state ? top : states[parent].end;
        }
    }
    return state < states[ROOT].end ? state : NO_STATE;
}

/* These two advance through the index and the active states alternately, so the cost depends on the
 * shorter list. */
uint32_t stance_entity_next_rule(const Entity *entity, const EventIndex *index, Symbol event,
                                 uint32_t from) {
    const Chart *chart = entity->chart;
    for (uint32_t rule; (rule = stance_event_index_next(index, event, from)) != NO_ITEM;) {
        StateId active = active_from(entity, chart->rules.items[rule].state);
        if (active == chart->rules.items[rule].state) return rule;
        if (active == NO_STATE) break;
        from = chart->states.items[active].rules.first;
    }
    return NO_ITEM;
}

uint32_t stance_entity_next_sequence(const Entity *entity, Symbol event, uint32_t from) {
    const Chart *chart = entity->chart;
    for (uint32_t at;
         (at = stance_event_index_next(&chart->sequence_index, event, from)) != NO_ITEM;) {
        StateId active = active_from(entity, chart->sequences.items[at].state);
        if (active == chart->sequences.items[at].state) return at;
        if (active == NO_STATE) break;
        from = chart->states.items[active].sequences.first;
    }
    return NO_ITEM;
}
