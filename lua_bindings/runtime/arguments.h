/* Checks for functions that scripts call. Each raises an error that starts with the name of the
 * `function`, and says what it wanted. */
#ifndef STANCE_ARGUMENTS_H
#define STANCE_ARGUMENTS_H

#include <lua.h>

#include "core.h"

/* "send: argument 1 must be an entity, but is nil". */
int stance_arguments_fail(lua_State *lua, const char *function, int index, const char *wanted);

/* The entity may be dead. NULL if it has been released. */
Entity *stance_arguments_entity(lua_State *lua, const char *function, int index);

/* A non-empty string. `wanted` describes it for the error message, as in "an event's name". */
Symbol stance_arguments_name(lua_State *lua, const char *function, int index, const char *wanted);

/* The same for an event to be sent, as stance_values_to_event. */
Symbol stance_arguments_event(lua_State *lua, const char *function, int index);

Chart *stance_arguments_machine(lua_State *lua, const char *function, int index);

/* A target, looked up as if written in state `from`. */
StateId stance_arguments_state(lua_State *lua, const char *function, int index, const Chart *chart,
                               StateId from);

Ticks stance_arguments_seconds(lua_State *lua, const char *function, int index);

void stance_arguments_refuse_loading(lua_State *lua, const char *function);

/* Raises an error while a file loads, or in a read-only callback. Returns the core. */
Core *stance_arguments_allow_change(lua_State *lua, const char *function);

/* The entity whose callback is running. Raises an error if there is none. */
Entity *stance_arguments_caller(lua_State *lua, const char *function);

/* Raises the core's error message, unless `result` is RESULT_OK. */
void stance_arguments_check_result(lua_State *lua, const char *function, Result result);

#endif
