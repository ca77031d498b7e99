/* Gives several tables and closures new contents in place, all of them or none. */
#ifndef STANCE_OVERWRITE_H
#define STANCE_OVERWRITE_H

#include <lua.h>

/* Adds an overwrite of the value at `target` to the list at `overwrites`. Pops the new metatable or
 * nil, and beneath it a table of the new fields. A closure's fields are its upvalues, by name. */
void stance_overwrite_plan(lua_State *lua, int overwrites, int target);

/* If it raises, for want of memory, nothing has changed. */
void stance_overwrite_all(lua_State *lua, int overwrites);

/* Pops a metatable or nil, and sets it. Never raises. Any `__gc` that a script has since added to
 * it is hidden from Lua, which would run it with no watchdog. */
void stance_overwrite_metatable(lua_State *lua, int table);

#endif
