#include "storage/storage_merge.h"

#include <lauxlib.h>

#include "save/plain_data.h"
#include "stance_lua.h"

/* The stack's first values. The last two are the tables met so far, since data may have cycles. */
enum { BASE = 1, OURS, THEIRS, MERGED_TABLES, COMPARED_TABLES };

/* Deeper than this, a table counts as changed, and our version is kept without merging. */
enum { MAX_DEPTH = 100, STACK_PER_LEVEL = 8 };

/* Sets `seen[key]` to `value`, and returns whether it already had that value. */
static bool mark(lua_State *lua, int seen, int key, int value) {
    lua_pushvalue(lua, key);
    lua_rawget(lua, seen);
    bool was_marked = lua_rawequal(lua, -1, value);
    lua_pop(lua, 1);
    lua_pushvalue(lua, key);
    lua_pushvalue(lua, value);
    lua_rawset(lua, seen);
    return was_marked;
}

/* Pushes `table[key]`, or nil if `table` is not a table, and returns its index. */
static int push_field(lua_State *lua, int table, int key) {
    lua_pushvalue(lua, key);
    if (lua_istable(lua, table)) {
        lua_rawget(lua, table);
    } else {
        lua_pop(lua, 1);
        lua_pushnil(lua);
    }
    return lua_gettop(lua);
}

static size_t count_fields(lua_State *lua, int table) {
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) count++;
    return count;
}

static bool are_equal_within(lua_State *lua, int a, int b, int depth) {
    if (lua_isinteger(lua, a) != lua_isinteger(lua, b)) return false;
    if (!lua_istable(lua, a) || !lua_istable(lua, b)) return lua_rawequal(lua, a, b);
    if (mark(lua, COMPARED_TABLES, a, b)) return true;
    luaL_checkstack(lua, STACK_PER_LEVEL, NULL);
    int top = lua_gettop(lua);
    bool equal = depth < MAX_DEPTH && count_fields(lua, a) == count_fields(lua, b);
    for (lua_pushnil(lua); equal && lua_next(lua, a); lua_settop(lua, top + 1))
        equal = are_equal_within(lua, top + 2, push_field(lua, b, top + 1), depth + 1);
    lua_settop(lua, top);
    return equal;
}

static bool are_equal(lua_State *lua, int a, int b) {
    bool equal = are_equal_within(lua, a, b, 0);
    if (!equal && lua_istable(lua, a)) { /* tables assumed equal so far may differ */
        lua_newtable(lua);
        lua_replace(lua, COMPARED_TABLES);
    }
    return equal;
}

static bool has_table_as_key(lua_State *lua, int table) {
    bool found = false;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) found |= lua_istable(lua, -2);
    return found;
}

/* Keys that are tables cannot be matched between files. And the items of a list that was made
 * shorter have moved, so taking some from each side would mix them up or leave a gap. */
static bool can_merge(lua_State *lua, int base, int ours, int theirs) {
    if (!lua_istable(lua, ours) || !lua_istable(lua, theirs)) return false;
    if (has_table_as_key(lua, ours) || has_table_as_key(lua, theirs)) return false;
    if (!lua_istable(lua, base)) return true;
    lua_Unsigned length = lua_rawlen(lua, base);
    bool is_list = length == count_fields(lua, base);
    return !is_list || (count_fields(lua, ours) >= length && count_fields(lua, theirs) >= length);
}

static void merge_tables(lua_State *lua, int base, int ours, int theirs, int depth);

static void merge_field(lua_State *lua, int base, int ours, int theirs, int key, int depth) {
    int was = push_field(lua, base, key), mine = push_field(lua, ours, key);
    int other = push_field(lua, theirs, key);
    if (depth < MAX_DEPTH && can_merge(lua, was, mine, other)) {
        merge_tables(lua, was, mine, other, depth + 1);
    } else if (are_equal(lua, was, mine)) {
        lua_pushvalue(lua, key);
        lua_pushvalue(lua, other);
        lua_rawset(lua, ours);
    }
}

/* Applies the changes of `theirs` to `ours`. */
static void merge_tables(lua_State *lua, int base, int ours, int theirs, int depth) {
    luaL_checkstack(lua, 2 * STACK_PER_LEVEL, NULL);
    if (mark(lua, MERGED_TABLES, ours, ours)) return;
    int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, theirs); lua_settop(lua, key))
        merge_field(lua, base, ours, theirs, key, depth);
    if (!lua_istable(lua, base)) return;
    for (lua_pushnil(lua); lua_next(lua, base); lua_settop(lua, key))
        if (lua_isnil(lua, push_field(lua, theirs, key)))
            merge_field(lua, base, ours, theirs, key, depth);
}

static int merge_roots(lua_State *lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    if (lua_istable(lua, OURS) && lua_istable(lua, THEIRS) && !has_table_as_key(lua, OURS))
        merge_tables(lua, BASE, OURS, THEIRS, 0);
    lua_settop(lua, OURS);
    return 1;
}

static bool push_file(stance_host *host, const Buffer *file) {
    return stance_plain_data_decode(host, stance_lua(host), file->bytes, file->size) == STANCE_OK;
}

bool storage_merge(stance_host *host, const Buffer *base, const Buffer *ours, Buffer *theirs) {
    lua_State *lua = stance_lua(host);
    int top = lua_gettop(lua);
    const void *bytes = NULL;
    size_t size = 0;
    lua_pushcfunction(lua, merge_roots);
    bool merged = push_file(host, base) && push_file(host, ours) && push_file(host, theirs) &&
                  lua_pcall(lua, THEIRS, 1, 0) == LUA_OK &&
                  stance_plain_data_encode(host, lua, -1, "storage", &bytes, &size) == STANCE_OK;
    lua_settop(lua, top);
    if (!merged) return false;
    theirs->size = 0;
    buffer_add(theirs, bytes, size);
    return true;
}
