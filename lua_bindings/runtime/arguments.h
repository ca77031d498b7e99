/* Checks for functions that scripts call. Each raises an error that starts with the name of the
 * `function`, and says what it wanted. */
#ifndef STANCE_ARGUMENTS_H
#define STANCE_ARGUMENTS_H

#include <lua.h>

#include "runtime/runtime.h"

/* "send: argument 1 must be an entity, but is nil". */
int stance_arguments_fail(lua_State *lua, const char *function, int index, const char *wanted);

/* A non-empty string. `wanted` describes it for the error message, as in "an event's name". */
Symbol stance_arguments_name(lua_State *lua, const char *function, int index, const char *wanted);

Chart *stance_arguments_machine(lua_State *lua, const char *function, int index);

/* A target, looked up as if written in state `from`. */
StateId stance_arguments_state(lua_State *lua, const char *function, int index, const Chart *chart,
                               StateId from);

Ticks stance_arguments_seconds(lua_State *lua, const char *function, int index);

void stance_arguments_refuse_loading(lua_State *lua, const char *function);

/* The entity whose callback is running. Raises an error if there is none. */
Entity *stance_arguments_caller(lua_State *lua, const char *function);

/* Raises the core's error message, unless `result` is RESULT_OK. */
void stance_arguments_check_result(lua_State *lua, const char *function, Result result);

/* ---- What every `send` checks, kept inline ------------------------------------------------- */

/* The slow paths of the functions below. */
void stance_arguments_refuse_change(lua_State *lua, const char *function);
Entity *stance_arguments_find_entity(lua_State *lua, const char *function, int index);
Symbol stance_arguments_intern(lua_State *lua, const char *function, int index, const char *wanted);

/* Raises an error while a file loads, or in a read-only callback. Returns the core. */
static inline Core *arguments_allow_change(lua_State *lua, const char *function) {
    const Runtime *runtime = runtime_of(lua);
    const Call *call = &runtime->core->call;
    if (RARELY(runtime->loading || (call->entity && call_kind(call->kind)->is_read_only)))
        stance_arguments_refuse_change(lua, function);
    return runtime->core;
}

/* The entity may be dead. NULL if it has been released. */
static ALWAYS_INLINE Entity *arguments_entity(lua_State *lua, const char *function, int index) {
    Runtime *runtime = runtime_of(lua);
    Entity *entity = entity_tables_guess(&runtime->entity_tables, &runtime->core->play,
                                         direct_topointer(lua, index));
    return entity ? entity : stance_arguments_find_entity(lua, function, index);
}

/* As stance_arguments_name, but the name may be freed once no message holds it. */
static ALWAYS_INLINE Symbol arguments_transient_name(lua_State *lua, const char *function,
                                                     int index, const char *wanted) {
    const void *string = direct_topointer(lua, index);
    const CachedName *cached = values_cached_name(&runtime_of(lua)->values, string);
    if (string && cached->string == string) return cached->symbol;
    return stance_arguments_intern(lua, function, index, wanted);
}

static ALWAYS_INLINE Symbol arguments_event(lua_State *lua, const char *function, int index) {
    return arguments_transient_name(lua, function, index, "an event's name");
}

#endif
