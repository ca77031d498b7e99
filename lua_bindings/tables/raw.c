#include "tables/raw.h"

#include <lauxlib.h>

static void push_with_mode(lua_State *lua, const char *mode) {
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    lua_pushstring(lua, mode);
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
}

void stance_raw_push_weak(lua_State *lua) {
    push_with_mode(lua, "k");
}

void stance_raw_push_cache(lua_State *lua) {
    push_with_mode(lua, "v");
}

void stance_raw_copy_fields(lua_State *lua, int from) {
    from = lua_absindex(lua, from);
    for (lua_pushnil(lua); lua_next(lua, from); lua_rawset(lua, -4)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
}

size_t stance_raw_count_keys(lua_State *lua, int table) {
    size_t count = 0;
    table = lua_absindex(lua, table);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) count++;
    return count;
}

void stance_raw_set_metatable(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_istable(lua, -1)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, -2) != LUA_TNIL) {
            luaL_error(lua, "setmetatable: scripts cannot use __gc; clean up in a state's exit");
        }
        lua_pop(lua, 1);
    }
    lua_setmetatable(lua, index);
}
