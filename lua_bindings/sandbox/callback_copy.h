/* Makes a copy of a callback without the safepoint at its start, by editing its bytecode.
 *
 * That safepoint is there to catch recursion, and a copy that only the host calls cannot recurse.
 * It matters only in a short function, so only the simplest are copied: those with a fixed list of
 * parameters, no function inside, and under 128 instructions. */
#ifndef STANCE_CALLBACK_COPY_H
#define STANCE_CALLBACK_COPY_H

#include <lua.h>

/* Replaces the function on top with such a copy, which shares its upvalues, or leaves it. */
void stance_callback_copy_without_safepoint(lua_State *lua);

#endif
