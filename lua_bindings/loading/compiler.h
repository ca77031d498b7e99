/* Compiles scripts, and keeps the compiled code of those that a reload finds unchanged. */
#ifndef STANCE_COMPILER_H
#define STANCE_COMPILER_H

#include "diagnostics/sources.h"
#include "runtime/runtime.h"

/* Drops the cached code of every file not in `sources`. Also call it before the first
 * compilation. */
void stance_compiler_keep(lua_State *lua, const Sources *sources);

/* Pushes a script as a function whose globals are the table at `environment`. If it does not
 * compile, pushes nothing and returns false; see the runtime's `fault`. */
bool stance_compiler_push(lua_State *lua, const Source *source, int environment);

#endif
