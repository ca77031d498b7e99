/* Compiles scripts with safepoints, at which the watchdog can run without a hook, a signal or a
 * thread.
 *
 * Code can only run long by looping or by calling, so a safepoint is written into the text at the
 * start of each function and each loop, and before each `goto`. It is two instructions, which
 * advance a hidden local by one link in a ring of tables. One link is missing, and its __index
 * calls the watchdog. Lines keep their numbers. A short callback runs without the safepoint at
 * its start: see callback_copy.h. */
#ifndef STANCE_SAFEPOINTS_H
#define STANCE_SAFEPOINTS_H

#include <lua.h>
#include <stdbool.h>

/* As luaL_loadbufferx for text, which must be followed by a NUL. It adds safepoints only if the
 * watchdog wants them. If they cannot be added, as in a function with all the locals that Lua
 * allows, the watchdog falls back to its hook. */
int stance_safepoints_load(lua_State *lua, const char *text, size_t size, const char *name);

/* A chunk gets the ring by indexing a string with a special key. Call this from the strings'
 * __index: if the key at `index` is that request, it pushes the ring and returns true. */
bool stance_safepoints_answer(lua_State *lua, int index);

#endif
