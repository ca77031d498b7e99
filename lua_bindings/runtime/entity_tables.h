/* Ties each entity to its `self`, a plain table in which the host writes nothing.
 *
 * While an entity is in the core, its `self` is anchored and the table's address maps back to the
 * entity. Afterwards a weak table keeps its Identity, for as long as a script holds the `self`. */
#ifndef STANCE_ENTITY_TABLES_H
#define STANCE_ENTITY_TABLES_H

#include <lua.h>

#include "core.h"

typedef struct Runtime Runtime;

enum { SPARE_NOTES = 64 };

typedef struct EntityTables {
    /* A hash table from a `self`'s address. Each bucket is a list through `next_by_self`. */
    uint32_t *buckets;
    size_t bucket_count, bound_count;
    const void *z;             /* the address of ANCHOR_Z */
    size_t length;             /* of the list anchored */
    uint32_t last_found;       /* an index */
    lua_Integer spare_notes;   /* in use */
    uint32_t to_skip, backoff; /* jobs to skip: now, and after this update's next failure */
} EntityTables;

/* The 7 and the "orc" of "orc#7". */
typedef struct Identity {
    uint64_t number;
    Symbol machine; /* 0 if it is not known */
} Identity;

/* Spawns an entity whose `self` is a copy of the chart's data, overridden by the table at `fields`
 * (0 for none). Pushes the new `self`. If the core refuses, it pushes nothing and returns why. */
Result stance_entity_tables_spawn(lua_State *lua, Chart *chart, int fields, Entity *beside,
                                  Entity **entity);

/* These four never raise. The entity found for a `self` may be dead. Once it is released the entity
 * is NULL, but the `self` still has its number. Any other value has the number 0. */
void stance_entity_tables_push(lua_State *lua, const Entity *entity);
Entity *stance_entity_tables_entity(lua_State *lua, int index);
uint64_t stance_entity_tables_number(lua_State *lua, int index);
Identity stance_entity_tables_identity(lua_State *lua, int index);

/* Scripts mostly visit entities in order, so trying the one after the last found avoids a cache
 * miss in the hash table. `self` is a table's address. NULL if the guess is wrong. */
static inline Entity *entity_tables_guess(EntityTables *tables, const Simulation *play,
                                          const void *self) {
    if (!self || tables->last_found >= play->index_count || !tables->bound_count) return NULL;
    Entity *next = play_entity_at(play, tables->last_found + 1);
    if (next->self != self) return NULL;
    tables->last_found++;
    return next;
}

/* Notes in the weak table at `gone` that the table at `index` was an entity's `self`. */
void stance_entity_tables_note_gone(lua_State *lua, int gone, int index, Identity identity);

/* Every entity counts as gone from here on. */
void stance_entity_tables_forget_all(Runtime *runtime);

/* A restore replaces every `self` in two phases. `prepare_swap` allocates for `count` entities
 * among `index_count` indexes, and makes no visible change. `swap` never raises: it gives the
 * entities the tables of the list at `list`, from item `first` on, and all other entities count as
 * gone. */
void stance_entity_tables_prepare_swap(lua_State *lua, size_t count, uint32_t index_count);
void stance_entity_tables_swap(lua_State *lua, Entity *const *entities, size_t count, int list,
                               int first);

/* Hooks of the core. */
bool stance_entity_tables_keep(void *context, const Entity *entity, Payload payload);
void stance_entity_tables_forget(void *context, const Entity *entity);
double stance_entity_tables_depth(void *context, const Entity *entity);

#endif
