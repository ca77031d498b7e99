#include <lauxlib.h>
#include <string.h>

#include "hash.h"
#include "runtime/runtime.h"
#include "tables/raw.h"

/* An identity is packed in one integer: the machine in this many low bits, and the number above. */
enum { MACHINE_BITS = 22, MACHINE_MASK = (1 << MACHINE_BITS) - 1 };

static uint64_t address_of(lua_State *lua, int index) {
    return (uintptr_t)lua_topointer(lua, index);
}

/* Each failure at the memory limit costs a full collection, and a million entities may end in one
 * step. So back off after a failure: a growing number of these jobs fail without being tried. */
static bool try_for_entity(Runtime *runtime, void (*work)(lua_State *, void *), void *context) {
    enum { GROWTH = 32, MAX_SKIPPED = 1 << 20 };
    EntityTables *entity_tables = &runtime->entity_tables;
    if (entity_tables->to_skip) {
        entity_tables->to_skip--;
        return false;
    }
    if (stance_runtime_protect(runtime, work, context)) return true;
    if (!runtime->heap.memory->over_limit) return false;
    entity_tables->to_skip = entity_tables->backoff;
    if (entity_tables->backoff < MAX_SKIPPED)
        entity_tables->backoff = entity_tables->backoff * GROWTH + 1;
    return false;
}

/* ---- From a table to its entity ------------------------------------------------------------- */

static uint32_t *bucket_of(const EntityTables *tables, const void *self) {
    return &tables->buckets[hash_number(0, (uintptr_t)self) & (tables->bucket_count - 1)];
}

/* The link that leads to the entity of that `self`, or else the 0 that ends its bucket. */
static uint32_t *link_to(const Runtime *runtime, const void *self) {
    uint32_t *link = bucket_of(&runtime->entity_tables, self);
    while (*link) {
        Entity *entity = play_entity_at(&runtime->core->play, *link);
        if (entity->self == self) break;
        link = &entity->next_by_self;
    }
    return link;
}

static void link_entity(const EntityTables *tables, Entity *entity) {
    uint32_t *bucket = bucket_of(tables, entity->self);
    entity->next_by_self = *bucket;
    *bucket = entity->index;
}

static void unlink_all(EntityTables *tables) {
    if (tables->buckets) memset(tables->buckets, 0, tables->bucket_count * sizeof *tables->buckets);
    tables->bound_count = 0;
}

static bool reserve_buckets(Runtime *runtime, size_t count) {
    EntityTables *tables = &runtime->entity_tables;
    if (count <= tables->bucket_count) return true;
    EntityTables old = *tables;
    size_t wanted = 16;
    while (wanted < count) wanted *= 2;
    uint32_t *buckets = stance_memory_new(runtime->heap.memory, wanted, sizeof *buckets);
    if (!buckets) return false;
    tables->buckets = buckets;
    tables->bucket_count = wanted;
    for (size_t i = 0; i < old.bucket_count; i++) {
        for (uint32_t index = old.buckets[i]; index;) {
            Entity *entity = play_entity_at(&runtime->core->play, index);
            index = entity->next_by_self;
            link_entity(tables, entity);
        }
    }
    stance_memory_free(runtime->heap.memory, old.buckets, old.bucket_count, sizeof *buckets);
    return true;
}

/* ---- Looking -------------------------------------------------------------------------------- */

void stance_entity_tables_push(lua_State *lua, const Entity *entity) {
    anchor_push_item(lua, ANCHOR_ENTITY_TABLES, entity->index);
}

Entity *stance_entity_tables_entity(lua_State *lua, int index) {
    Runtime *runtime = runtime_of(lua);
    const Simulation *play = &runtime->core->play;
    const void *address = direct_topointer(lua, index);
    if (!address || !runtime->entity_tables.bound_count) return NULL;
    Entity *guess = entity_tables_guess(&runtime->entity_tables, play, address);
    if (guess) return guess;
    uint32_t found = *link_to(runtime, address);
    if (!found) return NULL;
    runtime->entity_tables.last_found = found;
    return play_entity_at(play, found);
}

static uint64_t find_spare_note(lua_State *lua, int index) {
    const Runtime *runtime = runtime_of(lua);
    uint64_t packed = 0;
    for (lua_Integer note = 1; !packed && note <= runtime->entity_tables.spare_notes; note++) {
        lua_rawgeti(runtime->anchors, ANCHOR_SPARE_NOTES, 2 * note - 1);
        lua_rawgeti(runtime->anchors, ANCHOR_SPARE_NOTES, 2 * note);
        if (address_of(runtime->anchors, -2) == address_of(lua, index)) {
            packed = (uint64_t)lua_tointeger(runtime->anchors, -1);
        }
        lua_pop(runtime->anchors, 2);
    }
    return packed;
}

