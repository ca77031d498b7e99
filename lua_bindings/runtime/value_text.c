#include "runtime/value_text.h"

#include <lauxlib.h>
#include <math.h>

#include "runtime/runtime.h"

static const char *push_name(lua_State *lua, int index) {
    Identity identity = stance_entity_tables_identity(lua, index);
    if (identity.number) {
        const char *machine = core_text(runtime_of(lua)->core, identity.machine);
        return lua_pushfstring(lua, "%s#%I", identity.machine ? machine : "entity",
                               (LUAI_UACINT)identity.number);
    }
    int type = luaL_getmetafield(lua, index, "__name");
    if (type == LUA_TSTRING) return lua_tostring(lua, -1);
    if (type != LUA_TNIL) lua_pop(lua, 1);
    return lua_pushstring(lua, luaL_typename(lua, index));
}

const char *stance_value_text_push(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        /* The sign of a NaN, which printf shows, differs between processors. */
        if (isnan(lua_tonumber(lua, index))) return lua_pushliteral(lua, "nan");
        return luaL_tolstring(lua, index, NULL);
    case LUA_TNIL:
    case LUA_TBOOLEAN:
    case LUA_TSTRING: return luaL_tolstring(lua, index, NULL);
    default: break;
    }
    if (!luaL_callmeta(lua, index, "__tostring")) return push_name(lua, index);
    if (!lua_isstring(lua, -1)) luaL_error(lua, "'__tostring' must return a string");
    return lua_tostring(lua, -1);
}
