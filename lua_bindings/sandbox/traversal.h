/* `pairs` and `next`, which go in the order of runtime/key_order.h. */
#ifndef STANCE_TRAVERSAL_H
#define STANCE_TRAVERSAL_H

#include <lua.h>

int stance_traversal_pairs(lua_State *lua);
int stance_traversal_next(lua_State *lua);

#endif
