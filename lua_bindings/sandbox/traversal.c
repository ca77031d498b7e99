/* A sorted set of keys is stored as a table of successors, which maps each key to the next. That
 * table is its own sentinel, before the first key and after the last. It and the first key are
 * the upvalues of an iterator, which all tables with those keys share: ANCHOR_KEY_ORDERS caches it
 * by a hash of the keys, until it is collected. It keeps its keys alive, so their addresses can
 * identify them. */
#include "sandbox/traversal.h"

#include <lauxlib.h>

#include "hash.h"
#include "runtime/read_only.h"
#include "runtime/runtime.h"

enum { TABLE = 1, KEY };            /* the arguments of every function here */
enum { SUCCESSORS = 1, FIRST_KEY }; /* an iterator's upvalues */

/* ---- Sets of keys --------------------------------------------------------------------------- */

typedef struct KeySet {
    size_t count;
    uint64_t hash;
    size_t whole_count;   /* of positive integers */
    lua_Unsigned largest; /* of those */
} KeySet;

static void add_scalar(lua_State *lua, KeySet *set) {
    uint64_t bits = (uint64_t)lua_toboolean(lua, -1);
    int kind = lua_isinteger(lua, -1) ? LUA_NUMTYPES : lua_type(lua, -1);
    if (kind == LUA_NUMTYPES) {
        lua_Integer whole = lua_tointeger(lua, -1);
        bits = (uint64_t)whole;
        set->whole_count += whole > 0;
        if (bits > set->largest) set->largest = bits;
    } else if (kind == LUA_TNUMBER) {
        double number = lua_tonumber(lua, -1);
        memcpy(&bits, &number, sizeof bits);
    }
    set->hash = hash_number(hash_number(set->hash, (uint64_t)kind), bits);
}

/* It stops counting past `most`. */
static ALWAYS_INLINE KeySet survey_keys(lua_State *lua, size_t most) {
    KeySet set = {.hash = HASH_START};
    for (lua_pushnil(lua); lua_next(lua, TABLE);) {
        lua_pop(lua, 1);
        const void *address = lua_topointer(lua, -1);
        if (address) {
            set.hash = hash_number(set.hash, (uintptr_t)address);
        } else {
            add_scalar(lua, &set);
        }
        if (++set.count > most) {
            lua_pop(lua, 1);
            break;
        }
    }
    runtime_spend(lua, set.count);
    return set;
}

static bool is_list(KeySet set) {
    return set.whole_count == set.count && set.largest == set.count;
}

/* Given a key on top, returns it and its value. If that field has been cleared, returns the next
 * that has not, or nil at the end. */
static ALWAYS_INLINE int give_field_or_next(lua_State *lua, int successors) {
    for (;; lua_rawget(lua, successors)) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, TABLE) != LUA_TNIL) return 2;
        if (lua_rawequal(lua, -2, successors)) return 1;
        lua_pop(lua, 1);
    }
}

/* Nil has no successor, so the start of the loop is handled only when the lookup misses. */
static NEVER_INLINE int next_of_any_key(lua_State *lua) {
    const int successors = lua_upvalueindex(SUCCESSORS);
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, KEY);
    if (lua_rawget(lua, successors) == LUA_TNIL) lua_pushvalue(lua, lua_upvalueindex(FIRST_KEY));
    return give_field_or_next(lua, successors);
}

/* Takes the usual step by itself: from the start or a short string, to one or to the end. */
static int next_by_successors(lua_State *lua) {
    const LuaValue *key = direct_value(lua, KEY);
    if (!key || direct_frame(lua)[TABLE].tag != LAYOUT_TABLE) return next_of_any_key(lua);
    const LuaTable *successors = direct_upvalue(lua, SUCCESSORS)->as.address;
    if (key->tag == LAYOUT_SHORT_STRING) {
        key = direct_field(successors, key->as.address);
    } else {
        key = value_is_nil(key) ? direct_upvalue(lua, FIRST_KEY) : NULL;
    }
    if (key && key->tag == LAYOUT_SHORT_STRING) {
        const LuaValue *value = direct_field(direct_frame(lua)[TABLE].as.address, key->as.address);
        if (value && !value_is_nil(value)) {
            LuaValue *results = direct_extend(lua, 2);
            value_set(&results[0], key->as, LAYOUT_SHORT_STRING);
            value_set(&results[1], value->as, value->tag);
            return 2;
        }
    } else if (key && key->tag == LAYOUT_TABLE && key->as.address == successors) {
        lua_pushnil(lua);
        return 1;
    }
    return next_of_any_key(lua);
}

