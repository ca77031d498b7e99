#include "runtime/scalars.h"

#include <math.h>

#include "hash.h"

static bool is_nan(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER && isnan(lua_tonumber(lua, index));
}

bool stance_scalars_are_equal(lua_State *lua, int a, int b) {
    return lua_rawequal(lua, a, b) || (is_nan(lua, a) && is_nan(lua, b));
}

bool stance_scalars_are_identical(lua_State *lua, int a, int b) {
    if (!lua_rawequal(lua, a, b)) return is_nan(lua, a) && is_nan(lua, b);
    return lua_type(lua, a) != LUA_TNUMBER ||
           (lua_isinteger(lua, a) == lua_isinteger(lua, b) &&
            !signbit(lua_tonumber(lua, a)) == !signbit(lua_tonumber(lua, b)));
}

uint64_t stance_scalars_hash(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    uint64_t hash = hash_number(HASH_START, (uint64_t)type);
    if (type == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(lua, index, &length);
        return hash_number(hash_bytes(hash, text, length), 0);
    }
    if (type == LUA_TBOOLEAN) return hash_number(hash, (uint64_t)lua_toboolean(lua, index));
    if (type != LUA_TNUMBER) return hash;
    int is_whole;
    uint64_t bits = (uint64_t)lua_tointegerx(lua, index, &is_whole);
    double number = lua_tonumber(lua, index);
    if (!is_whole && !isnan(number)) memcpy(&bits, &number, sizeof bits);
    return hash_number(hash_number(hash, (uint64_t)is_whole), bits);
}
