#include "names/overwrite.h"

#include "names/load_graph.h"

enum { TARGET = 1, FIELDS, METATABLE, RECORD_SIZE = METATABLE };

void stance_overwrite_plan(lua_State *lua, int overwrites, int target) {
    lua_createtable(lua, RECORD_SIZE, 0);
    lua_insert(lua, -3);
    lua_rawseti(lua, -3, METATABLE);
    lua_rawseti(lua, -2, FIELDS);
    lua_pushvalue(lua, target);
    lua_rawseti(lua, -2, TARGET);
    lua_rawseti(lua, overwrites, (lua_Integer)lua_rawlen(lua, overwrites) + 1);
}

void stance_overwrite_metatable(lua_State *lua, int table) {
    int metatable = lua_gettop(lua);
    lua_pushliteral(lua, "__gc"); /* Lua keeps this string, so it takes no memory */
    lua_pushvalue(lua, -1);
    if (!lua_istable(lua, metatable) || lua_rawget(lua, metatable) == LUA_TNIL) {
        lua_settop(lua, metatable);
        lua_setmetatable(lua, table);
        return;
    }
    lua_pushvalue(lua, metatable + 1);
    lua_pushnil(lua);
    lua_rawset(lua, metatable);
    lua_pushvalue(lua, metatable);
    lua_setmetatable(lua, table);
    lua_rawset(lua, metatable);
    lua_pop(lua, 1);
}

/* Pushes a record's three values above `base`, or returns false past the last. */
static bool push_record(lua_State *lua, int overwrites, lua_Integer at, int base) {
    lua_settop(lua, base);
    if (lua_rawgeti(lua, overwrites, at) == LUA_TNIL) return false;
    for (int part = TARGET; part <= RECORD_SIZE; part++) lua_rawgeti(lua, base + 1, part);
    lua_remove(lua, base + 1);
    return true;
}

/* Only adding a key can allocate. So the new keys go in first, with the plan itself as a
 * placeholder value, which no script can hold. */
static int add_placeholders(lua_State *lua) {
    enum { PLAN = 1, KEY = PLAN + RECORD_SIZE + 1 };
    for (lua_Integer at = 1; push_record(lua, PLAN, at, PLAN); at++) {
        if (!lua_istable(lua, PLAN + TARGET)) continue;
        for (lua_pushnil(lua); lua_next(lua, PLAN + FIELDS); lua_settop(lua, KEY)) {
            lua_pushvalue(lua, KEY);
            if (lua_rawget(lua, PLAN + TARGET) != LUA_TNIL) continue;
            lua_pushvalue(lua, KEY);
            lua_pushvalue(lua, PLAN);
            lua_rawset(lua, PLAN + TARGET);
        }
    }
    return 0;
}

/* Gives every key its new value, or without `commit`, takes the placeholders out again. */
static void settle_keys(lua_State *lua, int overwrites, int base, bool commit) {
    int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, base + TARGET); lua_settop(lua, key)) {
        if (!commit && !lua_rawequal(lua, key + 1, overwrites)) continue;
        lua_pushvalue(lua, key);
        if (commit) {
            lua_pushvalue(lua, key);
            lua_rawget(lua, base + FIELDS);
        } else {
            lua_pushnil(lua);
        }
        lua_rawset(lua, base + TARGET);
    }
    if (commit) stance_overwrite_metatable(lua, base + TARGET);
}

/* Comparing the names makes no string, which could take memory. */
static void set_upvalues(lua_State *lua, int base) {
    int top = lua_gettop(lua);
    const char *name;
    for (int i = 1; (name = stance_graph_push_upvalue(lua, base + TARGET, i)) != NULL; i++) {
        bool is_found = false;
        for (lua_pushnil(lua); !is_found && lua_next(lua, base + FIELDS);) {
            is_found = strcmp(lua_tostring(lua, -2), name) == 0;
            lua_pop(lua, !is_found);
        }
        if (!is_found) lua_pushnil(lua);
        if (*name) lua_setupvalue(lua, base + TARGET, i);
        lua_settop(lua, top);
    }
}

void stance_overwrite_all(lua_State *lua, int overwrites) {
    int base = lua_gettop(lua);
    lua_pushcfunction(lua, add_placeholders);
    lua_pushvalue(lua, overwrites);
    bool has_room = lua_pcall(lua, 1, 0, 0) == LUA_OK;
    for (lua_Integer at = 1; push_record(lua, overwrites, at, base); at++) {
        if (lua_istable(lua, base + TARGET)) {
            settle_keys(lua, overwrites, base, has_room);
        } else if (has_room) {
            set_upvalues(lua, base);
        }
    }
    lua_settop(lua, base);
    if (!has_room) stance_heap_fail(lua);
}