/* False if the order may change, since a reload can give a key a name or take it away. */
static bool push_successors(lua_State *lua, size_t count) {
    bool lasts = true;
    stance_order_push_counted_keys(lua, TABLE, count);
    int keys = lua_gettop(lua);
    lua_createtable(lua, 0, (int)count + 1);
    lua_pushvalue(lua, keys + 1);
    for (lua_Integer i = 1, type; (type = lua_rawgeti(lua, keys, i)) != LUA_TNIL; i++) {
        if (type > LUA_TSTRING && !stance_entity_tables_number(lua, -1)) lasts = false;
        lua_rawset(lua, keys + 1);
        lua_rawgeti(lua, keys, i);
    }
    lua_copy(lua, keys + 1, -1);
    lua_rawset(lua, keys + 1);
    lua_remove(lua, keys);
    return lasts;
}

static bool push_known_iterator(lua_State *lua, uint64_t hash) {
    lua_State *anchors = runtime_of(lua)->anchors;
    bool is_known = lua_rawgeti(anchors, ANCHOR_KEY_ORDERS, (lua_Integer)hash) != LUA_TNIL;
    lua_xmove(anchors, lua, 1);
    if (!is_known) lua_pop(lua, 1);
    return is_known;
}

/* The iterator is on top, and stays there. */
static void remember_iterator(lua_State *lua, uint64_t hash) {
    anchor_push(lua, ANCHOR_KEY_ORDERS);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)hash);
    lua_pop(lua, 1);
}

/* False if the iterator cannot be cached for reuse. */
static bool push_iterator(lua_State *lua, KeySet set) {
    if (push_known_iterator(lua, set.hash)) return true;
    bool lasts = push_successors(lua, set.count);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, -2);
    lua_pushcclosure(lua, next_by_successors, FIRST_KEY);
    /* A weak table may have lost keys since they were counted. */
    if (!lasts || survey_keys(lua, SIZE_MAX).hash != set.hash) return false;
    remember_iterator(lua, set.hash);
    return true;
}

/* ---- pairs ---------------------------------------------------------------------------------- */

