/* Deep copies. Tables are queued in a list, so depth uses no stack. */
#include <lauxlib.h>
#include <limits.h>

#include "runtime/read_only.h"
#include "runtime/runtime.h"
#include "tables/raw.h"

typedef struct Copy {
    int source, result;
    /* The stack index of a table that maps each source table to its copy, and also lists those
     * tables in order from 1. It is nil until the first inner table, as most `data` has none. */
    int met;
    lua_Integer met_count;
} Copy;

static bool is_registered(lua_State *lua, int index) {
    anchor_push(lua, ANCHOR_REGISTERED_NAMES);
    lua_pushvalue(lua, index);
    bool found = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 2);
    return found;
}

bool stance_values_is_plain(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) return false;
    index = lua_absindex(lua, index);
    return lua_topointer(lua, index) != lua_topointer(runtime_of(lua)->anchors, ANCHOR_WORLD) &&
           !stance_entity_tables_number(lua, index) && !is_registered(lua, index);
}

/* An empty table of the same metatable, with room for as many fields and `extra` more. */
static void push_blank(lua_State *lua, int source, size_t extra) {
    size_t count = stance_raw_count_keys(lua, source) + extra;
    runtime_spend(lua, count + 1);
    if (count > INT_MAX) count = INT_MAX;
    size_t listed = lua_rawlen(lua, source);
    if (listed > count) listed = 0;
    lua_createtable(lua, (int)listed, (int)(count - listed));
    if (lua_getmetatable(lua, source)) stance_raw_set_metatable(lua, -2);
}

/* Swaps the table on top for its copy, which may have yet to be filled. */
static void swap_for_copy(lua_State *lua, Copy *copy) {
    int table = lua_gettop(lua);
    stance_read_only_unwrap(lua, table);
    if (lua_isnil(lua, copy->met)) {
        lua_newtable(lua);
        lua_pushvalue(lua, copy->source);
        lua_pushvalue(lua, copy->result);
        lua_rawset(lua, -3);
        lua_replace(lua, copy->met);
    }
    lua_pushvalue(lua, table);
    if (lua_rawget(lua, copy->met) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_blank(lua, table, 0);
        lua_pushvalue(lua, table);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, copy->met);
        lua_pushvalue(lua, table);
        lua_rawseti(lua, copy->met, ++copy->met_count);
    }
    lua_replace(lua, table);
}

static void fill(lua_State *lua, Copy *copy, int source, int result) {
    for (lua_pushnil(lua); lua_next(lua, source);) {
        if (stance_values_is_plain(lua, -1)) swap_for_copy(lua, copy);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, result);
    }
}

void stance_values_push_table_copy(lua_State *lua, int index, size_t extra) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (stance_read_only_is(lua, index)) {
        stance_read_only_push_copy(lua, index);
        return;
    }
    int top = lua_gettop(lua);
    Copy copy = {.source = lua_absindex(lua, index), .result = top + 1, .met = top + 2};
    push_blank(lua, copy.source, extra);
    lua_pushnil(lua);
    fill(lua, &copy, copy.source, copy.result);
    for (lua_Integer next = 1; next <= copy.met_count; next++) {
        lua_rawgeti(lua, copy.met, next);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, copy.met);
        fill(lua, &copy, copy.met + 1, copy.met + 2);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
}

void stance_values_push_copy(lua_State *lua, int index) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (stance_values_is_plain(lua, index)) {
        stance_values_push_table_copy(lua, index, 0);
    } else {
        lua_pushvalue(lua, index);
    }
}
