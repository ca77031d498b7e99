#include "layout/layout.h"

#include <stdint.h>

#include "layout/direct_access.h"

enum { SAMPLE = 0x5ca1ab1e };

static int do_nothing(lua_State *lua) {
    (void)lua;
    return 0;
}

/* A thread that has never run has its only call record inside itself. */
static bool stack_matches(lua_State *thread) {
    enum { LARGEST_THREAD = 512 };
    const LuaThread *layout = direct_thread(thread);
    uintptr_t bottom = (uintptr_t)layout->top;
    lua_pushnil(thread);
    return layout->tag == LUA_TTHREAD && (uintptr_t)layout->top == bottom + sizeof(LuaValue) &&
           (uintptr_t)layout->call - (uintptr_t)layout < LARGEST_THREAD &&
           (uintptr_t)layout->call->function == bottom - sizeof(LuaValue);
}

static bool top_is(lua_State *thread, unsigned char tag) {
    return direct_top(thread)->tag == tag &&
           (tag < LAYOUT_SHORT_STRING ||
            direct_top(thread)->as.address == lua_topointer(thread, -1));
}

static bool scalars_match(lua_State *thread) {
    lua_pushboolean(thread, false);
    bool matches = top_is(thread, LAYOUT_FALSE);
    lua_pushinteger(thread, SAMPLE);
    matches &= top_is(thread, LAYOUT_INTEGER) && direct_top(thread)->as.integer == SAMPLE;
    lua_pushnumber(thread, 0.5);
    return matches && top_is(thread, LAYOUT_FLOAT) && direct_top(thread)->as.number == 0.5;
}

static bool string_matches(lua_State *thread) {
    const LuaString *string = direct_top(thread)->as.address;
    return string->short_length == lua_rawlen(thread, -1) &&
           string->text == lua_tostring(thread, -1);
}

/* It has enough upvalues that a smaller layout is not read past its end. */
static bool closure_matches(lua_State *lua) {
    enum { UPVALUES = 8 };
    for (int i = 0; i < UPVALUES; i++) lua_pushinteger(lua, SAMPLE + i);
    lua_pushcclosure(lua, do_nothing, UPVALUES);
    const LuaCClosure *closure = lua_topointer(lua, -1);
    return closure->upvalue_count == UPVALUES && closure->function == do_nothing &&
           closure->upvalues[1].as.integer == SAMPLE + 1;
}

/* The hash part is full, so that some keys are found only along a chain. */
static bool table_matches(lua_State *lua) {
    enum { ITEMS = 3, NODE_LOG2 = 4, FIELDS = 1 << NODE_LOG2 };
    lua_createtable(lua, ITEMS, FIELDS);
    for (int i = 0; i < FIELDS; i++) {
        lua_pushfstring(lua, "%d", i);
        lua_pushinteger(lua, SAMPLE + i);
        lua_rawset(lua, -3);
    }
    lua_pushinteger(lua, SAMPLE);
    lua_rawseti(lua, -2, ITEMS);
    const LuaTable *table = lua_topointer(lua, -1);
    bool matches = table->tag == LUA_TTABLE && table->node_log2 == NODE_LOG2 &&
                   table->list_room == ITEMS && table->list[ITEMS - 1].as.integer == SAMPLE;
    for (int i = 0; matches && i < FIELDS; i++) {
        const LuaNode *node = &table->nodes[i];
        matches = node->value_tag == LAYOUT_INTEGER && node->key_tag == LAYOUT_SHORT_STRING &&
                  node->next >= -i && node->next < FIELDS - i;
    }
    for (int i = 0; matches && i < FIELDS; i++) {
        lua_pushfstring(lua, "%d", i);
        const LuaValue *field = direct_field(table, lua_topointer(lua, -1));
        matches = field && field->as.integer == SAMPLE + i;
        lua_pop(lua, 1);
    }
    return matches;
}

/* Pops the object from `lua`. */
static bool object_matches(lua_State *lua, lua_State *thread, unsigned char tag) {
    lua_xmove(lua, thread, 1);
    return top_is(thread, tag);
}

static const char *read_nothing(lua_State *lua, void *context, size_t *size) {
    (void)lua, (void)context;
    *size = 0;
    return NULL;
}

bool stance_layout_matches(lua_State *lua) {
    int top = lua_gettop(lua);
    lua_State *thread = lua_newthread(lua);
    if (lua_load(lua, read_nothing, NULL, "", "t") != LUA_OK) lua_error(lua);
    lua_pushliteral(lua, "short");
    bool matches = stack_matches(thread) && scalars_match(thread) &&
                   object_matches(lua, thread, LAYOUT_SHORT_STRING) && string_matches(thread) &&
                   object_matches(lua, thread, LAYOUT_LUA_FUNCTION) && table_matches(lua) &&
                   object_matches(lua, thread, LAYOUT_TABLE) && closure_matches(lua);
    lua_settop(lua, top);
    return matches;
}
