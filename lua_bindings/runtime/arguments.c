#include "runtime/arguments.h"

#include <lauxlib.h>
#include <math.h>

#include "runtime/runtime.h"

static const char *describe(lua_State *lua, int index) {
    enum { LONGEST_SHOWN = 60 };
    switch (lua_type(lua, index)) {
    case LUA_TNONE: return "missing";
    case LUA_TNUMBER:
        return isnan(lua_tonumber(lua, index)) ? "NaN" : stance_value_text_push(lua, index);
    case LUA_TNIL:
    case LUA_TBOOLEAN: return stance_value_text_push(lua, index);
    case LUA_TSTRING:
        if (lua_rawlen(lua, index) > LONGEST_SHOWN) return "a long string";
        return lua_pushfstring(lua, "the string \"%s\"", lua_tostring(lua, index));
    default:
        if (stance_entity_tables_number(lua, index)) return "an entity";
        return lua_pushfstring(lua, "a %s", luaL_typename(lua, index));
    }
}

int stance_arguments_fail(lua_State *lua, const char *function, int index, const char *wanted) {
    return luaL_error(lua, "%s: argument %d must be %s, but is %s", function, index, wanted,
                      describe(lua, index));
}

Entity *stance_arguments_find_entity(lua_State *lua, const char *function, int index) {
    Entity *entity = stance_entity_tables_entity(lua, index);
    if (!entity && !stance_entity_tables_number(lua, index)) {
        stance_arguments_fail(lua, function, index, "an entity");
    }
    return entity;
}

Symbol stance_arguments_intern(lua_State *lua, const char *function, int index,
                               const char *wanted) {
    if (lua_type(lua, index) == LUA_TSTRING) {
        Symbol name = stance_values_to_event(lua, index);
        if (core_text(runtime_of(lua)->core, name)[0]) return name;
    }
    return (Symbol)stance_arguments_fail(lua, function, index, wanted);
}

Symbol stance_arguments_name(lua_State *lua, const char *function, int index, const char *wanted) {
    Symbol name = arguments_transient_name(lua, function, index, wanted);
    return symbols_keep(&runtime_of(lua)->core->symbols, name);
}

Chart *stance_arguments_machine(lua_State *lua, const char *function, int index) {
    const Core *core = runtime_of(lua)->core;
    Symbol name = stance_arguments_name(lua, function, index, "a machine's name");
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    Chart *chart = stance_core_machine(core, core_text(core, name), &why);
    if (!chart) luaL_error(lua, "%s: %s", function, buffer);
    return chart;
}

StateId stance_arguments_state(lua_State *lua, const char *function, int index, const Chart *chart,
                               StateId from) {
    Runtime *runtime = runtime_of(lua);
    Symbol name = stance_arguments_name(lua, function, index, "a state's name");
    CachedTarget *cached =
        &runtime->values.targets[(name * 7 + from + chart->name * 13) % CACHED_TARGETS];
    if (cached->chart == chart && cached->revision == chart->revision && cached->name == name &&
        cached->from == from) {
        return cached->found;
    }
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    StateId found = stance_chart_find(runtime->core, chart, from, name, &why);
    if (found == NO_STATE) luaL_error(lua, "%s: %s", function, buffer);
    *cached = (CachedTarget){chart, chart->revision, name, from, found};
    return found;
}

Ticks stance_arguments_seconds(lua_State *lua, const char *function, int index) {
    Ticks ticks = 0;
    if (lua_type(lua, index) != LUA_TNUMBER ||
        !ticks_from_seconds(lua_tonumber(lua, index), &ticks)) {
        stance_arguments_fail(lua, function, index, "a finite number of seconds, 0 or more");
    }
    return ticks;
}

void stance_arguments_refuse_loading(lua_State *lua, const char *function) {
    if (runtime_of(lua)->loading) {
        luaL_error(lua, "%s: not allowed while a file loads; call it from a callback", function);
    }
}

void stance_arguments_refuse_change(lua_State *lua, const char *function) {
    stance_arguments_refuse_loading(lua, function);
    luaL_error(lua, "%s: not allowed in %s, which must not change the game", function,
               call_kind(runtime_of(lua)->core->call.kind)->name);
}

Entity *stance_arguments_caller(lua_State *lua, const char *function) {
    Entity *entity = runtime_of(lua)->core->call.entity;
    stance_arguments_refuse_loading(lua, function);
    if (!entity) luaL_error(lua, "%s: only allowed in an entity's callback", function);
    return entity;
}

void stance_arguments_check_result(lua_State *lua, const char *function, Result result) {
    if (result == RESULT_NO_MEMORY) stance_heap_fail(lua);
    if (result != RESULT_OK) luaL_error(lua, "%s: %s", function, runtime_of(lua)->core->refusal);
}
