/* Stands in for a C game, so that its scripts can be checked, tested and played without it.
 *
 * The game's host lists what it gives scripts in a file (declarations/definitions_file.h). From
 * that come a default for each function, and a zeroed body for each entity. Calls and writes are
 * checked by the same code as in the game. Everything made here is freed with the host. */
#ifndef STANCE_STAND_INS_H
#define STANCE_STAND_INS_H

#include "stance.h"

struct lua_State;

/* Call it before loading, once the host has its other globals. In any game it defines `caller`.
 * False when memory runs out. */
bool stand_ins_open(stance_host *host, const char *folder);

/* Pushes a table of the names that the C game declares, such as "level.is_wall" and "body.hp", or
 * nil if the game is not one. A name maps to true if it may have any members, and otherwise to
 * false. */
void stand_ins_push_names(struct lua_State *lua);

/* Whether the loaded scripts are a C game's that binds no action in conf.lua. Its actions then come
 * from stance_input, and may have any name. */
bool stand_ins_has_own_input(stance_host *host);

/* Makes input polls work as in such a game, using the state set by stand_ins_press. */
void stand_ins_use_own_input(stance_host *host);

/* `label` is an action's name, or a player's as "2:jump". */
stance_status stand_ins_press(stance_host *host, const char *label, bool down);

/* For an entity that a test has spawned, and that has yet to enter: moves each field that is named
 * after one of the game's structs, as `body = { hp = 3 }`, from its `self` into its body. Raises
 * the same errors as a script's write. */
void stand_ins_fill_body(struct lua_State *lua, int self);

#endif
