/* Reads Lua's values where they lie, and pushes them, with no call into Lua. Such calls would be
 * much of the work in a short callback, a `pairs` loop or a `gfx.draw`.
 *
 * Nothing here allocates or raises. The only writes are to a stack, which the collector needs no
 * barrier for. */
#ifndef STANCE_DIRECT_ACCESS_H
#define STANCE_DIRECT_ACCESS_H

#include <stddef.h>

#include "inlining.h"
#include "layout.h"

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

/* Pushes slots, which the caller must set at once. As with lua_push*, the stack must have room. */
static inline LuaValue *direct_extend(lua_State *lua, int count) {
    LuaValue *first = direct_thread(lua)->top;
    direct_thread(lua)->top = first + count;
    return first;
}

/* For a slot of a stack. An object must be anchored elsewhere. */
static inline void value_set(LuaValue *slot, LuaWord word, unsigned char tag) {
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
 * An index counts from the bottom. One with no comment gives what the lua_* function of its name
 * would. */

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

/* False if there is no number at `index`, and for any index if the layout is not known. */
static inline bool direct_number(lua_State *lua, int index, double *number) {
    const LuaValue *value = direct_value(lua, index);
    return value && value_to_number(value, number);
}

/* Reads the first items of the table at `index`, up to `most`, for as long as they are numbers in
 * its array part. Returns how many that was: 0 if the layout is not known. */
static inline int direct_list_numbers(lua_State *lua, int index, double *numbers, int most) {
    const LuaValue *value = direct_value(lua, index);
    if (!value || value->tag != LAYOUT_TABLE) return 0;
    const LuaTable *table = value->as.address;
    if (table->list_room < (unsigned)most) most = (int)table->list_room;
    int count = 0;
    while (count < most && value_to_number(&table->list[count], &numbers[count])) count++;
    return count;
}

/* NULL if there is no string at `index`. Unlike lua_tolstring, it takes no number for one. */
static inline const char *direct_string(lua_State *lua, int index, size_t *length) {
    const LuaValue *value = direct_value(lua, index);
    if (RARELY(!value || value->tag != LAYOUT_SHORT_STRING))
        return lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, length) : NULL;
    const LuaString *string = value->as.address;
    *length = string->short_length;
    return string->text;
}

/* For an upvalue of the running C function that is a light userdata. */
static inline const void *direct_upvalue_pointer(lua_State *lua, int number) {
    if (RARELY(!layout_is_known(lua))) return lua_touserdata(lua, lua_upvalueindex(number));
    return direct_upvalue(lua, number)->as.address;
}

static inline const void *direct_topointer(lua_State *lua, int index) {
    const LuaValue *value = direct_value(lua, index);
    bool is_plain = value && (value->tag == LAYOUT_TABLE || value->tag == LAYOUT_SHORT_STRING);
    return is_plain ? value->as.address : lua_topointer(lua, index);
}

#endif
