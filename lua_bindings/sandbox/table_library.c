/* The table functions. Lua's own versions loop in C for as long as a script asks, where no hook can
 * stop them, and its sort is not stable. */
#include <lauxlib.h>
#include <limits.h>

#include "runtime/runtime.h"
#include "sandbox/sandbox.h"

/* Also accepts a userdata that the game has made to act as a list. */
static void check_list(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TUSERDATA) luaL_checktype(lua, index, LUA_TTABLE);
}

static lua_Integer check_length(lua_State *lua) {
    check_list(lua, 1);
    return luaL_len(lua, 1);
}

static lua_Integer offset(lua_Integer index, lua_Unsigned by) {
    return (lua_Integer)((lua_Unsigned)index + by);
}

/* How many indexes there are from `first` to `last`. No real list has more than fit in memory. */
static size_t check_span(lua_State *lua, const char *function, lua_Integer first,
                         lua_Integer last) {
    enum { BYTES_PER_ITEM = 16 };
    if (last < first) return 0;
    lua_Unsigned gaps = (lua_Unsigned)last - (lua_Unsigned)first;
    if (gaps >= runtime_of(lua)->heap.memory->limit / BYTES_PER_ITEM || gaps >= INT_MAX) {
        luaL_error(lua, "table.%s: too many items (%I to %I) for the memory limit", function,
                   (LUAI_UACINT)first, (LUAI_UACINT)last);
    }
    return (size_t)gaps + 1;
}

/* Copies items from the list at index 1, in the direction that never overwrites an item before it
 * is read. */
static void move_items(lua_State *lua, lua_Integer from, size_t count, int list, lua_Integer to) {
    bool backwards = to > from && (lua_Unsigned)to - (lua_Unsigned)from < count;
    for (size_t moved = 0; moved < count; moved++) {
        size_t item = backwards ? count - 1 - moved : moved;
        lua_geti(lua, 1, offset(from, item));
        lua_seti(lua, list, offset(to, item));
        runtime_spend(lua, 1);
    }
}

static int table_insert(lua_State *lua) {
    lua_Integer length = check_length(lua);
    lua_Integer position = offset(length, 1);
    if (lua_gettop(lua) == 3) {
        position = luaL_checkinteger(lua, 2);
        luaL_argcheck(lua, position >= 1 && position - 1 <= length, 2, "position out of bounds");
        move_items(lua, position, check_span(lua, "insert", position, length), 1,
                   offset(position, 1));
    } else if (lua_gettop(lua) != 2) {
        return luaL_error(lua, "wrong number of arguments to 'insert'");
    }
    lua_seti(lua, 1, position);
    return 0;
}

static int table_remove(lua_State *lua) {
    lua_Integer length = check_length(lua);
    lua_Integer position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (position >= 1 && position - 1 <= length), 2,
                  "position out of bounds");
    lua_geti(lua, 1, position);
    if (position < length) {
        move_items(lua, position + 1, check_span(lua, "remove", position + 1, length), 1, position);
        position = length;
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, position);
    return 1;
}

static int table_move(lua_State *lua) {
    int destination = lua_isnoneornil(lua, 5) ? 1 : 5;
    check_list(lua, 1);
    check_list(lua, destination);
    lua_Integer from = luaL_checkinteger(lua, 2);
    size_t count = check_span(lua, "move", from, luaL_checkinteger(lua, 3));
    lua_Integer to = luaL_checkinteger(lua, 4);
    luaL_argcheck(lua, count == 0 || offset(to, count - 1) >= to, 4, "destination wrap around");
    move_items(lua, from, count, destination, to);
    lua_pushvalue(lua, destination);
    return 1;
}

static int table_concat(lua_State *lua) {
    lua_Integer length = check_length(lua);
    size_t separator_length = 0;
    const char *separator = luaL_optlstring(lua, 2, "", &separator_length);
    lua_Integer first = luaL_optinteger(lua, 3, 1);
    size_t count = check_span(lua, "concat", first, luaL_optinteger(lua, 4, length));
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (size_t item = 0; item < count; item++) {
        if (item > 0) luaL_addlstring(&text, separator, separator_length);
        lua_geti(lua, 1, offset(first, item));
        if (!lua_isstring(lua, -1)) {
            return luaL_error(lua, "table.concat: item %I must be a string or a number, but is %s",
                              (LUAI_UACINT)offset(first, item), luaL_typename(lua, -1));
        }
        size_t needed = luaL_bufflen(&text) + lua_rawlen(lua, -1) + separator_length;
        if (needed > text.size) stance_heap_make_room(runtime_of(lua), 2 * needed);
        luaL_addvalue(&text);
        runtime_spend(lua, 1);
    }
    luaL_pushresult(&text);
    return 1;
}

static int table_unpack(lua_State *lua) {
    check_list(lua, 1);
    lua_Integer first = luaL_optinteger(lua, 2, 1);
    lua_Integer last = lua_isnoneornil(lua, 3) ? luaL_len(lua, 1) : luaL_checkinteger(lua, 3);
    size_t count = check_span(lua, "unpack", first, last);
    if (count > LUAI_MAXSTACK || !lua_checkstack(lua, (int)count + LUA_MINSTACK)) {
        return luaL_error(lua, "table.unpack: too many results");
    }
    for (size_t item = 0; item < count; item++) {
        lua_geti(lua, 1, offset(first, item));
        runtime_spend(lua, 1);
    }
    return (int)count;
}

enum { SORTED_LIST = 1, SORT_COMPARATOR, SORT_ITEMS };

static bool item_precedes(lua_State *lua, const void *context, uint32_t left, uint32_t right) {
    bool has_comparator = *(const bool *)context;
    if (has_comparator) lua_pushvalue(lua, SORT_COMPARATOR);
    lua_rawgeti(lua, SORT_ITEMS, (lua_Integer)left + 1);
    lua_rawgeti(lua, SORT_ITEMS, (lua_Integer)right + 1);
    if (has_comparator) lua_call(lua, 2, 1);
    bool precedes = has_comparator ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_pop(lua, has_comparator ? 1 : 2);
    return precedes;
}

/* It sorts a copy, so a comparator that fails or changes the list cannot lose an item. */
static int table_sort(lua_State *lua) {
    size_t count = check_span(lua, "sort", 1, check_length(lua));
    bool has_comparator = !lua_isnoneornil(lua, SORT_COMPARATOR);
    if (has_comparator) luaL_checktype(lua, SORT_COMPARATOR, LUA_TFUNCTION);
    if (count < 2) return 0;
    lua_settop(lua, SORT_COMPARATOR);
    lua_createtable(lua, (int)count, 0);
    move_items(lua, 1, count, SORT_ITEMS, 1);
    uint32_t *room = lua_newuserdatauv(lua, 2 * count * sizeof *room, 0);
    const uint32_t *order = stance_order_sort(lua, room, count, item_precedes, &has_comparator);
    for (size_t item = 0; item < count; item++) {
        lua_rawgeti(lua, SORT_ITEMS, (lua_Integer)order[item] + 1);
        lua_seti(lua, SORTED_LIST, (lua_Integer)item + 1);
        runtime_spend(lua, 1);
    }
    return 0;
}

void stance_table_library_open(lua_State *lua) {
    const luaL_Reg functions[] = {{"concat", table_concat},
                                  {"insert", table_insert},
                                  {"move", table_move},
                                  {"remove", table_remove},
                                  {"sort", table_sort},
                                  {"unpack", table_unpack},
                                  {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}
