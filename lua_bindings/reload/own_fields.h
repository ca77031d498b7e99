/* The fields of a `self` that have been seen to differ from their defaults, and so no longer follow
 * them.
 *
 * A field's path is a series of steps, as in a name. A set of paths is one symbol, whose text lists
 * them in order, so entities with the same set share it and a save can hold it. */
#ifndef STANCE_OWN_FIELDS_H
#define STANCE_OWN_FIELDS_H

#include "runtime/runtime.h"

/* Sets the runtime's `find_own_fields` hook. */
void stance_own_fields_open(lua_State *lua);

/* Pushes a table with each path of `set` as a key, which must not be changed. `set` may be 0. */
void stance_own_fields_push(lua_State *lua, Symbol set);

/* Pops a table with paths as keys, and returns the union of those paths and `set`. */
Symbol stance_own_fields_add(lua_State *lua, Symbol set);

#endif
