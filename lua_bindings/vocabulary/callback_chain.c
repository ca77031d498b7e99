#include "vocabulary/callback_chain.h"

#include <lauxlib.h>

/* Lua allows 255. A longer chain is a closure of closures. */
enum { MAX_UPVALUES = 250 };

void stance_callback_chain_add(lua_State *lua, int chain, int function) {
    if (lua_isnil(lua, function)) return;
    if (lua_isnil(lua, chain)) {
        lua_newtable(lua);
        lua_replace(lua, chain);
    }
    lua_pushvalue(lua, function);
    lua_rawseti(lua, chain, (lua_Integer)lua_rawlen(lua, chain) + 1);
}

static int call_each(lua_State *lua) {
    int argument_count = lua_gettop(lua);
    for (int upvalue = 1; !lua_isnone(lua, lua_upvalueindex(upvalue)); upvalue++) {
        lua_pushvalue(lua, lua_upvalueindex(upvalue));
        for (int i = 1; i <= argument_count; i++) lua_pushvalue(lua, i);
        lua_call(lua, argument_count, 0);
    }
    return 0;
}

static void push_part(lua_State *lua, int chain, lua_Integer first, lua_Integer count, int step) {
    if (count == 1) {
        lua_rawgeti(lua, chain, first);
        return;
    }
    luaL_checkstack(lua, MAX_UPVALUES, NULL);
    lua_Integer share = (count + MAX_UPVALUES - 1) / MAX_UPVALUES;
    int upvalues = 0;
    for (lua_Integer done = 0; done < count; done += share, upvalues++) {
        push_part(lua, chain, first + done * step, count - done < share ? count - done : share,
                  step);
    }
    lua_pushcclosure(lua, call_each, upvalues);
}

void stance_callback_chain_push(lua_State *lua, int chain, bool reversed) {
    lua_Integer count = (lua_Integer)lua_rawlen(lua, chain);
    push_part(lua, chain, reversed ? count : 1, count, reversed ? -1 : 1);
}
