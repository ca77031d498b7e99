#include "player/storage_bindings.h"

#include <lauxlib.h>

#include "stance_lua.h"
#include "stance_tools.h"

static const char registry_key;

/* Which file it comes from is known only once conf.lua has loaded. */
static int refuse(lua_State *lua) {
    return luaL_error(lua, "`storage` is not there yet while a file loads; use it in a callback");
}

static int define_storage(lua_State *lua) {
    static const luaL_Reg refusals[] = {{"__index", refuse},
                                        {"__newindex", refuse},
                                        {"__pairs", refuse},
                                        {"__len", refuse},
                                        {NULL, NULL}};
    lua_newtable(lua);
    luaL_newlib(lua, refusals);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &registry_key);
    stance_lua_define(lua, "storage");
    return 0;
}

/* Calls `function` with the `count` values on top, and drops them. */
static bool call_protected(lua_State *lua, lua_CFunction function, int count) {
    lua_pushcfunction(lua, function);
    lua_insert(lua, -1 - count);
    if (lua_pcall(lua, count, 0, 0) == LUA_OK) return true;
    lua_pop(lua, 1);
    return false;
}

bool storage_bindings_open(stance_host *host) {
    return call_protected(stance_lua(host), define_storage, 0);
}

bool storage_bindings_get(stance_host *host, const void **bytes, size_t *size) {
    lua_State *lua = stance_lua(host);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &registry_key);
    stance_status status = stance_tools_encode(host, lua, -1, "storage", bytes, size);
    lua_pop(lua, 1);
    return status == STANCE_OK;
}

/* Makes `storage` hold what its argument holds. */
static int refill(lua_State *lua) {
    enum { FRESH = 1, STORAGE };
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &registry_key);
    lua_pushnil(lua);
    lua_setmetatable(lua, STORAGE);
    for (lua_pushnil(lua); lua_next(lua, STORAGE);) {
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
        lua_rawset(lua, STORAGE);
    }
    if (!lua_istable(lua, FRESH)) return 0;
    for (lua_pushnil(lua); lua_next(lua, FRESH);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, STORAGE);
    }
    return 0;
}

bool storage_bindings_set(stance_host *host, const void *bytes, size_t size) {
    lua_State *lua = stance_lua(host);
    if (size == 0) {
        lua_pushnil(lua);
    } else if (stance_tools_decode(host, lua, bytes, size) != STANCE_OK) {
        return false;
    }
    return call_protected(lua, refill, 1);
}
