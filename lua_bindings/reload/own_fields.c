#include "reload/own_fields.h"

#include <lauxlib.h>

#include "names/load_graph.h"
#include "runtime/scalars.h"

/* In the registry: the table of each set, by its symbol; and the set that a spawn gives, by a hash
 * of its keys. */
static const char TABLES = 't';
static const char SPAWNED = 's';

void stance_own_fields_push(lua_State *lua, Symbol set) {
    static const char SEPARATOR[] = {TERM_OR, 0};
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &TABLES);
    if (lua_rawgeti(lua, -1, set) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        for (const char *at = set ? core_text(runtime_of(lua)->core, set) : ""; *at;) {
            size_t length = strcspn(at, SEPARATOR);
            lua_pushlstring(lua, at, length);
            lua_pushboolean(lua, true);
            lua_rawset(lua, -3);
            at += length + (at[length] != '\0');
        }
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, set);
    }
    lua_remove(lua, -2);
}

Symbol stance_own_fields_add(lua_State *lua, Symbol set) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int paths = lua_gettop(lua);
    stance_own_fields_push(lua, set);
    lua_pushvalue(lua, paths);
    stance_raw_copy_fields(lua, -2);
    stance_graph_push_sorted_keys(lua, paths);
    int sorted = lua_gettop(lua);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (lua_Integer at = 1; at <= (lua_Integer)lua_rawlen(lua, sorted); at++) {
        if (at > 1) luaL_addchar(&text, TERM_OR);
        lua_rawgeti(lua, sorted, at);
        luaL_addvalue(&text);
    }
    luaL_pushresult(&text);
    Symbol sum = stance_core_symbol(runtime_of(lua)->core, lua_tostring(lua, -1));
    if (!sum) stance_heap_fail(lua);
    lua_settop(lua, paths - 1);
    return sum;
}

/* Leaves on top the next key of `fields` whose value differs from its default. A table value always
 * differs. */
static bool next_differing(lua_State *lua, int fields, int data) {
    while (lua_next(lua, fields)) {
        lua_pushvalue(lua, -2);
        bool differs = lua_rawget(lua, data) != LUA_TNIL && !stance_scalars_are_equal(lua, -1, -2);
        lua_pop(lua, 2);
        if (differs && lua_type(lua, -1) <= LUA_TSTRING) return true;
    }
    return false;
}

static Symbol make_spawned_set(lua_State *lua, int fields, int data) {
    lua_newtable(lua);
    for (lua_pushnil(lua); next_differing(lua, fields, data);) {
        if (!stance_name_push_step(lua, lua_gettop(lua))) continue;
        lua_pushboolean(lua, true);
        lua_rawset(lua, -4);
    }
    return stance_own_fields_add(lua, 0);
}

static Symbol find_own_fields(lua_State *lua, const Chart *chart, int fields) {
    int data = lua_gettop(lua) + 1;
    uint64_t keys = 0;
    stance_values_push_payload(lua, chart->data);
    for (lua_pushnil(lua); next_differing(lua, fields, data);) keys += stance_scalars_hash(lua, -1);
    Symbol set = 0;
    if (keys) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &SPAWNED);
        lua_rawgeti(lua, data + 1, (lua_Integer)keys);
        set = (Symbol)lua_tointeger(lua, -1);
    }
    if (keys && !set) {
        set = make_spawned_set(lua, fields, data);
        lua_pushinteger(lua, set);
        lua_rawseti(lua, data + 1, (lua_Integer)keys);
    }
    lua_settop(lua, data - 1);
    return set;
}

void stance_own_fields_open(lua_State *lua) {
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &TABLES);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &SPAWNED);
    runtime_of(lua)->find_own_fields = find_own_fields;
}
