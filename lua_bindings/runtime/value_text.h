/* Values as text, the same in every run and on every system. */
#ifndef STANCE_VALUE_TEXT_H
#define STANCE_VALUE_TEXT_H

#include <lua.h>

/* As luaL_tolstring, without addresses: an entity is "orc#7", and another table "table". */
const char *stance_value_text_push(lua_State *lua, int index);

#endif
