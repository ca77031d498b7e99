/* How the core and the runtime reach the game's callbacks, and what the host sets up for them. */
#ifndef STANCE_HOOKS_H
#define STANCE_HOOKS_H

#include "host.h"

RuntimeHooks stance_hooks_for_runtime(stance_host *host);

/* The trace hook is left unset. */
Watchers stance_hooks_for_core(stance_host *host);

/* Tells the game of an entity's end. `read_only` is as for stance_callout_begin. */
void stance_hooks_tell_end(stance_host *host, const Entity *entity, const char *read_only);

/* Asks the game for the `user` of each entity of a restored game. Call it before any script runs.
 */
void stance_hooks_tell_restore(stance_host *host);

#endif
