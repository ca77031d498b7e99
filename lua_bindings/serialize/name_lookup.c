#include "serialize/name_lookup.h"

#include <lauxlib.h>

#include "names/name_syntax.h"

enum { NAMES_SHOWN = 10, NAME_USES = NAME_OF_METATABLE + 1 };

static int push_new_table(lua_State *lua) {
    lua_newtable(lua);
    return lua_gettop(lua);
}

void stance_name_lookup_begin(lua_State *lua, NameLookup *lookup) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lookup->found = push_new_table(lua);
    for (int use = 1; use < NAME_USES; use++) lua_newtable(lua);
    lookup->missing = push_new_table(lua);
    lookup->copied = push_new_table(lua);
    lookup->overwrites = push_new_table(lua);
    stance_names_look_afresh(lua);
}

/* The list also has each name as a key, so that it is there once. */
static void add_to_list(lua_State *lua, int list, int name) {
    lua_pushvalue(lua, name);
    bool is_listed = lua_rawget(lua, list) != LUA_TNIL;
    lua_pop(lua, 1);
    if (is_listed) return;
    lua_pushvalue(lua, name);
    lua_rawseti(lua, list, (lua_Integer)lua_rawlen(lua, list) + 1);
    lua_pushvalue(lua, name);
    lua_pushboolean(lua, true);
    lua_rawset(lua, list);
}

/* Only an unchanged value is saved by name, so any change to it since loading must be undone. */
static bool push_found(lua_State *lua, NameLookup *lookup, int name, NameUse use) {
    if (!stance_names_find(lua, name, use, &lookup->ran_files) &&
        !stance_names_find_orphan(lua, name, use)) {
        return false;
    }
    if (use != NAME_OF_METATABLE) stance_names_plan_undo(lua, -1, lookup->overwrites);
    return true;
}

static int call_missing(lua_State *lua) {
    char buffer[MESSAGE_SIZE];
    Text name = stance_text_over(buffer, sizeof buffer);
    stance_name_describe(&name, lua_tostring(lua, lua_upvalueindex(1)));
    return luaL_error(lua, "the save names the function '%s', which no script has", buffer);
}

static void push_placeholder(lua_State *lua, const NameLookup *lookup, int name, NameUse use) {
    if (use == NAME_OF_FUNCTION) {
        lua_pushvalue(lua, name);
        lua_pushcclosure(lua, call_missing, 1);
    } else {
        lua_newtable(lua);
    }
    stance_names_add_placeholder(lua, lua_gettop(lua), name);
    add_to_list(lua, lookup->missing, name);
}

static void push_weak_metatable(lua_State *lua, int name) {
    lua_createtable(lua, 0, 1);
    stance_name_push_text(lua, stance_name_term(lua_tostring(lua, name)));
    lua_setfield(lua, -2, "__mode");
}

void stance_name_lookup_resolve(lua_State *lua, NameLookup *lookup, NameUse use) {
    int name = lua_gettop(lua);
    int found = lookup->found + (int)use;
    lua_pushvalue(lua, name);
    if (lua_rawget(lua, found) == LUA_TNIL) {
        if (use == NAME_OF_METATABLE && *lua_tostring(lua, name) == TERM_WEAK_MODE) {
            push_weak_metatable(lua, name);
        } else if (!push_found(lua, lookup, name, use)) {
            push_placeholder(lua, lookup, name, use);
        }
        lua_replace(lua, name + 1);
        lua_pushvalue(lua, name);
        lua_pushvalue(lua, name + 1);
        lua_rawset(lua, found);
    }
    lua_replace(lua, name);
}

bool stance_name_lookup_resolve_entry(lua_State *lua, NameLookup *lookup) {
    int name = lua_gettop(lua);
    if (push_found(lua, lookup, name, NAME_OF_TABLE)) {
        lua_replace(lua, name);
        return true;
    }
    add_to_list(lua, lookup->copied, name);
    lua_pop(lua, 1);
    return false;
}

static void describe_list(lua_State *lua, int list, Text *text, const char *outcome) {
    lua_Unsigned count = lua_rawlen(lua, list);
    if (!count) return;
    stance_text_add(text, "the save holds values that the scripts no longer have:");
    for (lua_Unsigned i = 1; i <= count && i <= NAMES_SHOWN; i++) {
        char buffer[MESSAGE_SIZE / (NAMES_SHOWN + 4)];
        Text name = stance_text_over(buffer, sizeof buffer);
        lua_rawgeti(lua, list, (lua_Integer)i);
        stance_name_describe(&name, lua_tostring(lua, -1));
        lua_pop(lua, 1);
        stance_text_add(text, "%s '%s'", i > 1 ? "," : "", buffer);
    }
    stance_text_add(text, "%s; %s", count > NAMES_SHOWN ? " and more" : "", outcome);
}

void stance_name_lookup_describe(lua_State *lua, const NameLookup *lookup, Text *missing,
                                 Text *copied) {
    describe_list(lua, lookup->missing, missing,
                  "until they are back, a table is empty and a function fails when called");
    describe_list(lua, lookup->copied, copied, "the game uses the content that was saved");
}
