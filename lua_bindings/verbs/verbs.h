/* The functions that callbacks call. Each checks all its arguments before it changes anything. */
#ifndef STANCE_VERBS_H
#define STANCE_VERBS_H

#include <lua.h>

/* Adds them all to the globals. */
void stance_verbs_open(lua_State *lua);

/* Adds those about entities and their clocks to the table on top. */
void stance_entity_verbs_open(lua_State *lua);

/* Defines those about tags and players, as fallbacks. */
void stance_character_verbs_open(lua_State *lua);

#endif
