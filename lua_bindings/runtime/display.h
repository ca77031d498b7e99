/* Values as text, the same in every run and on every system. */
#ifndef STANCE_DISPLAY_H
#define STANCE_DISPLAY_H

#include <lua.h>

/* As luaL_tolstring, without addresses: an entity is "orc#7", and another table "table". */
const char *stance_display_push(lua_State *lua, int index);

#endif
