/* Gives several tables and closures new contents in place, all of them or none. */
#ifndef STANCE_OVERWRITE_H
#define STANCE_OVERWRITE_H

#include <lua.h>

/* Pops a metatable or nil and, beneath it, a table of fields, for the value at `target`, into the
 * list at `overwrites`. A closure's fields are its upvalues, by name. */
void stance_overwrite_plan(lua_State *lua, int overwrites, int target);

/* If it raises, for want of memory, nothing has changed. */
void stance_overwrite_all(lua_State *lua, int overwrites);

/* Pops a metatable or nil, and sets it. Never raises. A `__gc` that a script has added to it since
 * it was first set stays unknown to Lua, which would run it with no watchdog. */
void stance_overwrite_metatable(lua_State *lua, int table);

#endif