Identity stance_entity_tables_identity(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) return (Identity){0};
    const Entity *entity = stance_entity_tables_entity(lua, index);
    if (entity) return (Identity){entity->number, entity->chart->name};

    lua_State *anchors = runtime_of(lua)->anchors;
    lua_pushvalue(lua, index);
    lua_xmove(lua, anchors, 1);
    lua_rawget(anchors, ANCHOR_GONE);
    uint64_t packed = (uint64_t)lua_tointeger(anchors, -1);
    lua_pop(anchors, 1);
    if (!packed) packed = find_spare_note(lua, index);
    return (Identity){packed >> MACHINE_BITS, (Symbol)(packed & MACHINE_MASK)};
}

uint64_t stance_entity_tables_number(lua_State *lua, int index) {
    return stance_entity_tables_identity(lua, index).number;
}

double stance_entity_tables_depth(void *context, const Entity *entity) {
    const Runtime *runtime = context;
    lua_State *anchors = runtime->anchors;
    double depth = 0;
    if (runtime->knows_layout) {
        const LuaValue *z = direct_field(entity->self, runtime->entity_tables.z);
        return z && value_to_number(z, &depth) ? depth : 0;
    }
    if (lua_rawgeti(anchors, ANCHOR_ENTITY_TABLES, entity->index) == LUA_TTABLE) {
        lua_pushvalue(anchors, ANCHOR_Z);
        if (lua_rawget(anchors, -2) == LUA_TNUMBER) depth = lua_tonumber(anchors, -1);
    }
    lua_settop(anchors, ANCHOR_TOP);
    return depth;
}

/* ---- Spawning ------------------------------------------------------------------------------- */

static size_t count_new_fields(lua_State *lua, int fields, int data) {
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, fields); lua_pop(lua, 2)) {
        lua_pushvalue(lua, -2);
        count += !lua_istable(lua, data) || lua_rawget(lua, data) == LUA_TNIL;
    }
    return count;
}

/* Made at its full size, so that its fields lie next to it in memory. */
static void push_new_self(lua_State *lua, const Chart *chart, int fields) {
    stance_values_push_payload(lua, chart->data);
    size_t extra = fields ? count_new_fields(lua, fields, lua_gettop(lua)) : 0;
    if (lua_istable(lua, -1)) {
        stance_values_push_table_copy(lua, -1, extra);
    } else {
        lua_createtable(lua, 0, (int)extra);
    }
    lua_remove(lua, -2);
    if (fields) stance_raw_copy_fields(lua, fields);
}

/* Pops a table, and makes it an entity's `self`. The map and the list must have room. */
static void bind_self(lua_State *lua, Entity *entity) {
    Runtime *runtime = runtime_of(lua);
    entity->self = lua_topointer(lua, -1);
    link_entity(&runtime->entity_tables, entity);
    runtime->entity_tables.bound_count++;
    anchor_set_item(lua, ANCHOR_ENTITY_TABLES, entity->index);
}

static bool reserve_index(Runtime *runtime) {
    return reserve_buckets(runtime, runtime->entity_tables.bound_count + 1);
}

/* Everything that may raise is done before calling the core. */
Result stance_entity_tables_spawn(lua_State *lua, Chart *chart, int fields, Entity *beside,
                                  Entity **entity) {
    Runtime *runtime = runtime_of(lua);
    Core *core = runtime->core;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    stance_heap_pace_spawning(runtime);
    if (fields) fields = lua_absindex(lua, fields);
    bool may_differ = fields && chart->data && runtime->find_own_fields;
    Symbol own_fields = may_differ ? runtime->find_own_fields(lua, chart, fields) : 0;
    push_new_self(lua, chart, fields);
    stance_anchors_extend(lua, ANCHOR_ENTITY_TABLES, &runtime->entity_tables.length,
                          core->play.index_count + 1);
    if (!reserve_index(runtime)) {
        stance_heap_collect_all(runtime);
        if (!reserve_index(runtime)) stance_heap_fail(lua);
    }

    Result result = stance_core_spawn(core, chart, beside, entity);
    if (result == RESULT_NO_MEMORY) {
        stance_heap_collect_all(runtime);
        result = stance_core_spawn(core, chart, beside, entity);
    }
    if (result != RESULT_OK) {
        lua_pop(lua, 1);
        return result;
    }
    lua_pushvalue(lua, -1);
    bind_self(lua, *entity);
    (*entity)->own_fields = own_fields;
    return RESULT_OK;
}

static void make_room_for_payload(lua_State *lua, void *context) {
    stance_anchors_extend(lua, ANCHOR_OBJECTS, &runtime_of(lua)->values.objects_length,
                          *(const Payload *)context);
}

bool stance_entity_tables_keep(void *context, const Entity *entity, Payload payload) {
    Runtime *runtime = context;
    if (payload > runtime->values.objects_length &&
        !try_for_entity(runtime, make_room_for_payload, &payload)) {
        return false;
    }
    lua_rawgeti(runtime->anchors, ANCHOR_ENTITY_TABLES, entity->index);
    lua_rawseti(runtime->anchors, ANCHOR_OBJECTS, payload);
    return true;
}

/* ---- Forgetting ----------------------------------------------------------------------------- */

