/* How Lua 5.4 lays out its values, tables and stacks: only the fields that direct_access.h uses.
 *
 * Every Lua 5.4 so far agrees, but Lua does not promise it, and a game may link a changed one. So
 * each host tests its Lua first, and if the test fails it keeps to Lua's API, and protects each
 * callback by itself. Only speed differs. */
#ifndef STANCE_LAYOUT_H
#define STANCE_LAYOUT_H

#include <lua.h>
#include <stdbool.h>

/* Lua reads the same memory through types of its own. */
#if defined(__GNUC__)
#define MAY_ALIAS __attribute__((may_alias))
#else
#define MAY_ALIAS
#endif

/* A tag is a type such as LUA_TSTRING, a variant of it, and a bit for what is collected. */
enum {
    LAYOUT_TYPE_BITS = 0x0f,
    LAYOUT_FALSE = 0x01,
    LAYOUT_INTEGER = 0x03,
    LAYOUT_FLOAT = 0x13,
    LAYOUT_SHORT_STRING = 0x44,
    LAYOUT_TABLE = 0x45,
    LAYOUT_LUA_FUNCTION = 0x46
};

typedef union LuaWord {
    const void *address;
    lua_Integer integer;
    lua_Number number;
} LuaWord;

/* Lua keeps other things in its padding, so copy it field by field. */
typedef struct MAY_ALIAS LuaValue {
    LuaWord as;
    unsigned char tag;
} LuaValue;

/* It starts as a LuaValue does. */
typedef struct MAY_ALIAS LuaNode {
    LuaWord value;
    unsigned char value_tag, key_tag;
    int next; /* the distance to the next node of its chain, or 0 */
    LuaWord key;
} LuaNode;

typedef struct MAY_ALIAS LuaTable {
    const void *next_object;
    unsigned char tag, marks, flags, node_log2;
    unsigned list_room; /* at least this many items lie in `list` */
    const LuaValue *list;
    const LuaNode *nodes;
} LuaTable;

typedef struct MAY_ALIAS LuaString {
    const void *next_object;
    unsigned char tag, marks, extra, short_length;
    unsigned hash;
    const void *next_string;
    char text[];
} LuaString;

typedef struct MAY_ALIAS LuaCClosure {
    const void *next_object;
    unsigned char tag, marks, upvalue_count;
    const void *next_gray;
    lua_CFunction function;
    LuaValue upvalues[];
} LuaCClosure;

typedef struct MAY_ALIAS LuaCallInfo {
    LuaValue *function; /* its arguments follow */
} LuaCallInfo;

typedef struct MAY_ALIAS LuaThread {
    const void *next_object;
    unsigned char tag, marks, status, allows_hook;
    unsigned short call_count;
    LuaValue *top; /* the first free slot */
    const void *shared;
    const LuaCallInfo *call;
} LuaThread;

/* Tests all of the above. It only reads, and follows a pointer only after checking what lies around
 * it. Raises when memory runs out. */
bool stance_layout_matches(lua_State *lua);

/* The result of that test. A host's Lua state points to it from its extra space. */
static inline bool layout_is_known(lua_State *lua) {
    return **(const bool **)lua_getextraspace(lua);
}

#endif
