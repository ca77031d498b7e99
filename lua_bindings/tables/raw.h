/* Tables handled raw: no metamethod runs, and so no script. Indexes may be relative. */
#ifndef STANCE_RAW_H
#define STANCE_RAW_H

#include <lua.h>

/* Pushes an empty table whose keys are weak. */
void stance_raw_push_weak(lua_State *lua);

/* The same, whose values are weak. */
void stance_raw_push_cache(lua_State *lua);

/* Writes every field of the table at `from` into the one on top. */
void stance_raw_copy_fields(lua_State *lua, int from);

/* Never raises. */
size_t stance_raw_count_keys(lua_State *lua, int table);

/* As lua_setmetatable, but it refuses one with a __gc, which would run where nothing can stop it.
 * Use it for every metatable that came from a script. */
void stance_raw_set_metatable(lua_State *lua, int index);

#endif
