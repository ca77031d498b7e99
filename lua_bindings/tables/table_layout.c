#include "tables/table_layout.h"

#include "hash.h"

enum { TYPE_BITS = 0x0f, LARGEST_NODE_LOG2 = 8 };

typedef union LuaWord {
    const void *address;
    lua_Integer integer;
    lua_Number number;
} LuaWord;

typedef struct LuaNode {
    LuaWord value;
    unsigned char value_tag, key_tag;
    int next;
    LuaWord key;
} LuaNode;

/* Only the first fields of Lua's Table struct. */
typedef struct LuaTable {
    const void *next_object;
    unsigned char tag, marks, flags, node_log2;
    unsigned list_room;
    const void *list;
    const LuaNode *nodes;
} LuaTable;

static bool is_used(const LuaNode *node) {
    return (node->value_tag & TYPE_BITS) != LUA_TNIL;
}

bool stance_table_layout_hash_keys(const void *table, uint64_t *hash) {
    const LuaTable *layout = table;
    if (layout->list_room || layout->node_log2 > LARGEST_NODE_LOG2) return false;
    uint64_t sum = ~HASH_START;
    for (const LuaNode *node = layout->nodes, *end = node + (1U << layout->node_log2); node < end;
         node++) {
        if (!is_used(node)) continue;
        sum = hash_number(sum, node->key_tag);
        /* A boolean key is stored entirely in its tag, and a pointer may not fill the word. */
        if ((node->key_tag & TYPE_BITS) == LUA_TNUMBER) {
            sum = hash_number(sum, (uint64_t)node->key.integer);
        } else if ((node->key_tag & TYPE_BITS) != LUA_TBOOLEAN) {
            sum = hash_number(sum, (uintptr_t)node->key.address);
        }
    }
    *hash = sum;
    return true;
}

/* Tests the layout on a table with an array part of three and a hash part of four, with one field
 * set. */
bool stance_table_layout_is_known(lua_State *lua) {
    enum { ROOM = 3, NODE_LOG2 = 2, VALUE = 0x5ca1ab1e };
    lua_createtable(lua, ROOM, 1 << NODE_LOG2);
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, VALUE);
    lua_rawset(lua, -3);
    const LuaTable *table = lua_topointer(lua, -1);
    int used = 0, right = 0;
    if (table->tag == LUA_TTABLE && table->node_log2 == NODE_LOG2 && table->list_room == ROOM) {
        for (const LuaNode *node = table->nodes; node < table->nodes + (1 << NODE_LOG2); node++) {
            used += is_used(node);
            right += is_used(node) && node->value.integer == VALUE &&
                     (node->key_tag & TYPE_BITS) == LUA_TTABLE && node->key.address == table;
        }
    }
    lua_pop(lua, 1);
    return used == 1 && right == 1;
}
