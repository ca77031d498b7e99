/* The globals that a game gives its scripts, and what else a game that binds by hand needs. */
#include <lauxlib.h>

#include "declarations/game_functions.h"
#include "diagnostics/lexer.h"
#include "stance_lua.h"

/* Each load has its own copy of the standard libraries, and `world` is for data. */
static bool starts_with_reserved(lua_State *lua, const char *name) {
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    bool is_world = strcmp(lua_pushlstring(lua, name, strcspn(name, ".")), "world") == 0;
    bool is_library = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 2);
    return is_world || is_library;
}

/* ---- Groups ---------------------------------------------------------------------------------
 * A group is the table behind a dotted name. It outlives reloads, so scripts may not write to it:
 * they see an empty table, whose __index has the members. */

static int pair_members(lua_State *lua) {
    lua_getglobal(lua, "pairs");
    luaL_getmetafield(lua, 1, "__index");
    lua_call(lua, 1, 3);
    return 3;
}

static void push_group(lua_State *lua) {
    const luaL_Reg methods[] = {
        {"__newindex", stance_sandbox_refuse_member}, {"__pairs", pair_members}, {0}};
    lua_newtable(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_newtable(lua);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}

/* Replaces a group on top with its members, and leaves any other table. */
static void open_group(lua_State *lua) {
    if (luaL_getmetafield(lua, -1, "__newindex") == LUA_TNIL) return;
    bool is_group = lua_tocfunction(lua, -1) == stance_sandbox_refuse_member;
    lua_pop(lua, 1);
    if (is_group && luaL_getmetafield(lua, -1, "__index") != LUA_TNIL) lua_remove(lua, -2);
}

/* Replaces the globals on top with the table that the last part of `name` belongs in, and pushes
 * that part. Groups on the way are made as needed. False, with more left on the stack, if something
 * else is in the way. */
static bool push_home(lua_State *lua, const char *name) {
    luaL_checkstack(lua, LUA_MINSTACK / 2, NULL);
    for (const char *dot; (dot = strchr(name, '.')); name = dot + 1) {
        lua_pushlstring(lua, name, (size_t)(dot - name));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, -3) == LUA_TNIL) {
            lua_pop(lua, 1);
            push_group(lua);
            lua_pushvalue(lua, -2);
            lua_pushvalue(lua, -2);
            lua_rawset(lua, -5);
        }
        if (!lua_istable(lua, -1)) return false;
        open_group(lua);
        lua_replace(lua, -3);
        lua_pop(lua, 1);
    }
    lua_pushstring(lua, name);
    return true;
}

/* ---- Game functions ------------------------------------------------------------------------- */

typedef struct Definition {
    const char *name;
    GameFunction target;
    bool defined;
} Definition;

static void define_function(lua_State *lua, void *context) {
    Definition *definition = context;
    stance_sandbox_push_globals(lua);
    if (starts_with_reserved(lua, definition->name) || !push_home(lua, definition->name)) return;
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, -3) == LUA_TNIL) {
        lua_pop(lua, 1);
        stance_calls_push(lua, definition->name, definition->target);
        lua_rawset(lua, -3);
    } else {
        /* In place, since a script may keep the function in a local. */
        GameFunction *earlier = stance_calls_target(lua, -1);
        if (!earlier) return;
        *earlier = definition->target;
    }
    definition->defined = true;
}

stance_status stance_define(stance_host *host, const char *name, stance_function function,
                            void *context) {
    stance_status status = host_check_outside(host, __func__);
    if (status != STANCE_OK) return status;
    if (!name || !function)
        return stance_host_fail_null(host, __func__, name ? "function" : "name");
    if (!stance_lexer_is_dotted_name(name)) {
        return stance_host_fail(host, STANCE_BAD_ARGUMENT,
                                "%s: a script could not call '%s'; use a Lua name, such as "
                                "'is_wall' or 'level.is_wall'",
                                __func__, name);
    }
    Definition definition = {.name = name, .target = {function, context}};
    status = stance_host_protect(host, __func__, define_function, &definition);
    if (status != STANCE_OK || definition.defined) return status;
    return stance_host_fail(host, STANCE_BAD_ARGUMENT,
                            "%s: '%s' would change something that scripts already have; choose "
                            "another name",
                            __func__, name);
}

/* ---- By hand -------------------------------------------------------------------------------- */

lua_State *stance_lua(stance_host *host) {
    return host ? host->runtime->lua : NULL;
}

stance_host *stance_lua_host(lua_State *lua) {
    return lua ? host_of(lua) : NULL;
}

static bool set_member(lua_State *lua, const char *name, int value) {
    if (!push_home(lua, name)) return false;
    lua_pushvalue(lua, value);
    lua_rawset(lua, -3);
    return true;
}

/* The scripts now playing have their own copy of a library, but share a group. */
static bool define_member(lua_State *lua, const char *name, int value) {
    luaL_checkstack(lua, LUA_MINSTACK / 2, NULL);
    stance_sandbox_push_globals(lua);
    if (!set_member(lua, name, value)) return false;
    shelf_push(lua, SHELF_GLOBALS);
    lua_pushlstring(lua, name, strcspn(name, "."));
    bool is_known = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 1);
    return !is_known || set_member(lua, name, value);
}

void stance_lua_define(lua_State *lua, const char *name) {
    if (!lua) return;
    int value = lua_gettop(lua);
    if (name && !strchr(name, '.')) {
        stance_sandbox_define(lua, name);
    } else if (!name || !define_member(lua, name, value)) {
        stance_host_fail(host_of(lua), STANCE_BAD_ARGUMENT,
                         "%s: `name` is NULL, or leads through something that is no table",
                         __func__);
    }
    lua_settop(lua, value - 1);
}

void stance_tools_define_library(lua_State *lua, const char *name) {
    stance_sandbox_define_library(lua, name);
}

void stance_lua_push(lua_State *lua, stance_entity entity) {
    if (!lua) return;
    const Entity *found = core_entity(runtime_of(lua)->core, entity);
    if (found) {
        stance_entity_tables_push(lua, found);
    } else if (entity == STANCE_WORLD) {
        stance_values_push_world(lua);
    } else {
        lua_pushnil(lua);
    }
}

stance_entity stance_lua_entity(lua_State *lua, int index) {
    const Entity *entity = lua ? stance_entity_tables_entity(lua, index) : NULL;
    return entity_is_alive(entity) ? entity_id(entity) : 0;
}
