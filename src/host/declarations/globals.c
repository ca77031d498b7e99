/* The globals that a game gives its scripts, and support for games that use Lua's API directly. */
#include "declarations/globals.h"

#include <lauxlib.h>

#include "bindings_support.h"
#include "declarations/game_functions.h"
#include "diagnostics/lexer.h"
#include "sandbox/sandbox.h"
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

void stance_globals_make_group(lua_State *lua) {
    const luaL_Reg methods[] = {
        {"__newindex", stance_sandbox_refuse_member}, {"__pairs", pair_members}, {0}};
    lua_newtable(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_rotate(lua, -3, -1);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}

/* If the table on top is a group, replaces it with its table of members. */
static void open_group(lua_State *lua) {
    if (luaL_getmetafield(lua, -1, "__newindex") == LUA_TNIL) return;
    bool is_group = lua_tocfunction(lua, -1) == stance_sandbox_refuse_member;
    lua_pop(lua, 1);
    if (is_group && luaL_getmetafield(lua, -1, "__index") != LUA_TNIL) lua_remove(lua, -2);
}

/* Replaces the globals on top with the table that the last part of `name` belongs in, and pushes
 * that part. Missing groups are created. Returns false, leaving extra values on the stack, if a
 * prefix of the name is taken by something else. */
static bool push_home(lua_State *lua, const char *name) {
    luaL_checkstack(lua, LUA_MINSTACK / 2, NULL);
    for (const char *dot; (dot = strchr(name, '.')); name = dot + 1) {
        lua_pushlstring(lua, name, (size_t)(dot - name));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, -3) == LUA_TNIL) {
            lua_pop(lua, 1);
            lua_newtable(lua);
            stance_globals_make_group(lua);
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

/* ---- Names ---------------------------------------------------------------------------------- */

stance_status stance_globals_check_name(stance_host *host, const char *function, const char *name) {
    stance_status status = host_check_outside(host, function);
    if (status != STANCE_OK) return status;
    if (!name) return stance_host_fail_null(host, function, "name");
    if (stance_lexer_is_dotted_name(name)) return STANCE_OK;
    return stance_host_fail(host, STANCE_BAD_ARGUMENT,
                            "%s: a script could not call '%s'; use a Lua name, such as "
                            "'is_wall' or 'level.is_wall'",
                            function, name);
}

bool stance_globals_push_earlier(lua_State *lua, const char *name) {
    stance_sandbox_push_globals(lua);
    if (starts_with_reserved(lua, name) || !push_home(lua, name)) return false;
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return true;
}

static bool set_member(lua_State *lua, const char *name, int value) {
    if (!push_home(lua, name)) return false;
    lua_pushvalue(lua, value);
    lua_rawset(lua, -3);
    return true;
}

/* The running scripts have their own copy of each library, but groups are shared with them. */
static bool define_member(lua_State *lua, const char *name, int value) {
    luaL_checkstack(lua, LUA_MINSTACK / 2, NULL);
    stance_sandbox_push_globals(lua);
    if (!set_member(lua, name, value)) return false;
    anchor_push(lua, ANCHOR_GLOBALS);
    lua_pushlstring(lua, name, strcspn(name, "."));
    bool is_known = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 1);
    return !is_known || set_member(lua, name, value);
}

static bool define(lua_State *lua, const char *name) {
    int value = lua_gettop(lua);
    bool is_member = strchr(name, '.') != NULL;
    bool is_defined = !is_member || define_member(lua, name, value);
    if (!is_member) stance_sandbox_define(lua, name);
    lua_settop(lua, value - 1);
    return is_defined;
}

void stance_globals_put(lua_State *lua, const char *name) {
    (void)define(lua, name);
}

stance_status stance_globals_refuse_taken(stance_host *host, const char *function,
                                          const char *name) {
    return stance_host_fail(host, STANCE_BAD_ARGUMENT,
                            "%s: '%s' would change something that scripts already have; choose "
                            "another name",
                            function, name);
}

/* Reserves room to record one more name, and interns it. Returns 0 when memory runs out. */
static Symbol prepare_note(stance_host *host, const char *name) {
    Declarations *declarations = &host->declarations;
    if (!LIST_RESERVE(&host->memory, declarations->names, declarations->names.count + 1)) return 0;
    return stance_core_symbol(&host->core, name);
}

static void note(Declarations *declarations, DeclaredName declared) {
    size_t at = 0;
    while (at < declarations->names.count && declarations->names.items[at].name != declared.name) {
        at++;
    }
    declarations->names.items[at] = declared;
    declarations->names.count += at == declarations->names.count;
    declarations->have_changed = true;
    declarations->are_published |= declared.signature != 0;
}

/* ---- Game functions ------------------------------------------------------------------------- */

typedef struct FunctionDefinition {
    GameFunction target;
    bool is_defined;
} FunctionDefinition;

static void put_function(lua_State *lua, void *context) {
    FunctionDefinition *definition = context;
    if (!stance_globals_push_earlier(lua, definition->target.name)) return;
    if (lua_isnil(lua, -1)) {
        stance_game_function_push(lua, &definition->target);
        stance_globals_put(lua, definition->target.name);
    } else {
        /* Update in place, since a script may keep the function in a local. */
        GameFunction *earlier = stance_game_function_at(lua, -1);
        if (!earlier) return;
        *earlier = definition->target;
    }
    definition->is_defined = true;
}

static stance_status read_signature(stance_host *host, const char *caller, Symbol signature,
                                    GameFunction *target) {
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    if (stance_signature_parse(core_text(&host->core, signature), &target->signature, &why)) {
        return STANCE_OK;
    }
    return stance_host_fail(host, STANCE_BAD_ARGUMENT,
                            "%s: in the signature of '%s', %s; one reads like "
                            "\"(user, speed: number, kind?: string): boolean -- What it does.\"",
                            caller, target->name, buffer);
}

static stance_status define_function(stance_host *host, const char *caller, const char *name,
                                     const char *signature, GameFunction target) {
    stance_status status = stance_globals_check_name(host, caller, name);
    if (status != STANCE_OK) return status;
    if (!target.function) return stance_host_fail_null(host, caller, "function");
    DeclaredName declared = {.name = prepare_note(host, name), .is_function = true};
    if (signature) declared.signature = stance_core_symbol(&host->core, signature);
    if (!declared.name || (signature && !declared.signature)) {
        return stance_host_fail_memory(host, caller);
    }
    FunctionDefinition definition = {.target = target};
    definition.target.name = core_text(&host->core, declared.name);
    if (signature) status = read_signature(host, caller, declared.signature, &definition.target);
    if (status == STANCE_OK) status = stance_host_protect(host, caller, put_function, &definition);
    if (status != STANCE_OK) return status;
    if (!definition.is_defined) return stance_globals_refuse_taken(host, caller, name);
    note(&host->declarations, declared);
    return STANCE_OK;
}

stance_status stance_define(stance_host *host, const char *name, stance_function function,
                            void *context) {
    return define_function(host, __func__, name, NULL,
                           (GameFunction){.function = function, .context = context});
}

stance_status stance_declare(stance_host *host, const char *name, const char *signature,
                             stance_function function, void *context) {
    if (host && !signature) return stance_host_fail_null(host, __func__, "signature");
    return define_function(host, __func__, name, signature,
                           (GameFunction){.function = function, .context = context});
}

/* ---- By hand -------------------------------------------------------------------------------- */

lua_State *stance_lua(stance_host *host) {
    if (!host) return NULL;
    /* The game may now compile Lua by itself, and hand that to scripts. */
    if (!host->binds_only_c) stance_watchdog_need_hook(host->runtime);
    return host->runtime->lua;
}

void stance_bindings_use_only_c(stance_host *host) {
    host->binds_only_c = true;
}

stance_host *stance_lua_host(lua_State *lua) {
    return lua ? host_of(lua) : NULL;
}

void stance_lua_define(lua_State *lua, const char *name) {
    if (!lua) return;
    stance_host *host = host_of(lua);
    DeclaredName declared = {.is_function = lua_isfunction(lua, -1)};
    if (name && stance_lexer_is_dotted_name(name)) {
        declared.name = prepare_note(host, name);
        if (!declared.name) stance_heap_fail(lua);
    }
    if (!name) lua_pop(lua, 1);
    if (!name || !define(lua, name)) {
        stance_host_fail(host, STANCE_BAD_ARGUMENT,
                         "%s: `name` is NULL, or leads through something that is no table",
                         __func__);
    } else if (declared.name) {
        note(&host->declarations, declared);
    }
}

void stance_bindings_define_library(lua_State *lua, const char *name) {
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
