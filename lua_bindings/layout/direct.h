/* Reads Lua's values where they lie, and pushes them, with no call into Lua. In a short callback or
 * a `gfx.draw`, such calls would be a third of the work.
 *
 * Nothing here allocates or raises. The only writes are to a stack, which the collector needs no
 * barrier for. */
#ifndef STANCE_DIRECT_H
#define STANCE_DIRECT_H

#include <stddef.h>

#include "inlining.h"
#include "layout/layout.h"

/* ---- Only where the layout is known --------------------------------------------------------- */

static inline LuaThread *direct_thread(lua_State *lua) {
    return (LuaThread *)lua;
}

/* These two point into the stack, which moves when Lua runs or allocates. */
static inline LuaValue *direct_top(lua_State *lua) {
    return direct_thread(lua)->top - 1;
}

/* Item 0 is the running function, and item n has the index n. */
static inline LuaValue *direct_frame(lua_State *lua) {
    return direct_thread(lua)->call->function;
}

/* Of the running C function, from 1. */
static inline const LuaValue *direct_upvalue(lua_State *lua, int number) {
    return &((const LuaCClosure *)direct_frame(lua)->as.address)->upvalues[number - 1];
}

/* As with lua_push*, the stack must have room. An object must be anchored elsewhere. */
static inline void direct_push(lua_State *lua, LuaWord word, unsigned char tag) {
    LuaValue *slot = direct_thread(lua)->top++;
    slot->as = word;
    slot->tag = tag;
}

static inline bool value_is_nil(const LuaValue *value) {
    return (value->tag & LAYOUT_TYPE_BITS) == LUA_TNIL;
}

static inline bool value_is_true(const LuaValue *value) {
    return value->tag != LAYOUT_FALSE && !value_is_nil(value);
}

/* False if it is no number. */
static inline bool value_to_number(const LuaValue *value, double *number) {
    if (value->tag == LAYOUT_FLOAT) {
        *number = value->as.number;
    } else if (value->tag == LAYOUT_INTEGER) {
        *number = (double)value->as.integer;
    } else {
        return false;
    }
    return true;
}

static inline bool direct_pop_truth(lua_State *lua) {
    return value_is_true(--direct_thread(lua)->top);
}

/* A raw read, by a key that has LAYOUT_SHORT_STRING. A missing field is NULL or nil. */
static inline const LuaValue *direct_field(const LuaTable *table, const LuaString *key) {
    const LuaNode *node = &table->nodes[key->hash & ((1U << table->node_log2) - 1)];
    for (; node->key_tag != LAYOUT_SHORT_STRING || node->key.address != key; node += node->next) {
        if (!node->next) return NULL;
    }
    return (const LuaValue *)node;
}

/* ---- With any Lua ---------------------------------------------------------------------------
 *
 * Each gives what the lua_* function of its name would. An index counts from the bottom. */

static inline int direct_gettop(lua_State *lua) {
    if (RARELY(!layout_is_known(lua))) return lua_gettop(lua);
    return (int)(direct_top(lua) - direct_frame(lua));
}

/* NULL past the top, and for any index if the layout is not known. */
static inline const LuaValue *direct_value(lua_State *lua, int index) {
    if (RARELY(!layout_is_known(lua) || index < 0)) return NULL;
    const LuaValue *value = direct_frame(lua) + index;
    return value < direct_thread(lua)->top ? value : NULL;
}

static inline int direct_type(lua_State *lua, int index) {
    const LuaValue *value = direct_value(lua, index);
    return value ? value->tag & LAYOUT_TYPE_BITS : lua_type(lua, index);
}

static inline const void *direct_topointer(lua_State *lua, int index) {
    const LuaValue *value = direct_value(lua, index);
    bool is_plain = value && (value->tag == LAYOUT_TABLE || value->tag == LAYOUT_SHORT_STRING);
    return is_plain ? value->as.address : lua_topointer(lua, index);
}

#endif
