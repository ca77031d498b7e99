#include "chart/route.h"

#include <string.h>

static bool all_lie_inside(const Chart *chart, StateId state, Targets targets) {
    for (size_t i = 0; i < targets.count; i++) {
        if (targets.items[i] == state || !chart_holds(chart, state, targets.items[i])) return false;
    }
    return true;
}

/* The leg by which `state` reaches a target inside it and stays active. Of a parallel state, only
 * the region that holds the target changes. */
static Leg leg_towards(const Chart *chart, StateId state, StateId target) {
    const State *states = chart->states.items;
    while (states[state].flags & STATE_PARALLEL) {
        StateId region = target;
        while (states[region].parent != state) region = states[region].parent;
        if (states[region].flags & STATE_HISTORY) break;
        if (region == target) return (Leg){state, region, states[region].end, {0}};
        state = region;
    }
    return leg_inside(chart, state);
}

static size_t inner_legs(const Chart *chart, StateId source, Targets targets, Leg *legs) {
    size_t count = 0;
    StateId highest = ROOT;
    for (size_t i = 0; i < targets.count; i++) {
        Leg leg = leg_towards(chart, source, targets.items[i]);
        bool is_past_all = leg.first > highest;
        if (is_past_all) highest = leg.first;
        size_t same = is_past_all ? count : 0;
        while (same < count && legs[same].first != leg.first) same++;
        if (same == count) legs[count++] = leg;
    }
    return count;
}

size_t stance_route_legs(const Chart *chart, StateId source, Move move, Targets targets,
                         bool reenter, Leg *legs) {
    const State *states = chart->states.items;
    if (move != MOVE_TO) {
        legs[0] = leg_inside(chart, states[targets.items[0]].parent);
        return 1;
    }
    if (!reenter && all_lie_inside(chart, source, targets)) {
        return inner_legs(chart, source, targets, legs);
    }
    StateId domain = source == ROOT ? ROOT : states[source].parent;
    while (domain != ROOT &&
           ((states[domain].flags & STATE_PARALLEL) || !all_lie_inside(chart, domain, targets))) {
        domain = states[domain].parent;
    }
    legs[0] = leg_inside(chart, domain);
    return 1;
}

typedef struct Plan {
    const Chart *chart;
    const Entity *entity;
    StateId *chosen;
    StateId *entries;
    size_t count;
    StateId has_picked;
    bool varies;
} Plan;

static void choose_all(Plan *plan, Targets targets, StateId outermost);

static void choose_child(Plan *plan, StateId child) {
    StateId parent = plan->chart->states.items[child].parent;
    if (plan->chart->states.items[parent].flags & STATE_COMPOUND) plan->chosen[parent] = child;
}

static void recall(Plan *plan, StateId history) {
    const State *states = plan->chart->states.items;
    StateId parent = states[history].parent;
    if (!plan->entity) {
        plan->varies = true;
        return;
    }
    const uint8_t *memory = entity_memory(plan->entity, history);
    if (!memory_has(memory, 0)) {
        choose_all(plan, chart_targets(plan->chart, states[history].initial), parent);
        return;
    }
    for (StateId state = parent + 1; state < states[parent].end; state++) {
        if (memory_has(memory, state - parent)) choose_child(plan, state);
    }
}

/* Marks the child to enter at each level from `outermost` down to `target`. */
static void choose(Plan *plan, StateId target, StateId outermost) {
    const State *states = plan->chart->states.items;
    if (states[target].flags & STATE_HISTORY) {
        recall(plan, target);
        target = states[target].parent;
    }
    for (; target != outermost; target = states[target].parent) choose_child(plan, target);
}

static void choose_all(Plan *plan, Targets targets, StateId outermost) {
    for (size_t i = 0; i < targets.count; i++) choose(plan, targets.items[i], outermost);
}

static bool has_choices(const Plan *plan, StateId state) {
    for (StateId inner = state; inner < plan->chart->states.items[state].end; inner++) {
        if (plan->chosen[inner] != NO_STATE) return true;
    }
    return false;
}

static void list_inside(Plan *plan, Leg leg);

static void list_state(Plan *plan, StateId state) {
    plan->entries[plan->count++] = state;
    list_inside(plan, leg_inside(plan->chart, state));
}

static void list_inside(Plan *plan, Leg leg) {
    const State *states = plan->chart->states.items;
    const State *parent = &states[leg.parent];
    Targets initial = chart_targets(plan->chart, parent->initial);
    if (parent->flags & STATE_COMPOUND) {
        if (plan->chosen[leg.parent] == NO_STATE) {
            if ((parent->flags & STATE_PICKS) && leg.parent != plan->has_picked) return;
            choose_all(plan, initial, leg.parent);
        }
        StateId child = plan->chosen[leg.parent];
        plan->chosen[leg.parent] = NO_STATE;
        /* An initial history with no memory and no default chooses nothing. */
        if (child == NO_STATE) child = leg.first;
        while (states[child].flags & STATE_HISTORY) child++;
        list_state(plan, child);
        return;
    }
    bool is_whole = leg.first == leg.parent + 1 && leg.end == parent->end;
    if (initial.count && is_whole && !has_choices(plan, leg.parent)) {
        choose_all(plan, initial, leg.parent);
    }
    for (StateId region = leg.first; region < leg.end; region = states[region].end) {
        if (!(states[region].flags & STATE_HISTORY)) list_state(plan, region);
    }
}

size_t stance_route_entries(const Chart *chart, const Entity *entity, Leg leg, Targets targets) {
    Plan plan = {chart, entity, chart->workspace->chosen, chart->workspace->entries,
                 .has_picked = NO_STATE};
    for (size_t i = 0; i < targets.count; i++) {
        StateId target = targets.items[i];
        if (target >= leg.first && target < leg.end) choose(&plan, target, leg.parent);
    }
    list_inside(&plan, leg);
    return plan.varies ? 0 : plan.count;
}

size_t stance_route_picked(const Entity *entity, StateId state, StateId child, StateId *entries) {
    const Chart *chart = entity->chart;
    Plan plan = {chart, entity, chart->workspace->chosen, entries, .has_picked = state};
    plan.chosen[state] = child;
    list_inside(&plan, leg_inside(chart, state));
    return plan.count;
}

static bool is_pushed(const Entity *entity, StateId state) {
    return state != NO_STATE && entity->states[state].beneath != NO_STATE;
}

StateId stance_route_popped(const Entity *entity, StateId source) {
    const State *states = entity->chart->states.items;
    StateId popped = source;
    while (popped != NO_STATE && !is_pushed(entity, popped)) popped = states[popped].parent;
    if (popped == NO_STATE) popped = entity->states[source].top;
    return is_pushed(entity, popped) ? popped : NO_STATE;
}

static void remember_inside(const Entity *entity, StateId state, StateId history) {
    const Chart *chart = entity->chart;
    const State *states = chart->states.items;
    EACH_CHILD(child, chart, state) {
        if (!entity_has(entity, child) || entity->states[child].beneath != NO_STATE) continue;
        memory_add(entity_memory(entity, history), child - states[history].parent);
        if (states[history].flags & STATE_DEEP) remember_inside(entity, child, history);
    }
}

void stance_route_remember(Entity *entity, StateId state) {
    const Chart *chart = entity->chart;
    EACH_CHILD(history, chart, state) {
        if (!(chart->states.items[history].flags & STATE_HISTORY)) continue;
        uint8_t *memory = entity_memory(entity, history);
        memset(memory, 0, chart_memory_size(chart, history));
        memory_add(memory, 0);
        remember_inside(entity, state, history);
    }
}
