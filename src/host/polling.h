/* The callback behind input.down and input.axis. In a C game it reports what was passed to
 * stance_input. The player, which has keys and sticks too, supplies its own. */
#ifndef STANCE_POLLING_H
#define STANCE_POLLING_H

#include <stdbool.h>

#include "text.h"

struct lua_State;

typedef struct stance_pressure {
    bool down;
    int tilt, full_tilt; /* the current and the maximum deflection; `full_tilt` is never 0 */
} stance_pressure;

/* `player` is that of the calling entity, or 0. For an unknown name it returns false, with an error
 * message in `why`. */
typedef bool (*stance_poll)(void *context, const char *name, int player, stance_pressure *pressure,
                            Text *why);

/* Sets the poll callback, and pushes a new table with `down` and `axis`, for the caller to extend
 * and define as `input`. May raise. */
void stance_bindings_push_input(struct lua_State *lua, stance_poll poll, void *context);

#endif
