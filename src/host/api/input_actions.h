/* Actions: the game says which are down, and scripts hear and poll them. */
#ifndef STANCE_INPUT_ACTIONS_H
#define STANCE_INPUT_ACTIONS_H

#include "host.h"

/* Gives scripts `input`, unless the game has something of that name. May raise. */
void stance_input_actions_open(lua_State *lua);

#endif
