/* What a script's text declares at its top level, which Lua itself keeps no record of. */
#ifndef STANCE_DECLARATIONS_H
#define STANCE_DECLARATIONS_H

#include <lua.h>

#include "diagnostics/sources.h"

typedef enum LocalKind {
    LOCAL_NONE,
    LOCAL_ALIAS, /* `local Enemy = require "orc"`, `local pick = moves.jab`: defined elsewhere */
    LOCAL_OWN
} LocalKind;

/* Pushes a table for the functions below. It keeps no reference to `source`. */
void stance_declarations_push(lua_State *lua, const Source *source);

/* Whether `name` is a local outside any function. */
LocalKind stance_declarations_local(lua_State *lua, int declarations, const char *name);

/* The name in `function Bag:add` or `local heal = function`, if that is the only function to start
 * on `line` and is not nested. Else NULL. The string is valid as long as the table. */
const char *stance_declarations_function(lua_State *lua, int declarations, int line);

/* A hash of the tokens of the functions that start on `line`. */
uint64_t stance_declarations_hash(lua_State *lua, int declarations, int line);

#endif
