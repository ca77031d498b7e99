/* Game functions as Lua values. The game's code runs between Lua's frames and never raises: a
 * failure is noted in the call, and raised once the game has returned. */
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

/* What the value at `index` calls, which may be changed. NULL if it is no game function. */
GameFunction *stance_game_function_at(lua_State *lua, int index);

#endif
