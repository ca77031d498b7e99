/* With n waits, nodes 1 to n - 1 are stored, and wait w is node n + w. A node holds its wait plus
 * 1, so that a zeroed block is an empty tree. */
#include "time/wait_tree.h"

static uint32_t *nodes_of(const Entity *entity) {
    return entity_records(entity, entity->chart->layout.wait_tree);
}

const Wait *stance_wait_tree_record(const Entity *entity, uint32_t wait, StateId *state) {
    const Chart *chart = entity->chart;
    if (wait < chart->timers.count) {
        *state = chart->rules.items[chart->timers.items[wait]].state;
        return &entity_timers(entity)[wait];
    }
    *state = chart->sequences.items[wait - chart->timers.count].state;
    return &entity_sequences(entity)[wait - chart->timers.count].wait;
}

typedef struct Contender {
    uint32_t value; /* as in a node */
    Ticks time;
    uint64_t order;
} Contender;

static Contender contender_at(const Entity *entity, size_t node) {
    static const Contender none = {.time = TICKS_NEVER};
    size_t count = chart_wait_count(entity->chart);
    uint32_t value = node < count ? nodes_of(entity)[node] : (uint32_t)(node - count) + 1;
    if (!value) return none;
    StateId state = NO_STATE;
    const Wait *wait = stance_wait_tree_record(entity, value - 1, &state);
    if (!entity_is_in(entity, state)) return none;
    Ticks time = wait_deadline(wait, entity->states[state].since);
    return time == TICKS_NEVER ? none : (Contender){value, time, wait->order};
}

static Contender earlier(Contender a, Contender b) {
    return b.time < a.time || (b.time == a.time && b.order < a.order) ? b : a;
}

void stance_wait_tree_build(Entity *entity) {
    for (size_t node = chart_wait_count(entity->chart) - 1; node > 0; node--) {
        nodes_of(entity)[node] =
            earlier(contender_at(entity, 2 * node), contender_at(entity, 2 * node + 1)).value;
    }
}

void stance_wait_tree_update(Entity *entity, uint32_t wait) {
    size_t node = chart_wait_count(entity->chart) + wait;
    Contender winner = contender_at(entity, node);
    for (; node > 1; node /= 2) {
        winner = earlier(winner, contender_at(entity, node ^ 1));
        nodes_of(entity)[node / 2] = winner.value;
    }
}

void stance_wait_tree_update_state(Entity *entity, const State *state) {
    EACH_IN(timer, state->timers) wait_tree_update_timer(entity, timer);
    EACH_IN(sequence, state->sequences) wait_tree_update_sequence(entity, sequence);
}

uint32_t stance_wait_tree_first(const Entity *entity) {
    return nodes_of(entity)[1] - 1;
}
