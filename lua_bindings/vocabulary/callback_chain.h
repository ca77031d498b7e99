/* Several callbacks of one kind, from a state and its plain lists, as the one function that the
 * core calls. An error in one skips the rest, as it would the rest of a function. */
#ifndef STANCE_CALLBACK_CHAIN_H
#define STANCE_CALLBACK_CHAIN_H

#include <lua.h>
#include <stdbool.h>

/* `chain` is the absolute index of a list, or of nil for an empty one. A nil is not added. */
void stance_callback_chain_add(lua_State *lua, int chain, int function);

/* Pushes the only function of a chain, or else a C closure whose upvalues are its functions. */
void stance_callback_chain_push(lua_State *lua, int chain, bool reversed);

#endif
