/* Stands in for a C game, so that its scripts can be checked, tested and played without it.
 *
 * The game's host has written down what it gives scripts (declarations/definitions_file.h). From
 * that come a default for each function, and a zeroed body for each entity. Calls and writes are
 * checked by the same code as in the game. All that is made here ends with the host. */
#ifndef STANCE_STAND_INS_H
#define STANCE_STAND_INS_H

#include "stance.h"

struct lua_State;

/* Call it before loading, once the host has its other globals. In any game it defines `caller`.
 * False when memory runs out. */
bool stand_ins_open(stance_host *host, const char *folder);

/* Pushes a table of the names that the C game declares, such as "level.is_wall" and "body.hp", or
 * nil if the game is not one. A name is true if anything may lie inside it, and otherwise false. */
void stand_ins_push_names(struct lua_State *lua);

#endif
