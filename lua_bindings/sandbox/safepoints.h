/* Compiles scripts with safepoints, at which the watchdog gets its turn without a hook, a signal or
 * a thread.
 *
 * Code can only run long by going round a loop or by calling, so a safepoint is written into the
 * text at the start of each function and each loop, and before each `goto`. It is two instructions,
 * which move a hidden local one link on in a ring of tables. One link is missing, and its __index
 * calls the watchdog. Lines keep their numbers. A call from the host skips the one at the start. */
#ifndef STANCE_SAFEPOINTS_H
#define STANCE_SAFEPOINTS_H

#include <lua.h>
#include <stdbool.h>

/* As luaL_loadbufferx for text, which must be followed by a NUL. It adds safepoints only if the
 * watchdog wants them. If they cannot be added, as in a function with all the locals that Lua
 * allows, the watchdog takes to its hook instead. */
int stance_safepoints_load(lua_State *lua, const char *text, size_t size, const char *name);

/* A chunk gets the ring by reading a field of a string. For the __index of strings: if that is
 * what reads the key at `index`, pushes the ring. */
bool stance_safepoints_answer(lua_State *lua, int index);

#endif
