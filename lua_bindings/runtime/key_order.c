#include <lauxlib.h>
#include <limits.h>
#include <string.h>

#include "runtime/read_only.h"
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

typedef enum Rank {
    RANK_NUMBER,
    RANK_STRING,
    RANK_BOOLEAN,
    RANK_ENTITY,
    RANK_NAMED,
    RANK_OTHER
} Rank;

typedef struct Key {
    Rank rank;
    bool is_float;
    union {
        double number;
        const char *text;
    } as;
    int64_t whole; /* an integer, a text's length, a boolean, an entity's number or an address */
} Key;

static Key text_key(lua_State *lua, int index, Rank rank) {
    size_t length = 0;
    const char *text = lua_tolstring(lua, index, &length);
    return (Key){.rank = rank, .as.text = text, .whole = (int64_t)length};
}

static Key object_key(lua_State *lua, int index) {
    const Runtime *runtime = runtime_of(lua);
    uint64_t number = stance_entity_tables_number(lua, index);
    if (number) return (Key){.rank = RANK_ENTITY, .whole = (int64_t)number};
    if (!runtime->push_name || !runtime->push_name(lua, lua_absindex(lua, index))) {
        return (Key){.rank = RANK_OTHER, .whole = (intptr_t)lua_topointer(lua, index)};
    }
    Key key = text_key(lua, -1, RANK_NAMED);
    lua_pop(lua, 1);
    return key;
}

static Key key_at(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return (Key){.rank = RANK_NUMBER,
                     .is_float = !lua_isinteger(lua, index),
                     .as.number = lua_tonumber(lua, index),
                     .whole = lua_tointeger(lua, index)};
    case LUA_TSTRING: return text_key(lua, index, RANK_STRING);
    case LUA_TBOOLEAN: return (Key){.rank = RANK_BOOLEAN, .whole = lua_toboolean(lua, index)};
    default: return object_key(lua, index);
    }
}

static bool key_precedes(const Key *first, const Key *second) {
    if (first->rank != second->rank) return first->rank < second->rank;
    if (first->rank == RANK_STRING || first->rank == RANK_NAMED) {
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

static bool item_precedes(lua_State *lua, const void *keys, uint32_t left, uint32_t right) {
    (void)lua;
    return key_precedes((const Key *)keys + left, (const Key *)keys + right);
}

bool stance_order_push_key_after(lua_State *lua, int table, int previous) {
    bool has_floor = !lua_isnil(lua, previous), has_least = false;
    Key floor = has_floor ? key_at(lua, previous) : (Key){0}, least = {0};
    size_t count = 0;
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, table); count++, lua_pop(lua, 1)) {
        Key key = key_at(lua, -2);
        if (has_floor && !key_precedes(&floor, &key)) continue;
        if (has_least && !key_precedes(&key, &least)) continue;
        has_least = true;
        least = key;
        lua_copy(lua, -2, -3);
    }
    runtime_spend(lua, count);
    return has_least;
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

void stance_order_push_counted_keys(lua_State *lua, int table, size_t most) {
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
    rearrange(lua, stance_order_sort(lua, room, count, item_precedes, keys), count);
    if (most > FEW) lua_remove(lua, -2);
}

void stance_order_push_keys(lua_State *lua, int index) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_pushvalue(lua, index);
    int table = lua_gettop(lua);
    stance_read_only_unwrap(lua, table);
    size_t count = stance_raw_count_keys(lua, table);
    runtime_spend(lua, count);
    stance_order_push_counted_keys(lua, table, count);
    lua_remove(lua, table);
}
