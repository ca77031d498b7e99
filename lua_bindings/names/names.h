/* Names for what the scripts made while loading, so that lasting data can refer to it in a save and
 * find its counterpart after a reload. docs/reloading.md has the rules.
 *
 * A name is a string that depends on no address, and that under the same scripts always leads back
 * to the same value. Every function here may raise for want of memory, unless it says otherwise. */
#ifndef STANCE_NAMES_H
#define STANCE_NAMES_H

#include "diagnostics/sources.h"
#include "runtime/runtime.h"

void stance_names_open(lua_State *lua);

/* ---- Loading -------------------------------------------------------------------------------- */

/* Call these two around a load. `end` never raises, and must be called even if `begin` raised. */
void stance_names_begin(lua_State *lua, const Sources *sources);
void stance_names_end(lua_State *lua, bool keep);

/* Records what a file returned, which is on top of the stack and stays there. Also used for a
 * library that a callback is the first to require. */
void stance_names_add_result(lua_State *lua, const char *path);

/* Records what the files have made, once all have run. Pops the environment of lib/. */
void stance_names_record(lua_State *lua);

/* Calls `visit` with each function that was recorded on top of the stack, which it may pop. */
void stance_names_each_function(lua_State *lua, void (*visit)(void *context), void *context);

/* ---- From a value to its name --------------------------------------------------------------- */

typedef enum NameKind {
    NAMING_NONE,   /* nothing is pushed */
    NAMING_CODE,   /* a registered value, a function or a class: only the name is stored */
    NAMING_ENTRY,  /* an entry that is unchanged since loading */
    NAMING_DATA,   /* a part of a data file */
    NAMING_CHANGED /* a closure that lost its name by changing. Pushes the changed upvalue */
} NameKind;

/* Clears the cache of which values have changed. Call this if scripts may have run since the last
 * call. */
void stance_names_look_afresh(lua_State *lua);

/* Pushes the name that the table or function at `index` has in the scripts now playing. */
NameKind stance_names_push(lua_State *lua, int index, bool as_metatable);

/* A metatable that only makes a table weak is named by its mode, since libraries create these at
 * run time. Pushes that name, or returns false. */
bool stance_names_push_weak_mode(lua_State *lua, int index);

/* A quick filter for a walk over many tables, of which few have names. `push_filter` pushes two
 * values, which `pass_filter` uses to rule most tables out. */
int stance_names_push_filter(lua_State *lua);
bool stance_names_pass_filter(lua_State *lua, int filter, int index);

/* Whether loading made the table at `index`, so that all scripts may share it. */
bool stance_names_is_from_loading(lua_State *lua, int index);

/* ---- From a name to its value --------------------------------------------------------------- */

typedef enum NameUse { NAME_OF_FUNCTION, NAME_OF_TABLE, NAME_OF_METATABLE } NameUse;

/* Pushes the value of the name at `index`, in the scripts that are loading, or else in those
 * running. False, with nothing pushed, unless exactly one value matches. It may read a data file or
 * run a library, and then sets `*ran_files`. */
bool stance_names_find(lua_State *lua, int index, NameUse use, bool *ran_files);

/* In a reload: the value at `index` has no counterpart, and stays under its old name. */
void stance_names_keep_orphan(lua_State *lua, int index, int name);

/* Pushes the orphan kept under the name at `index`, or returns false. */
bool stance_names_find_orphan(lua_State *lua, int index, NameUse use);

/* Gives the name to a placeholder for a missing value, until a reload finds the real one. */
void stance_names_add_placeholder(lua_State *lua, int index, int name);

/* Adds to the list at `overwrites` (see overwrite.h) the changes that restore a named value to its
 * state when loading ended. */
void stance_names_plan_undo(lua_State *lua, int index, int overwrites);

#endif
