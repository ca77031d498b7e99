/* What the player's own Lua libraries, such as `gfx` and `game`, need of the host. */
#ifndef STANCE_BINDINGS_SUPPORT_H
#define STANCE_BINDINGS_SUPPORT_H

#include "stance.h"

struct lua_State;

typedef enum stance_phase {
    STANCE_PHASE_IDLE,
    STANCE_PHASE_LOADING,
    STANCE_PHASE_DECIDING, /* a guard or a condition */
    STANCE_PHASE_DRAWING,
    STANCE_PHASE_PLAYING
} stance_phase;

stance_phase stance_host_phase(const stance_host *host);

/* The number and machine of the entity whose callback is running. 0 and "" if there is none. */
uint64_t stance_host_caller(const stance_host *host, const char **machine);

/* `listener` is called before and after drawing each entity and all that its scenes own, even if
 * the drawing fails. It must not call the host. */
void stance_host_on_draw(stance_host *host, void (*listener)(void *context, bool begins),
                         void *context);

/* As stance_lua_define, for a table of functions. Each load gets a copy of its own, so nothing that
 * scripts write there outlives a reload. */
void stance_bindings_define_library(struct lua_State *lua, const char *name);

/* Promises that the caller will not use stance_lua to run its own Lua code. The watchdog can then
 * work without Lua's debug hook. */
void stance_bindings_use_only_c(stance_host *host);

/* Replaces a read-only table from read_data with its underlying table, which allows raw reads and
 * must not be changed. Other values are left as they are. */
void stance_bindings_unwrap(struct lua_State *lua, int index);

#endif
