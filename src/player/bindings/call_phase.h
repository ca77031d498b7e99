/* When the functions of `game` and `input` may be called. */
#ifndef STANCE_CALL_PHASE_H
#define STANCE_CALL_PHASE_H

#include <lauxlib.h>

#include "bindings_support.h"
#include "stance_lua.h"

/* Raises an error unless the script that is running may change the game. */
static inline void call_phase_require_playing(lua_State *lua, const char *function) {
    stance_phase phase = stance_host_phase(stance_lua_host(lua));
    const char *when = phase == STANCE_PHASE_LOADING    ? "while a file loads"
                       : phase == STANCE_PHASE_DRAWING  ? "in a draw"
                       : phase == STANCE_PHASE_DECIDING ? "in a guard or a condition"
                                                        : NULL;
    if (when)
        luaL_error(lua, "%s: not allowed %s; call it from an action or an `enter`", function, when);
}

/* Raises an error while a file loads, when there is no input yet. */
static inline void call_phase_require_loaded(lua_State *lua, const char *function,
                                             const char *lack) {
    if (stance_host_phase(stance_lua_host(lua)) == STANCE_PHASE_LOADING)
        luaL_error(lua, "%s: %s while a file loads; ask in a callback", function, lack);
}

#endif
