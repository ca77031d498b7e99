/* What scripts can see. They reach nothing outside the game, and no address.
 *
 * An environment is an empty table, so that every assignment to a global is caught. Its __index is
 * a plain table of globals, so reading one calls no function. */
#ifndef STANCE_SANDBOX_H
#define STANCE_SANDBOX_H

#include <lua.h>
#include <stdbool.h>

/* Fills the table of globals with what is safe of the standard library. */
void stance_sandbox_open(lua_State *lua);

/* Pushes the table behind every environment: the standard library, the verbs, and whatever else is
 * put there, which thus outlives reloads. */
void stance_sandbox_push_globals(lua_State *lua);

/* Pops a value into that table, and replaces any of that name in the scripts now playing. */
void stance_sandbox_define(lua_State *lua, const char *name);

/* The same for a table of functions. Each later environment gets its own copy, as it does of
 * `math`. */
void stance_sandbox_define_library(lua_State *lua, const char *name);

/* Pops a value, and makes it a fallback: a global that any other of that name overrides, whenever
 * that is defined. Every word added since the first release is a fallback, so that it breaks no
 * older game. */
void stance_sandbox_define_fallback(lua_State *lua, const char *name);

/* Pushes the table of fallbacks, by name. */
void stance_sandbox_push_fallbacks(lua_State *lua);

/* Pushes a fresh environment, in which an undefined global or any assignment is an error. Nothing
 * that scripts did to an earlier one, or to its libraries, shows in it. */
void stance_sandbox_push_environment(lua_State *lua);

/* Makes the environment at `index` the one in force, whose `string` table supplies extra string
 * methods. A fresh environment is in force from the start, so this is only for going back after a
 * failed load. Never raises. */
void stance_sandbox_put_in_force(lua_State *lua, int index);

/* Pushes an environment for third-party code, which may have globals of its own, and otherwise
 * sees those of the one at `index`. It does not see the fallbacks whose names are keys of the table
 * on top, which it replaces. */
void stance_sandbox_push_lenient(lua_State *lua, int index);

/* The __newindex of a table of the game's functions. */
int stance_sandbox_refuse_member(lua_State *lua);

/* Whether the table at `index` refuses assignments: a strict environment, or a table of the game's
 * functions. */
bool stance_sandbox_is_strict(lua_State *lua, int index);

/* Pushes `load` for third-party code: it takes only text, and its chunks get that environment. */
void stance_base_library_push_load(lua_State *lua, int environment);

/* Each replaces functions in the library on top of the stack. */
void stance_base_library_open(lua_State *lua);
void stance_string_library_open(lua_State *lua);
void stance_pattern_library_open(lua_State *lua);
void stance_utf8_library_open(lua_State *lua);
void stance_table_library_open(lua_State *lua);

#endif
