#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

#include "runtime/hints.h"
#include "runtime/runtime.h"
#include "sandbox/safepoints.h"
#include "sandbox/sandbox.h"
#include "tables/raw.h"

/* In the registry: the names of the globals of which each environment has its own copy. */
static const char LIBRARIES = 'l';
static const char FALLBACKS = 'f';

static void note_library(lua_State *lua, const char *name) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &LIBRARIES);
    lua_pushboolean(lua, true);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

/* Pops a value, and makes it the __index of a new metatable for the table beneath. The metatable is
 * hidden from scripts, and is pushed. */
static void set_index(lua_State *lua) {
    lua_createtable(lua, 0, 3);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pushvalue(lua, -1);
    lua_setmetatable(lua, -3);
}

/* ---- The standard library ------------------------------------------------------------------- */

/* A method that no string has by itself may be one that scripts added to their `string`. */
static int find_string_method(lua_State *lua) {
    if (stance_safepoints_answer(lua, 2)) return 1;
    anchor_push(lua, ANCHOR_GLOBALS);
    lua_pushliteral(lua, LUA_STRLIBNAME);
    if (lua_rawget(lua, -2) != LUA_TTABLE) return 0;
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
    return 1;
}

static void open_library(lua_State *lua, const char *name, lua_CFunction open,
                         void (*amend)(lua_State *lua)) {
    luaL_requiref(lua, name, open, true);
    amend(lua);
    lua_pop(lua, 1);
    if (open != luaopen_base) note_library(lua, name);
}

void stance_sandbox_open(lua_State *lua) {
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &LIBRARIES);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &FALLBACKS);
    open_library(lua, LUA_GNAME, luaopen_base, stance_base_library_open);
    open_library(lua, LUA_MATHLIBNAME, luaopen_math, stance_random_open);
    open_library(lua, LUA_STRLIBNAME, luaopen_string, stance_string_library_open);
    open_library(lua, LUA_TABLIBNAME, luaopen_table, stance_table_library_open);
    open_library(lua, LUA_UTF8LIBNAME, luaopen_utf8, stance_utf8_library_open);

    lua_getglobal(lua, LUA_STRLIBNAME);
    lua_pushcfunction(lua, find_string_method);
    set_index(lua);
    lua_pop(lua, 2);
}

void stance_sandbox_push_globals(lua_State *lua) {
    lua_pushglobaltable(lua);
}

void stance_sandbox_define(lua_State *lua, const char *name) {
    anchor_push(lua, ANCHOR_GLOBALS);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
    lua_setglobal(lua, name);
}

void stance_sandbox_define_library(lua_State *lua, const char *name) {
    note_library(lua, name);
    stance_sandbox_define(lua, name);
}

void stance_sandbox_push_fallbacks(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &FALLBACKS);
}

void stance_sandbox_define_fallback(lua_State *lua, const char *name) {
    stance_sandbox_push_fallbacks(lua);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

/* ---- Environments --------------------------------------------------------------------------- */

/* The functions that follow are metamethods, with a table at 1 and a key at 2. */
static bool is_named(lua_State *lua, const char *name) {
    return lua_type(lua, 2) == LUA_TSTRING && strcmp(lua_tostring(lua, 2), name) == 0;
}

/* Pushes a global that no environment starts with: `world`, or one defined since. */
static bool push_late_global(lua_State *lua) {
    if (is_named(lua, "world")) {
        if (runtime_of(lua)->loading) {
            luaL_error(lua, "world: not allowed while a file loads; use it in a callback");
        }
        stance_values_push_world(lua);
        return true;
    }
    lua_pushglobaltable(lua);
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, -2) != LUA_TNIL;
}

static bool push_fallback(lua_State *lua) {
    stance_sandbox_push_fallbacks(lua);
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, -2) != LUA_TNIL;
}

/* Caches the value on top in the table at 1, so that the next read needs no metamethod. */
static int keep_global(lua_State *lua) {
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    return 1;
}

