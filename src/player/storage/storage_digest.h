/* Tells cheaply whether `storage` has changed. Scripts can write to it through any alias of any of
 * its tables, so it must be read; but unlike packing, a digest needs no sorting and no Lua
 * memory. */
#ifndef STANCE_STORAGE_DIGEST_H
#define STANCE_STORAGE_DIGEST_H

#include <stdint.h>

struct lua_State;

/* A hash of the value on top of the stack and all that it holds, or 0 if that is nested too deep.
 * Equal data may give different digests. */
uint64_t storage_digest(struct lua_State *lua);

#endif
