/* Comparing and hashing values without looking inside tables. Neither function raises. */
#ifndef STANCE_SCALARS_H
#define STANCE_SCALARS_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

/* As lua_rawequal, but NaN equals NaN. */
bool stance_scalars_are_equal(lua_State *lua, int a, int b);

/* The same, but 30.0 is not 30, and -0.0 is not 0.0. */
bool stance_scalars_are_identical(lua_State *lua, int a, int b);

/* Equal for equal numbers, strings and booleans, and the same on every machine, since saves hold
 * it. Any other value counts only by its type. */
uint64_t stance_scalars_hash(lua_State *lua, int index);

#endif
