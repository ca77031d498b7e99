/* Game functions as Lua values. The game's code is called from Lua but never raises: a failure is
 * recorded in the stance_call, and raised once the game's function has returned. */
#ifndef STANCE_GAME_FUNCTIONS_H
#define STANCE_GAME_FUNCTIONS_H

#include "declarations/signature.h"
#include "host.h"

typedef struct GameFunction {
    stance_function function;
    void *context;
    const char *name;
    Signature signature;
} GameFunction;

/* Pushes a Lua function that calls the game's. */
void stance_game_function_push(lua_State *lua, const GameFunction *target);

/* The GameFunction behind the value at `index`, which the caller may modify. NULL if the value is
 * not a game function. */
GameFunction *stance_game_function_at(lua_State *lua, int index);

#endif
