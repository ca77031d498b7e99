/* The basic functions, where Lua's own would show an address or get round the sandbox. */
#include <lauxlib.h>
#include <string.h>

#include "runtime/read_only.h"
#include "runtime/runtime.h"
#include "sandbox/safepoints.h"
#include "sandbox/sandbox.h"
#include "sandbox/traversal.h"

/* ---- Text ----------------------------------------------------------------------------------- */

static int base_tostring(lua_State *lua) {
    luaL_checkany(lua, 1);
    stance_value_text_push(lua, 1);
    return 1;
}

static int base_print(lua_State *lua) {
    enum { COST_OF_PRINTING = 200 };
    const RuntimeHooks *hooks = &runtime_of(lua)->config.hooks;
    int count = lua_gettop(lua);
    luaL_Buffer line;
    runtime_spend(lua, COST_OF_PRINTING);
    luaL_buffinit(lua, &line);
    for (int index = 1; index <= count; index++) {
        if (index > 1) luaL_addchar(&line, '\t');
        stance_value_text_push(lua, index);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\0');
    if (hooks->print) hooks->print(hooks->context, luaL_buffaddr(&line));
    return 0;
}

/* ---- Catching errors ------------------------------------------------------------------------ */

/* Calls what lies above index 1, which then becomes the first result. */
static int call_protected(lua_State *lua, int handler) {
    int status = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, handler);
    luaL_checkstack(lua, 2, NULL);
    stance_watchdog_pass_on(lua, status);
    lua_pushboolean(lua, status == LUA_OK);
    lua_replace(lua, 1);
    return lua_gettop(lua);
}

static int base_pcall(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_pushnil(lua);
    lua_insert(lua, 1);
    return call_protected(lua, 0);
}

/* Lua turns the hook off while handling an error raised by the hook, so the script's handler must
 * not run after a stop. */
static int handle_unless_stopped(lua_State *lua) {
    if (runtime_of(lua)->watchdog.stop) return 1;
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 1, 1);
    return 1;
}

static int base_xpcall(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_stopped, 1);
    lua_copy(lua, 1, 2);
    lua_replace(lua, 1);
    return call_protected(lua, 1);
}

/* ---- Metatables ----------------------------------------------------------------------------- */

/* The metatables of strings and userdata are hidden, since all scripts share them and they outlive
 * reloads. */
static int base_getmetatable(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (!lua_istable(lua, 1) || !lua_getmetatable(lua, 1)) {
        lua_pushnil(lua);
    } else {
        luaL_getmetafield(lua, 1, "__metatable");
    }
    return 1;
}

static int base_setmetatable(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) {
        if (stance_read_only_is(lua, 1)) return stance_read_only_refuse(lua, 1);
        return luaL_error(lua, "setmetatable: this table's metatable is protected");
    }
    lua_settop(lua, 2);
    stance_raw_set_metatable(lua, 1);
    return 1;
}

/* These raw functions also treat a read-only table from read_data as a plain table. */
static int base_rawget(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checkany(lua, 2);
    lua_settop(lua, 2);
    stance_read_only_unwrap(lua, 1);
    lua_rawget(lua, 1);
    return 1;
}

static int base_rawlen(lua_State *lua) {
    luaL_argexpected(lua, lua_istable(lua, 1) || lua_type(lua, 1) == LUA_TSTRING, 1,
                     "table or string");
    stance_read_only_unwrap(lua, 1);
    lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, 1));
    return 1;
}

static int base_rawset(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checkany(lua, 3);
    if (stance_read_only_is(lua, 1)) return stance_read_only_refuse(lua, 1);
    lua_settop(lua, 3);
    if (stance_sandbox_is_strict(lua, 1)) {
        lua_settable(lua, 1); /* raises the error for assigning */
    } else {
        lua_rawset(lua, 1);
    }
    return 1;
}

/* ---- Compiling ------------------------------------------------------------------------------ */

/* Joins what the function at 1 returns, until it returns nothing. */
static int read_pieces(lua_State *lua) {
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (;;) {
        runtime_spend(lua, 1);
        lua_pushvalue(lua, 1);
        lua_call(lua, 0, 1);
        if (lua_isnil(lua, -1)) break;
        if (!lua_isstring(lua, -1)) return luaL_error(lua, "reader function must return a string");
        if (!*lua_tostring(lua, -1) && lua_rawlen(lua, -1) == 0) break;
        luaL_addvalue(&text);
    }
    lua_pop(lua, 1);
    luaL_pushresult(&text);
    return 1;
}

/* The error is on top. */
static int fail_to_load(lua_State *lua, int status) {
    stance_watchdog_pass_on(lua, status);
    luaL_pushfail(lua);
    lua_insert(lua, -2);
    return 2;
}

/* Its upvalue is the environment that a chunk gets unless it is given one. */
static int base_load(lua_State *lua) {
    enum { CHUNK = 1, NAME, MODE, ENVIRONMENT };
    int environment = lua_isnone(lua, ENVIRONMENT) ? lua_upvalueindex(1) : ENVIRONMENT;
    bool is_text = lua_isstring(lua, CHUNK);
    if (!is_text) luaL_checktype(lua, CHUNK, LUA_TFUNCTION);
    const char *name = luaL_optstring(lua, NAME, is_text ? lua_tostring(lua, CHUNK) : "=(load)");
    const char *mode = luaL_optstring(lua, MODE, "t");
    lua_settop(lua, ENVIRONMENT);
    /* An '@' would pass the chunk off as one of the game's files. */
    if (*name == '@') name = lua_pushfstring(lua, "=%s", name + 1);
    if (!strchr(mode, 't')) {
        lua_pushfstring(lua, "only text can be loaded (mode is '%s')", mode);
        return fail_to_load(lua, LUA_ERRSYNTAX);
    }
    if (!is_text) lua_pushcfunction(lua, read_pieces);
    lua_pushvalue(lua, CHUNK);
    int status = is_text ? LUA_OK : lua_pcall(lua, 1, 1, 0);
    if (status != LUA_OK) return fail_to_load(lua, status);

    size_t size = 0;
    const char *text = lua_tolstring(lua, -1, &size);
    runtime_spend(lua, size);
    status = stance_safepoints_load(lua, text, size, name);
    if (status != LUA_OK) return fail_to_load(lua, status);
    lua_pushvalue(lua, environment);
    lua_setupvalue(lua, -2, 1);
    return 1;
}

void stance_base_library_push_load(lua_State *lua, int environment) {
    lua_pushvalue(lua, environment);
    lua_pushcclosure(lua, base_load, 1);
}

void stance_base_library_open(lua_State *lua) {
    static const char removed[][16] = {"collectgarbage", "dofile", "load", "loadfile", "warn"};
    for (size_t index = 0; index < sizeof removed / sizeof *removed; index++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, removed[index]);
    }
    const luaL_Reg functions[] = {{"getmetatable", base_getmetatable},
                                  {"next", stance_traversal_next},
                                  {"pairs", stance_traversal_pairs},
                                  {"pcall", base_pcall},
                                  {"print", base_print},
                                  {"rawget", base_rawget},
                                  {"rawlen", base_rawlen},
                                  {"rawset", base_rawset},
                                  {"setmetatable", base_setmetatable},
                                  {"tostring", base_tostring},
                                  {"xpcall", base_xpcall},
                                  {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
}
