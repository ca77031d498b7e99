/* Distinguishes the tables that only one entity holds from shared ones. Only unshared tables may
 * take an edited default. */
#ifndef STANCE_SHARING_H
#define STANCE_SHARING_H

#include "runtime/runtime.h"

void stance_sharing_open(lua_State *lua);

/* Notes that the table at `index` was made by scripts that a reload is about to replace. */
void stance_sharing_note_loaded(lua_State *lua, int index);

/* For a table in a `self`: whether loading made it, or another entity, `world`, a payload or a
 * global reaches it too. The first call walks all of those, and if it raises, leaves the memory
 * limit lifted. The results are cached until stance_sharing_forget, which never raises. */
bool stance_sharing_is_shared(lua_State *lua, int index);
void stance_sharing_forget(lua_State *lua);

#endif
