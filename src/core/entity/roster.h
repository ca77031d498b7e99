/* Storage for entities: their indexes, their spawn order, and which have work to do in an
 * update. */
#ifndef STANCE_ROSTER_H
#define STANCE_ROSTER_H

#include "core.h"

/* Allocates a new index. Its entity is all zeroes except for `index`, and is not on the free list.
 * NULL when memory runs out. */
Entity *stance_roster_grow(Core *core);

/* Appends an unused entity to the roster, marks it in use, and gives it an empty block for its
 * chart. */
bool stance_roster_add(Core *core, Entity *entity, Chart *chart);

/* Frees all that an entity holds, and its index. It must be on no agenda. */
void stance_roster_release(Core *core, Entity *entity);

/* Recomputes the counts and other derived data that steps normally maintain. Call it after a
 * restore or a migration has filled the entity's block. */
void stance_roster_recount(Entity *entity);

/* Closes the gaps in the roster once there are many. Must not be called while iterating over the
 * roster. */
void stance_roster_compact(Core *core);

static inline void bit_set_put(BitSet *set, uint32_t position, bool is_in) {
    uint64_t *word = &set->words.items[position / 64];
    uint64_t bit = UINT64_C(1) << position % 64;
    if (!(*word & bit) == !is_in) return;
    *word ^= bit;
    set->count += is_in ? 1 : (size_t)-1;
}

/* Updates the entity's counts when a state becomes active (`change` is 1) or inactive (-1). */
static inline void roster_count(Entity *entity, const State *state, StateId id, int change) {
    if (state->flags & STATE_DECIDES) {
        entity->deciders = (uint16_t)(entity->deciders + change);
        entity->decider ^= id;
    }
    if (state->flags & STATE_MOVES) {
        entity->first_mover = entity->movers ? NO_STATE : id;
        entity->movers = (uint16_t)(entity->movers + change);
    }
    if (!(state->flags & STATE_TAGGED)) return;
    EACH_IN(i, state->tags) {
        uint16_t *count = &entity_tag_counts(entity)[entity->chart->state_tags.items[i]];
        *count = (uint16_t)(*count + change);
    }
}

/* Updates the entity's membership of the `moving` and `deciding` sets from its counts and flags. */
static inline void roster_refresh(Core *core, const Entity *entity) {
    bool is_running = !(entity->flags & ENTITY_NOT_RUNNING);
    bit_set_put(&core->play.moving, entity->position, is_running && entity->movers);
    bit_set_put(&core->play.deciding, entity->position, is_running && entity->deciders);
}

enum { CACHE_LINE = 64 };

/* What an entity is about to do. Each level prefetches more of the entity than the one before. */
typedef enum Prefetch { PREFETCH_EXECUTE, PREFETCH_WHENS, PREFETCH_STEP } Prefetch;

static ALWAYS_INLINE void entity_prefetch(const Entity *entity, Prefetch what) {
    PREFETCH(entity);
    PREFETCH((const char *)entity + CACHE_LINE);
    if (what == PREFETCH_STEP) PREFETCH(&entity->scenes);
}

/* Prefetches what the entity points to. A Lua table's fields usually lie right after the table. */
static ALWAYS_INLINE void entity_prefetch_parts(const Entity *entity, Prefetch what) {
    PREFETCH(entity->self);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside the table */
    PREFETCH((const void *)((uintptr_t)entity->self + CACHE_LINE));
    if (what >= PREFETCH_WHENS) PREFETCH(entity_verdicts(entity));
    if (what == PREFETCH_STEP) PREFETCH(entity->states);
}

/* Entities mostly run in spawn order, and thousands do not fit in the cache. This prefetches the
 * next few while a script runs. */
static ALWAYS_INLINE void roster_prefetch(const Simulation *play, const Entity *entity,
                                          Prefetch what) {
    enum { NEAR = 4, FAR = 8 };
    size_t position = entity->position;
    if (position + FAR >= play->roster.count) return;
    const Entity *far = play->roster.items[position + FAR];
    const Entity *near = play->roster.items[position + NEAR];
    if (!far || !near) return;
    entity_prefetch(far, what);
    entity_prefetch_parts(near, what);
}

static inline unsigned lowest_bit(uint64_t word) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(word);
#else
    unsigned bit = 0;
    while (!(word >> bit & 1)) bit++;
    return bit;
#endif
}

#endif
