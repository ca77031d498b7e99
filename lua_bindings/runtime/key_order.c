#include <lauxlib.h>
#include <limits.h>
#include <string.h>

#include "runtime/runtime.h"

/* ---- A merge sort --------------------------------------------------------------------------- */

typedef struct Sort {
    lua_State *lua;
    ComesFirst precedes;
    const void *context;
} Sort;

static void merge(const Sort *sort, const uint32_t *from, uint32_t *to, size_t middle, size_t end) {
    size_t left = 0;
    size_t right = middle;
    while (left < middle && right < end) {
        bool overtakes = sort->precedes(sort->lua, sort->context, from[right], from[left]);
        *to++ = overtakes ? from[right++] : from[left++];
        runtime_spend(sort->lua, 1);
    }
    while (left < middle) *to++ = from[left++];
    while (right < end) *to++ = from[right++];
}

uint32_t *stance_order_sort(lua_State *lua, uint32_t *room, size_t count, ComesFirst precedes,
                            const void *context) {
    const Sort sort = {lua, precedes, context};
    uint32_t *from = room;
    uint32_t *to = room + count;
    for (size_t item = 0; item < count; item++) from[item] = (uint32_t)item;
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start < count; start += 2 * run) {
            size_t rest = count - start;
            merge(&sort, from + start, to + start, run < rest ? run : rest,
                  2 * run < rest ? 2 * run : rest);
        }
        uint32_t *merged = to;
        to = from;
        from = merged;
    }
    return from;
}

/* ---- Keys ----------------------------------------------------------------------------------- */

typedef enum Rank { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_ENTITY, RANK_OTHER } Rank;

typedef struct Key {
    Rank rank;
    bool is_float;
    union {
        double number;
        const char *text;
    } as;
    int64_t whole; /* an integer, a string's length, a boolean or an entity's number */
} Key;

static Key key_at(lua_State *lua, int index) {
    Key key = {.rank = RANK_OTHER};
    size_t length = 0;
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        key.rank = RANK_NUMBER;
        key.is_float = !lua_isinteger(lua, index);
        key.as.number = lua_tonumber(lua, index);
        key.whole = lua_tointeger(lua, index);
        break;
    case LUA_TSTRING:
        key.rank = RANK_STRING;
        key.as.text = lua_tolstring(lua, index, &length);
        key.whole = (int64_t)length;
        break;
    case LUA_TBOOLEAN:
        key.rank = RANK_BOOLEAN;
        key.whole = lua_toboolean(lua, index);
        break;
    default:
        key.whole = (int64_t)stance_entity_tables_number(lua, index);
        if (key.whole) key.rank = RANK_ENTITY;
    }
    return key;
}

static bool key_precedes(lua_State *lua, const void *context, uint32_t left, uint32_t right) {
    (void)lua;
    const Key *first = (const Key *)context + left;
    const Key *second = (const Key *)context + right;
    if (first->rank != second->rank) return first->rank < second->rank;
    if (first->rank == RANK_STRING) {
        int64_t shared = first->whole < second->whole ? first->whole : second->whole;
        int difference = memcmp(first->as.text, second->as.text, (size_t)shared);
        if (difference) return difference < 0;
    } else if (first->rank == RANK_NUMBER) {
        if (first->as.number != second->as.number) return first->as.number < second->as.number;
        /* Only integers that round up to 2^63 can tie with a float key. */
        if (first->is_float != second->is_float) return second->is_float;
    }
    return first->whole < second->whole;
}

/* Also tells whether the keys are just those from 1 up. */
static size_t count_keys(lua_State *lua, int table, bool *is_list) {
    size_t count = 0;
    lua_Integer largest = 0;
    *is_list = true;
    for (lua_pushnil(lua); lua_next(lua, table); count++) {
        lua_pop(lua, 1);
        if (!*is_list) continue;
        lua_Integer key = lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0;
        *is_list = key > 0;
        if (key > largest) largest = key;
    }
    runtime_spend(lua, count);
    *is_list = *is_list && (lua_Unsigned)largest == count;
    return count;
}

/* Moves the items of the list on top into `order`, cycle by cycle. */
static void rearrange(lua_State *lua, uint32_t *order, size_t count) {
    int list = lua_gettop(lua);
    for (uint32_t start = 0; start < count; start++) {
        if (order[start] == start) continue;
        lua_rawgeti(lua, list, (lua_Integer)start + 1);
        uint32_t place = start;
        while (order[place] != start) {
            uint32_t source = order[place];
            lua_rawgeti(lua, list, (lua_Integer)source + 1);
            lua_rawseti(lua, list, (lua_Integer)place + 1);
            order[place] = place;
            place = source;
        }
        lua_rawseti(lua, list, (lua_Integer)place + 1);
        order[place] = place;
    }
}

static void push_sorted_keys(lua_State *lua, int table, size_t most) {
    enum { FEW = 32 };
    Key few_keys[FEW];
    uint32_t few_numbers[2 * FEW];
    Key *keys = few_keys;
    uint32_t *room = few_numbers;
    if (most > INT_MAX) luaL_error(lua, "pairs: too many keys");
    if (most > FEW) {
        keys = lua_newuserdatauv(lua, most * (sizeof *keys + 2 * sizeof *room), 0);
        room = (uint32_t *)(keys + most);
    }
    lua_createtable(lua, (int)most, 0);
    size_t count = 0; /* a weak table may have lost keys since they were counted */
    for (lua_pushnil(lua); lua_next(lua, table) && count < most;) {
        keys[count++] = key_at(lua, -2);
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, -3, (lua_Integer)count);
    }
    rearrange(lua, stance_order_sort(lua, room, count, key_precedes, keys), count);
    if (most > FEW) lua_remove(lua, -2);
}

void stance_order_push_keys(lua_State *lua, int index) {
    bool is_list = false;
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    push_sorted_keys(lua, index, count_keys(lua, index, &is_list));
}

/* ---- pairs ---------------------------------------------------------------------------------- */

/* Both iterators pass over a field that has been cleared since the loop began. */

/* Its upvalue is the list's length. */
static int next_in_list(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer length = lua_tointeger(lua, lua_upvalueindex(1));
    lua_Integer index = lua_tointeger(lua, 2);
    while (index >= 0 && index < length) {
        lua_pushinteger(lua, ++index);
        if (lua_rawgeti(lua, 1, index) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return 1;
}

/* Its upvalues are the keys, and how many of them have been visited. */
static int next_by_keys(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer visited = lua_isnoneornil(lua, 2) ? 0 : lua_tointeger(lua, lua_upvalueindex(2));
    while (lua_rawgeti(lua, lua_upvalueindex(1), ++visited) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 1) != LUA_TNIL) {
            lua_pushinteger(lua, visited);
            lua_replace(lua, lua_upvalueindex(2));
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

int stance_order_pairs(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    bool is_list = false;
    size_t count = count_keys(lua, 1, &is_list);
    if (is_list) {
        lua_pushinteger(lua, (lua_Integer)count);
        lua_pushcclosure(lua, next_in_list, 1);
    } else {
        push_sorted_keys(lua, 1, count);
        lua_pushinteger(lua, 0);
        lua_pushcclosure(lua, next_by_keys, 2);
    }
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}
