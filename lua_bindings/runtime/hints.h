/* Guesses at what a script meant, for the end of an error message. Nothing here raises. */
#ifndef STANCE_HINTS_H
#define STANCE_HINTS_H

#include <lua.h>

#include "text.h"

/* For a name found in neither `globals` nor `fallbacks`: says why the sandbox lacks it, or suggests
 * a similar name. */
void stance_hints_add_for_global(lua_State *lua, int globals, int fallbacks, const char *name,
                                 Text *text);

/* For Lua's own `message`, if it blames a nil field, method or global. From a message handler. */
void stance_hints_add_for_error(lua_State *lua, const char *message, Text *text);

#endif