static int read_undefined(lua_State *lua) {
    if (push_late_global(lua) || push_fallback(lua)) return keep_global(lua);
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    const char *name = stance_value_text_push(lua, 2);
    stance_text_add(&text, "undefined global '%s'", name);
    stance_sandbox_push_fallbacks(lua);
    stance_hints_add_for_global(lua, 1, lua_gettop(lua), name, &text);
    return luaL_error(lua, "%s", buffer);
}

static int refuse_assignment(lua_State *lua) {
    return luaL_error(lua,
                      "cannot assign the global '%s': make it local, or keep it in self or world",
                      stance_value_text_push(lua, 2));
}

int stance_sandbox_refuse_member(lua_State *lua) {
    return luaL_error(lua, "cannot assign '%s' in a table of the game's functions; make it local",
                      stance_value_text_push(lua, 2));
}

/* Gives `globals` its own copy of each library. */
static void copy_libraries(lua_State *lua, int globals) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &LIBRARIES);
    int names = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, names); lua_settop(lua, names + 1)) {
        lua_copy(lua, -2, -1);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, globals) != LUA_TTABLE) continue;
        lua_newtable(lua);
        stance_raw_copy_fields(lua, -2);
        lua_remove(lua, -2);
        lua_rawset(lua, globals);
    }
    lua_pop(lua, 1);
}

void stance_sandbox_push_environment(lua_State *lua) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    int environment = lua_gettop(lua);
    lua_pushglobaltable(lua);
    lua_newtable(lua);
    stance_raw_copy_fields(lua, -2);
    lua_remove(lua, -2);
    int globals = lua_gettop(lua);
    copy_libraries(lua, globals);
    lua_pushvalue(lua, environment);
    lua_setfield(lua, globals, LUA_GNAME);
    lua_pushcfunction(lua, read_undefined);
    set_index(lua);
    lua_pop(lua, 1);

    set_index(lua);
    lua_pushcfunction(lua, refuse_assignment);
    lua_setfield(lua, -2, "__newindex");
    lua_pop(lua, 1);
    stance_sandbox_put_in_force(lua, environment);
}

void stance_sandbox_put_in_force(lua_State *lua, int index) {
    if (luaL_getmetafield(lua, index, "__index") == LUA_TNIL) lua_pushglobaltable(lua);
    anchor_replace(lua, ANCHOR_GLOBALS);
}

bool stance_sandbox_is_strict(lua_State *lua, int index) {
    if (luaL_getmetafield(lua, index, "__newindex") == LUA_TNIL) return false;
    lua_CFunction assign = lua_tocfunction(lua, -1);
    lua_pop(lua, 1);
    return assign == refuse_assignment || assign == stance_sandbox_refuse_member;
}

/* Its upvalues are a strict environment, the globals of that, and the hidden fallbacks. */
static int read_leniently(lua_State *lua) {
    int fallback = push_fallback(lua) ? lua_gettop(lua) : 0;
    for (int upvalue = 1; upvalue <= 2; upvalue++) {
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, lua_upvalueindex(upvalue)) == LUA_TNIL) continue;
        /* The game's own files may have read the fallback, and so cached it among their globals. */
        if (!fallback || !lua_rawequal(lua, -1, fallback)) return keep_global(lua);
    }
    if (push_late_global(lua)) return keep_global(lua);
    if (is_named(lua, "load")) {
        stance_base_library_push_load(lua, 1);
        return keep_global(lua);
    }
    lua_pushvalue(lua, 2);
    if (!fallback || lua_rawget(lua, lua_upvalueindex(3)) != LUA_TNIL) return 0;
    lua_settop(lua, fallback);
    return keep_global(lua);
}

void stance_sandbox_push_lenient(lua_State *lua, int index) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    index = lua_absindex(lua, index);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, LUA_GNAME);
    lua_pushvalue(lua, index);
    luaL_getmetafield(lua, index, "__index");
    lua_pushvalue(lua, -4);
    lua_pushcclosure(lua, read_leniently, 3);
    set_index(lua);
    lua_pop(lua, 1);
    lua_remove(lua, -2);
}
