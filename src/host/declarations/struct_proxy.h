/* A bound struct as scripts see it. A proxy holds no pointer into the game: each use looks up the
 * entity and its `user` afresh, so one that a script keeps can never reach freed memory. */
#ifndef STANCE_STRUCT_PROXY_H
#define STANCE_STRUCT_PROXY_H

#include "declarations/structs.h"

/* Pushes a proxy with no members, for the entity whose callback is running. May raise. */
void stance_struct_proxy_push(lua_State *lua, const BoundStruct *bound);

/* Replaces the members of the proxy on top. False if that is no proxy of `bound`. May raise. */
bool stance_struct_proxy_fill(lua_State *lua, const BoundStruct *bound,
                              const BoundMembers *members);

#endif
