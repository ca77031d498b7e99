/* Stores the globals that a game gives its scripts. A dotted name goes in a read-only table. */
#ifndef STANCE_GLOBALS_H
#define STANCE_GLOBALS_H

#include "host.h"

/* Fails, with an error under `function`, unless `name` is a valid, possibly dotted, Lua name and
 * the host is idle. */
stance_status stance_globals_check_name(stance_host *host, const char *function, const char *name);

/* Pushes the value that scripts have under `name`, or nil if the name is free for the game. False
 * if the name belongs to Stance, or a prefix of it is not a table. May raise. */
bool stance_globals_push_earlier(lua_State *lua, const char *name);

/* Replaces the table on top with a read-only view of it. May raise. */
void stance_globals_make_group(lua_State *lua);

/* Pops a value and stores it under `name`, which must be free. May raise. */
void stance_globals_put(lua_State *lua, const char *name);

stance_status stance_globals_refuse_taken(stance_host *host, const char *function,
                                          const char *name);

#endif
