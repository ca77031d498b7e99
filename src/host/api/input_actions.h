/* Input actions: the game reports which are down, and scripts get events and can poll them. */
#ifndef STANCE_INPUT_ACTIONS_H
#define STANCE_INPUT_ACTIONS_H

#include "host.h"

/* Gives scripts `input`, unless the game has something of that name. May raise. */
void stance_input_actions_open(lua_State *lua);

#endif
