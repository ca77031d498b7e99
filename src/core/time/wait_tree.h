/* Finds the first deadline of an entity whose chart has many timers and sequences.
 *
 * It is a tournament tree in the entity's block. The leaves are the waits: the chart's timers, and
 * then its sequences. Each node holds the earlier of its two children. Code that changes a wait, or
 * activates or deactivates its state, must update the tree. */
#ifndef STANCE_WAIT_TREE_H
#define STANCE_WAIT_TREE_H

#include "entity/entity.h"

void stance_wait_tree_build(Entity *entity);
void stance_wait_tree_update(Entity *entity, uint32_t wait);
void stance_wait_tree_update_state(Entity *entity, const State *state);

/* The wait that ends first, or NO_ITEM. */
uint32_t stance_wait_tree_first(const Entity *entity);

/* A wait's record, and its state. */
const Wait *stance_wait_tree_record(const Entity *entity, uint32_t wait, StateId *state);

/* When a wait of an active state ends, on the entity's clock, or TICKS_NEVER. */
static inline Ticks wait_deadline(const Wait *wait, Ticks since) {
    if (wait->status != WAIT_RUNNING || wait->length == TICKS_NEVER) return TICKS_NEVER;
    return since + wait->start + wait->length;
}

static inline void wait_tree_update_timer(Entity *entity, uint32_t timer) {
    if (RARELY(entity->chart->flags & CHART_HAS_WAIT_TREE)) stance_wait_tree_update(entity, timer);
}

static inline void wait_tree_update_sequence(Entity *entity, uint32_t sequence) {
    wait_tree_update_timer(entity, (uint32_t)entity->chart->timers.count + sequence);
}

#endif
