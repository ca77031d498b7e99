/* One value of plain data as a file of its own, for the player's `storage`. */
#ifndef STANCE_PLAIN_DATA_H
#define STANCE_PLAIN_DATA_H

#include "stance.h"

struct lua_State;

/* Encodes the value at `index`. The host owns the bytes, which are valid until the next call.
 * `name` is the root of the path in an error message. */
stance_status stance_plain_data_encode(stance_host *host, struct lua_State *lua, int index,
                                       const char *name, const void **bytes, size_t *size);

/* Pushes what was encoded, or nothing if it fails. */
stance_status stance_plain_data_decode(stance_host *host, struct lua_State *lua, const void *bytes,
                                       size_t size);

#endif
