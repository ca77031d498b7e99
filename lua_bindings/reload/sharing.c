#include "reload/sharing.h"

#include <lauxlib.h>

#include "names/names.h"
#include "sandbox/sandbox.h"

/* In the registry: two sets of tables. The first is weak, and the second is false until a walk. */
static const char LOADED = 'l';
static const char SHARED = 's';

/* Any other owner is an entity's index. */
enum { NO_OWNER = 0, OWNER_OUTSIDE = -1, OWNER_SEVERAL = -2 };

typedef struct OwnerWalk {
    lua_State *lua;
    int shared, owners, pending; /* on the stack */
    lua_Integer pending_count;
} OwnerWalk;

static lua_Integer owner_of(const OwnerWalk *walk, int table) {
    lua_rawgetp(walk->lua, walk->owners, lua_topointer(walk->lua, table));
    lua_Integer owner = lua_tointeger(walk->lua, -1);
    lua_pop(walk->lua, 1);
    return owner;
}

static void add_to_set(lua_State *lua, int set, int index) {
    lua_pushvalue(lua, index);
    lua_pushboolean(lua, true);
    lua_rawset(lua, set);
}

/* A table changes owner at most twice, and is walked after each. */
static void claim(OwnerWalk *walk, int index, lua_Integer owner) {
    lua_State *lua = walk->lua;
    if (!lua_istable(lua, index)) return;
    lua_Integer earlier = owner_of(walk, index);
    if (earlier == owner || earlier == OWNER_SEVERAL || !stance_values_is_plain(lua, index)) return;
    if (earlier != NO_OWNER) owner = OWNER_SEVERAL;
    if (owner == OWNER_SEVERAL) add_to_set(lua, walk->shared, index);
    lua_pushinteger(lua, owner);
    lua_rawsetp(lua, walk->owners, lua_topointer(lua, index));
    lua_pushvalue(lua, index);
    lua_rawseti(lua, walk->pending, ++walk->pending_count);
}

/* Pops the table. */
static void claim_contents(OwnerWalk *walk, lua_Integer owner) {
    lua_State *lua = walk->lua;
    int table = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        claim(walk, table + 1, owner);
        claim(walk, table + 2, owner);
    }
    lua_pop(lua, 1);
}

static void claim_roots(OwnerWalk *walk) {
    lua_State *lua = walk->lua;
    const Core *core = runtime_of(lua)->core;
    for (size_t i = 0; i < core->play.roster.count; i++) {
        const Entity *entity = core->play.roster.items[i];
        if (!entity) continue;
        stance_entity_tables_push(lua, entity);
        claim_contents(walk, entity->index);
    }
    stance_values_push_world(lua);
    claim_contents(walk, OWNER_OUTSIDE);
    stance_sandbox_push_globals(lua);
    claim_contents(walk, OWNER_OUTSIDE);
    anchor_push(lua, ANCHOR_OBJECTS);
    claim_contents(walk, OWNER_OUTSIDE);
}

static void push_shared_tables(lua_State *lua) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int top = lua_gettop(lua);
    OwnerWalk walk = {.lua = lua, .shared = top + 1, .owners = top + 2, .pending = top + 3};
    stance_heap_lift_limit(&runtime_of(lua)->heap);
    for (int table = walk.shared; table <= walk.pending; table++) lua_newtable(lua);
    claim_roots(&walk);
    while (walk.pending_count) {
        lua_rawgeti(lua, walk.pending, walk.pending_count--);
        claim_contents(&walk, owner_of(&walk, -1));
    }
    lua_settop(lua, walk.shared);
    stance_heap_restore_limit(runtime_of(lua));
}

/* Pops the set. */
static bool is_in_set(lua_State *lua, int index) {
    lua_pushvalue(lua, index);
    bool is_in = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 2);
    return is_in;
}

bool stance_sharing_is_shared(lua_State *lua, int index) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &LOADED);
    if (is_in_set(lua, index) || stance_names_is_from_loading(lua, index)) return true;
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &SHARED) != LUA_TTABLE) {
        lua_pop(lua, 1);
        push_shared_tables(lua);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &SHARED);
    }
    return is_in_set(lua, index);
}

void stance_sharing_forget(lua_State *lua) {
    lua_pushboolean(lua, false);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &SHARED);
}

void stance_sharing_note_loaded(lua_State *lua, int index) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &LOADED);
    add_to_set(lua, lua_gettop(lua), index);
    lua_pop(lua, 1);
}

void stance_sharing_open(lua_State *lua) {
    stance_raw_push_weak(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &LOADED);
    stance_sharing_forget(lua);
}
