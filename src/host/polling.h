/* Where input.down and input.axis get their answers. In a C game that is what stance_input has
 * said. The player, which has keys and sticks too, answers for itself. */
#ifndef STANCE_POLLING_H
#define STANCE_POLLING_H

#include <stdbool.h>

#include "text.h"

struct lua_State;

typedef struct stance_pressure {
    bool down;
    int tilt, full_tilt; /* how far it is pushed, of how far it can be; the second is never 0 */
} stance_pressure;

/* `player` is that of the entity that asks, or 0. For an unknown name it returns false, and says so
 * in `why`. */
typedef bool (*stance_poll)(void *context, const char *name, int player, stance_pressure *pressure,
                            Text *why);

/* Sets the poll, and pushes a new table with `down` and `axis`, to be added to and defined as
 * `input`. May raise. */
void stance_bindings_push_input(struct lua_State *lua, stance_poll poll, void *context);

#endif
