/* Tells one beat's function from another's, so that a reload can align an edited sequence. */
#ifndef STANCE_FINGERPRINT_H
#define STANCE_FINGERPRINT_H

#include <lua.h>
#include <stdint.h>

/* A hash of a function's code and of the plain values that it captured, as in `say "hello"`. It
 * does not depend on lines or addresses. It is 0 for anything but a Lua function. */
uint32_t stance_fingerprint_of(lua_State *lua, int index);

#endif