static lua_Integer pack_identity(Identity identity) {
    Symbol machine = identity.machine <= MACHINE_MASK ? identity.machine : 0;
    return (lua_Integer)(identity.number << MACHINE_BITS | machine);
}

void stance_entity_tables_note_gone(lua_State *lua, int gone, int index, Identity identity) {
    gone = lua_absindex(lua, gone);
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, pack_identity(identity));
    lua_rawset(lua, gone);
}

typedef struct Leaver {
    uint32_t index;
    Identity identity;
} Leaver;

/* Also moves the spare notes into ANCHOR_GONE, now that there may be memory for them. */
static void note_leaver(lua_State *lua, void *context) {
    const Leaver *leaver = context;
    anchor_push(lua, ANCHOR_GONE);
    for (lua_Integer *spare = &runtime_of(lua)->entity_tables.spare_notes; *spare > 0; --*spare) {
        anchor_push_item(lua, ANCHOR_SPARE_NOTES, 2 * *spare - 1);
        anchor_push_item(lua, ANCHOR_SPARE_NOTES, 2 * *spare);
        lua_rawset(lua, -3);
        anchor_drop_item(runtime_of(lua), ANCHOR_SPARE_NOTES, 2 * *spare - 1);
    }
    anchor_push_item(lua, ANCHOR_ENTITY_TABLES, leaver->index);
    stance_entity_tables_note_gone(lua, -2, -1, leaver->identity);
}

/* If the spare notes are full too, the `self` becomes an ordinary table. */
static void note_in_spare(Runtime *runtime, Leaver leaver) {
    if (runtime->entity_tables.spare_notes == SPARE_NOTES) return;
    lua_Integer note = ++runtime->entity_tables.spare_notes;
    lua_rawgeti(runtime->anchors, ANCHOR_ENTITY_TABLES, leaver.index);
    lua_rawseti(runtime->anchors, ANCHOR_SPARE_NOTES, 2 * note - 1);
    lua_pushinteger(runtime->anchors, pack_identity(leaver.identity));
    lua_rawseti(runtime->anchors, ANCHOR_SPARE_NOTES, 2 * note);
}

static void let_go(Runtime *runtime, Leaver leaver) {
    bool has_self = lua_rawgeti(runtime->anchors, ANCHOR_ENTITY_TABLES, leaver.index) == LUA_TTABLE;
    const void *self = lua_topointer(runtime->anchors, -1);
    lua_pop(runtime->anchors, 1);
    if (!has_self) return;
    if (!try_for_entity(runtime, note_leaver, &leaver)) note_in_spare(runtime, leaver);
    uint32_t *link = link_to(runtime, self);
    if (*link) {
        *link = play_entity_at(&runtime->core->play, *link)->next_by_self;
        runtime->entity_tables.bound_count--;
    }
    anchor_drop_item(runtime, ANCHOR_ENTITY_TABLES, leaver.index);
}

void stance_entity_tables_forget(void *context, const Entity *entity) {
    let_go(context, (Leaver){entity->index, {entity->number, entity->chart->name}});
}

void stance_entity_tables_forget_all(Runtime *runtime) {
    const Simulation *play = &runtime->core->play;
    unlink_all(&runtime->entity_tables);
    for (uint32_t index = 1; index <= runtime->entity_tables.length; index++) {
        const Entity *entity = index <= play->index_count ? play_entity_at(play, index) : NULL;
        if (entity && (entity->flags & ENTITY_IN_USE)) {
            stance_entity_tables_forget(runtime, entity);
        } else {
            let_go(runtime, (Leaver){index, {.number = index}});
        }
    }
}

/* ---- Restoring ------------------------------------------------------------------------------ */

/* Lookups try living entities before ANCHOR_GONE, so they can be added there ahead of time. */
void stance_entity_tables_prepare_swap(lua_State *lua, size_t count, uint32_t index_count) {
    Runtime *runtime = runtime_of(lua);
    const Simulation *play = &runtime->core->play;
    stance_anchors_extend(lua, ANCHOR_ENTITY_TABLES, &runtime->entity_tables.length, index_count);
    if (!reserve_buckets(runtime, count + 1)) stance_heap_fail(lua);
    anchor_push(lua, ANCHOR_GONE);
    int gone = lua_gettop(lua);
    for (size_t i = 0; i < play->roster.count; i++) {
        const Entity *entity = play->roster.items[i];
        if (!entity) continue;
        stance_entity_tables_push(lua, entity);
        stance_entity_tables_note_gone(lua, gone, -1,
                                       (Identity){entity->number, entity->chart->name});
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

void stance_entity_tables_swap(lua_State *lua, Entity *const *entities, size_t count, int list,
                               int first) {
    Runtime *runtime = runtime_of(lua);
    unlink_all(&runtime->entity_tables);
    for (size_t index = 1; index <= runtime->entity_tables.length; index++) {
        anchor_drop_item(runtime, ANCHOR_ENTITY_TABLES, (lua_Integer)index);
    }
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, list, first + (lua_Integer)i);
        bind_self(lua, entities[i]);
    }
}