/* Its upvalue is the list's length. */
static int next_in_list(lua_State *lua) {
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_Integer length = lua_tointeger(lua, lua_upvalueindex(1));
    lua_Integer index = lua_tointeger(lua, KEY);
    while (index >= 0 && index < length) {
        lua_pushinteger(lua, ++index);
        if (lua_rawgeti(lua, TABLE, index) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return 1;
}

static uint64_t hash_other_key(uint64_t hash, const LuaNode *node) {
    int type = node->key_tag & LAYOUT_TYPE_BITS;
    hash = hash_number(hash, node->key_tag);
    /* A boolean key is stored entirely in its tag, and a pointer may not fill the word. */
    if (type == LUA_TBOOLEAN) return hash;
    return hash_number(hash, type == LUA_TNUMBER ? (uint64_t)node->key.integer
                                                 : (uintptr_t)node->key.address);
}

/* Hashes the keys in their order in memory, many times faster than lua_next finds them. False if
 * the table has an array part, or more than a few keys. */
static bool hash_quickly(lua_State *lua, uint64_t *hash) {
    enum { LARGEST_NODE_LOG2 = 8 };
    if (!layout_is_known(lua)) return false;
    const LuaTable *table = direct_frame(lua)[TABLE].as.address;
    if (table->list_room || table->node_log2 > LARGEST_NODE_LOG2) return false;
    uint64_t sum = ~HASH_START;
    for (const LuaNode *node = table->nodes, *end = node + (1U << table->node_log2); node < end;
         node++) {
        if (value_is_nil((const LuaValue *)node)) continue;
        sum = node->key_tag == LAYOUT_SHORT_STRING ? hash_number(sum, (uintptr_t)node->key.address)
                                                   : hash_other_key(sum, node);
    }
    *hash = sum;
    return true;
}

/* An iterator is remembered under a second hash too, which is quicker to work out. */
static void push_iterator_for_pairs(lua_State *lua) {
    uint64_t quick = 0;
    if (hash_quickly(lua, &quick) && push_known_iterator(lua, quick)) return;
    KeySet set = survey_keys(lua, SIZE_MAX);
    if (is_list(set)) {
        lua_pushinteger(lua, (lua_Integer)set.count);
        lua_pushcclosure(lua, next_in_list, 1);
    } else if (push_iterator(lua, set) && hash_quickly(lua, &quick)) {
        remember_iterator(lua, quick);
    }
}

/* Its upvalues are the contents of a read-only table, which no script may get, and their iterator.
 */
static int next_in_read_only(lua_State *lua) {
    lua_settop(lua, KEY);
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, KEY);
    lua_call(lua, 2, 2);
    return 2;
}

static int pair_read_only(lua_State *lua) {
    lua_settop(lua, TABLE);
    lua_pushvalue(lua, TABLE);
    stance_read_only_unwrap(lua, TABLE);
    lua_pushvalue(lua, TABLE);
    push_iterator_for_pairs(lua);
    lua_pushcclosure(lua, next_in_read_only, 2);
    lua_insert(lua, -2);
    lua_pushnil(lua);
    return 3;
}

int stance_traversal_pairs(lua_State *lua) {
    bool is_table = direct_type(lua, TABLE) == LUA_TTABLE;
    if (!is_table) luaL_checkany(lua, TABLE);
    if (lua_getmetatable(lua, TABLE)) {
        if (luaL_getmetafield(lua, TABLE, "__pairs") != LUA_TNIL) {
            lua_pushvalue(lua, TABLE);
            lua_call(lua, 1, 3);
            return 3;
        }
        if (stance_read_only_is(lua, TABLE)) return pair_read_only(lua);
    }
    if (!is_table) luaL_checktype(lua, TABLE, LUA_TTABLE);
    push_iterator_for_pairs(lua);
    lua_pushvalue(lua, TABLE);
    lua_pushnil(lua);
    return 3;
}

/* ---- next -----------------------------------------------------------------------------------
 *
 * ANCHOR_TRAVERSALS maps each table that `next` is iterating to its successors, or to true if it is
 * large and uses Lua's own order. So a loop sorts once, and keeps one order even if it clears most
 * of the fields. Each callback starts with the map empty, as it would after a restore. */

enum { TRAVERSALS = KEY + 1, TRAVERSAL, MAX_ORDERED = 256 };

static void push_traversals(lua_State *lua) {
    Runtime *runtime = runtime_of(lua);
    anchor_push(lua, ANCHOR_TRAVERSALS);
    if (runtime->traversing_call == runtime->watchdog.calls) return;
    lua_pushnil(lua);
    if (lua_next(lua, TRAVERSALS)) {
        lua_newtable(lua);
        lua_getmetatable(lua, TRAVERSALS);
        lua_setmetatable(lua, -2);
        lua_copy(lua, -1, TRAVERSALS);
        anchor_replace(lua, ANCHOR_TRAVERSALS);
        lua_settop(lua, TRAVERSALS);
    }
    runtime->traversing_call = runtime->watchdog.calls;
}

/* Pops a value, and stores it as the table's entry in ANCHOR_TRAVERSALS. */
static void set_traversal(lua_State *lua) {
    lua_copy(lua, -1, TRAVERSAL);
    lua_pushvalue(lua, TABLE);
    lua_insert(lua, -2);
    lua_rawset(lua, TRAVERSALS);
}

static bool has_successor(lua_State *lua, int key) {
    lua_pushvalue(lua, key);
    bool has = lua_rawget(lua, TRAVERSAL) != LUA_TNIL;
    lua_pop(lua, 1);
    return has;
}

static bool has_new_keys(lua_State *lua) {
    for (lua_pushnil(lua); lua_next(lua, TABLE); lua_pop(lua, 1)) {
        if (has_successor(lua, -2)) continue;
        lua_pop(lua, 2);
        return true;
    }
    return false;
}

/* The first key needs no sorting, so asking whether a table is empty makes no garbage. */
static void begin_traversal(lua_State *lua) {
    KeySet set = survey_keys(lua, MAX_ORDERED);
    if (set.count > MAX_ORDERED) {
        lua_pushboolean(lua, true);
    } else if (lua_isnil(lua, KEY)) {
        lua_pushnil(lua);
    } else {
        push_iterator(lua, set);
        lua_getupvalue(lua, -1, SUCCESSORS);
    }
    set_traversal(lua);
}

static int next_by_search(lua_State *lua) {
    if (!stance_order_push_key_after(lua, TABLE, KEY)) return 1;
    lua_pushvalue(lua, -1);
    lua_rawget(lua, TABLE);
    return 2;
}

static int next_in_traversal(lua_State *lua) {
    if (lua_isboolean(lua, TRAVERSAL)) {
        lua_pushvalue(lua, KEY);
        return lua_next(lua, TABLE) ? 2 : 1;
    }
    /* The key may have been cleared before the successors were made. */
    if (lua_isnil(lua, KEY) || !has_successor(lua, KEY)) return next_by_search(lua);
    lua_pushvalue(lua, KEY);
    lua_rawget(lua, TRAVERSAL);
    return give_field_or_next(lua, TRAVERSAL);
}

int stance_traversal_next(lua_State *lua) {
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, KEY);
    stance_read_only_unwrap(lua, TABLE);
    push_traversals(lua);
    lua_pushvalue(lua, TABLE);
    int type = lua_rawget(lua, TRAVERSALS);
    if (type == LUA_TNIL || (type == LUA_TTABLE && lua_isnil(lua, KEY) && has_new_keys(lua))) {
        begin_traversal(lua);
    }
    if (next_in_traversal(lua) == 2) return 2;
    lua_pushnil(lua);
    set_traversal(lua);
    lua_pushnil(lua);
    return 1;
}
