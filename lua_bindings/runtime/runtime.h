/* The scripts' side of a host: its Lua state, and what ties Lua values to the core.
 *
 * A function here that takes a lua_State may raise a Lua error, unless it says otherwise, so it
 * belongs in a lua_CFunction or under stance_runtime_protect. One that takes the Runtime never
 * raises. No error may pass through the core's frames or the game's. */
#ifndef STANCE_RUNTIME_H
#define STANCE_RUNTIME_H

#include <lua.h>

#include "core.h"
#include "runtime/entity_tables.h"
#include "runtime/faults.h"
#include "runtime/heap.h"
#include "runtime/key_order.h"
#include "runtime/random.h"
#include "runtime/values.h"
#include "runtime/watchdog.h"
#include "sandbox/sandbox.h"

/* How the runtime reaches the host. Each returns normally, except that `emit` raises when memory
 * runs out. */
typedef struct RuntimeHooks {
    void *context;
    void (*print)(void *context, const char *text);
    /* A callback failed. `repeated` if the same was reported since stance_runtime_forget_faults. */
    void (*fault)(void *context, const Fault *fault, bool repeated);
    /* The payload is on top of `lua`'s stack. */
    void (*emit)(void *context, lua_State *lua, Entity *from, Symbol event);
} RuntimeHooks;

typedef struct RuntimeConfig {
    RuntimeHooks hooks;
    uint64_t seed;
    double watchdog_seconds;    /* 0 for no watchdog */
    double (*clock)(void);      /* seconds from any fixed moment, for the watchdog */
    double (*work_clock)(void); /* the same, but only while this thread runs */
} RuntimeConfig;

/* What lies on the shelf: the stack of a thread that never runs, so that these indexes hold at any
 * time. The callbacks' thread starts with the same values, up to SHELF_NAMES. Lists have `false`
 * in their gaps, so that a write within one needs no memory. */
typedef enum Shelf {
    SHELF_HANDLER = 1,
    SHELF_SLOTS,       /* functions, by slot */
    SHELF_SELVES,      /* by entity index */
    SHELF_OBJECTS,     /* by payload */
    SHELF_NAMES,       /* the strings of events, by symbol */
    SHELF_GONE,        /* weak: from the `self` of an entity that has left the core to who it was */
    SHELF_SPARE_NOTES, /* the same for when memory has run out, as a list: self, who, self, ... */
    SHELF_WORLD,
    SHELF_REGISTERED,       /* from a name to the value registered under it */
    SHELF_REGISTERED_NAMES, /* and back */
    SHELF_CACHED_NAMES,     /* keeps the strings in the cache of symbols where they are */
    SHELF_Z,                /* "z" */
    SHELF_GLOBALS,          /* of the environment in force */
    SHELF_TOP = SHELF_GLOBALS
} Shelf;

typedef struct Runtime {
    Core *core;
    lua_State *lua; /* for the host's own work and for loading */
    lua_State *callbacks;
    lua_State *shelf;
    Watchdog watchdog;
    Heap heap;
    EntityTables entity_tables;
    Values values;
    RuntimeConfig config;
    bool loading; /* set by the loader while files run */
    Random random, draw_random;
    IndexMap reported; /* how often each fault has been seen, by its hash */
    Fault fault;       /* the last, from any function here */
} Runtime;

/* Sets the core's `scripts` hooks and those of its payloads, but for `merge_data`. Returns NULL
 * when memory runs out. Free the core before destroying its runtime. */
Runtime *stance_runtime_create(Core *core, const RuntimeConfig *config);
void stance_runtime_destroy(Runtime *runtime);

static inline Runtime *runtime_of(lua_State *lua) {
    return *(Runtime **)lua_getextraspace(lua);
}

/* Forgets every `self`, empties `world` and restarts math.random. Call it before
 * stance_core_clear, so that a `self` which a script still holds keeps its name. */
void stance_runtime_clear(Runtime *runtime);

/* These two never raise. */
static inline void shelf_push(lua_State *lua, Shelf what) {
    lua_State *shelf = runtime_of(lua)->shelf;
    lua_pushvalue(shelf, what);
    lua_xmove(shelf, lua, 1);
}

static inline void shelf_push_item(lua_State *lua, Shelf list, lua_Integer item) {
    lua_State *shelf = runtime_of(lua)->shelf;
    lua_rawgeti(shelf, list, item);
    lua_xmove(shelf, lua, 1);
}

/* Pops a value onto the shelf. Never raises. */
static inline void shelf_replace(lua_State *lua, Shelf what) {
    lua_State *shelf = runtime_of(lua)->shelf;
    lua_xmove(lua, shelf, 1);
    lua_replace(shelf, what);
}

/* Pops a value into an item that the list has. Never raises. */
static inline void shelf_set_item(lua_State *lua, Shelf list, lua_Integer item) {
    lua_State *shelf = runtime_of(lua)->shelf;
    lua_xmove(lua, shelf, 1);
    lua_rawseti(shelf, list, item);
}

static inline void shelf_drop_item(Runtime *runtime, Shelf list, lua_Integer item) {
    lua_pushboolean(runtime->shelf, false);
    lua_rawseti(runtime->shelf, list, item);
}

/* Lengthens a list, which has `length` items, to at least `needed`. */
void stance_shelf_extend(lua_State *lua, Shelf list, size_t *length, size_t needed);

/* ---- Running code --------------------------------------------------------------------------- */

/* Runs host code that may raise, on an empty stack, at any time. On failure see `fault`. */
bool stance_runtime_protect(Runtime *runtime, void (*work)(lua_State *lua, void *context),
                            void *context);

/* As lua_pcall, for script code that is no callback (a file, a test), under the watchdog and the
 * memory limit. It may nest. On failure it leaves nothing on the stack; see `fault`. */
bool stance_runtime_run(lua_State *lua, int argument_count, int result_count);

/* The place of the innermost script frame. */
Place stance_runtime_place(lua_State *lua);

void stance_runtime_forget_faults(Runtime *runtime);

/* Gives the collector its small share of work. Once an update. */
void stance_runtime_collect(Runtime *runtime);

/* As stance_interrupt and stance_running. */
void stance_runtime_interrupt(Runtime *runtime);
uint32_t stance_runtime_running(const Runtime *runtime);

/* Counts a C function's work as that many instructions, and raises if the script must stop. Any
 * loop whose length a script chooses calls this. */
static inline void runtime_spend(lua_State *lua, size_t steps) {
    Watchdog *watchdog = &runtime_of(lua)->watchdog;
    watchdog->unchecked += steps;
    if (watchdog->unchecked >= WATCHDOG_INTERVAL) stance_watchdog_check(lua);
}

#endif
