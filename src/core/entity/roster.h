/* Storage for entities: their indexes, their spawn order, and which have work to do in an
 * update. */
#ifndef STANCE_ROSTER_H
#define STANCE_ROSTER_H

#include <string.h>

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

/* Thousands of entities do not fit in the cache, so a loop fetches the next few while a script
 * runs. It does so in three stages, since each gives the addresses for the next: the entity, what
 * it points to, and the fields of its `self`. These are how many places ahead each stage is. */
enum { AHEAD_ENTITY = 16, AHEAD_PARTS = 10, AHEAD_FIELDS = 4 };

enum { CACHE_LINE = 64 };

/* What an entity is about to do. Each needs its own parts of it. */
typedef enum Prefetch { PREFETCH_EXECUTE, PREFETCH_WHENS, PREFETCH_STEP } Prefetch;

static ALWAYS_INLINE void prefetch_at(const void *start, size_t offset) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside the object, or that be NULL */
    PREFETCH((const void *)((uintptr_t)start + offset));
}

static ALWAYS_INLINE void entity_prefetch(const Entity *entity, Prefetch what) {
    prefetch_at(entity, 0);
    prefetch_at(entity, CACHE_LINE);
    if (what == PREFETCH_STEP) prefetch_at(entity, offsetof(Entity, scenes));
}

static ALWAYS_INLINE void entity_prefetch_parts(const Core *core, const Entity *entity,
                                                Prefetch what) {
    prefetch_at(entity->self, core->scripts.fields_offset);
    if (what != PREFETCH_EXECUTE) PREFETCH(entity_verdicts(entity));
    if (what == PREFETCH_STEP) PREFETCH(entity->states);
}

static ALWAYS_INLINE void entity_prefetch_fields(const Core *core, const Entity *entity) {
    if (RARELY(!core->scripts.fields_offset)) return;
    const void *fields = NULL;
    memcpy(&fields, (const char *)entity->self + core->scripts.fields_offset, sizeof fields);
    /* Enough for eight fields, wherever they start. */
    prefetch_at(fields, 0);
    prefetch_at(fields, CACHE_LINE);
    prefetch_at(fields, (size_t)2 * CACHE_LINE);
    prefetch_at(fields, (size_t)3 * CACHE_LINE);
}

/* Entities mostly run in spawn order. */
static ALWAYS_INLINE void roster_prefetch(const Core *core, const Entity *entity, Prefetch what) {
    if (entity->position + (size_t)AHEAD_ENTITY >= core->play.roster.count) return;
    Entity *const *ahead = core->play.roster.items + entity->position;
    entity_prefetch(ahead[AHEAD_ENTITY], what);
    if (ahead[AHEAD_PARTS]) entity_prefetch_parts(core, ahead[AHEAD_PARTS], what);
    if (ahead[AHEAD_FIELDS]) entity_prefetch_fields(core, ahead[AHEAD_FIELDS]);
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
