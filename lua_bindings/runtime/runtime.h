/* The scripts' side of a host: its Lua state, and what ties Lua values to the core.
 *
 * A function here that takes a lua_State may raise a Lua error, unless it says otherwise, so it
 * belongs in a lua_CFunction or under stance_runtime_protect. One that takes the Runtime never
 * raises. No error may unwind through the game's frames, nor through the core's, except from a
 * batched call (see the core's batch.h). */
#ifndef STANCE_RUNTIME_H
#define STANCE_RUNTIME_H

#include <lua.h>

#include "core.h"
#include "layout/direct_access.h"
#include "runtime/call_timing.h"
#include "runtime/callbacks.h"
#include "runtime/entity_tables.h"
#include "runtime/faults.h"
#include "runtime/heap.h"
#include "runtime/key_order.h"
#include "runtime/random.h"
#include "runtime/value_text.h"
#include "runtime/values.h"
#include "runtime/watchdog.h"
#include "tables/raw.h"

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

/* The values that C keeps alive. They sit on the stack of a thread that never runs, so that these
 * indexes are always valid. The callbacks' thread starts with the same values, up to ANCHOR_NAMES.
 * Lists have `false` in their gaps, so that a write within one never allocates. */
typedef enum Anchor {
    ANCHOR_HANDLER = 1,
    ANCHOR_CALLED,        /* by slot, from its first call: its function, or a quicker copy */
    ANCHOR_ENTITY_TABLES, /* by entity index */
    ANCHOR_OBJECTS,       /* by payload */
    ANCHOR_NAMES,         /* the strings of events, by symbol */
    ANCHOR_SLOTS,         /* functions, by slot */
    ANCHOR_GONE, /* weak: from the `self` of an entity that has left the core to who it was */
    ANCHOR_SPARE_NOTES, /* the same for when memory has run out, as a list: self, who, self, ... */
    ANCHOR_WORLD,
    ANCHOR_REGISTERED,       /* from a name to the value registered under it */
    ANCHOR_REGISTERED_NAMES, /* and back */
    ANCHOR_CACHED_NAMES,     /* keeps the strings in the cache of symbols alive */
    ANCHOR_KEY_ORDERS,       /* weak: see sandbox/traversal.c */
    ANCHOR_TRAVERSALS,       /* likewise */
    ANCHOR_SAFEPOINTS,       /* the first table in the safepoints' ring, once it exists */
    ANCHOR_Z,                /* "z" */
    ANCHOR_GLOBALS,          /* of the environment in force */
    ANCHOR_TOP = ANCHOR_GLOBALS
} Anchor;

typedef struct Runtime {
    bool knows_layout;
    bool loading; /* set by the loader while files run */
    Core *core;
    lua_State *lua; /* for the host's own work and for loading */
    lua_State *callbacks;
    lua_State *anchors;
    Watchdog watchdog;
    /* Counts down the callbacks until one takes the slow path, where it may be put on probation,
     * timed, or followed by a clock check. All the others pay only for this count. */
    volatile sig_atomic_t unattended;
    CallBatch batch;
    CallTiming timing;
    Heap heap;
    EntityTables entity_tables;
    Values values;
    RuntimeConfig config;
    /* Pushes the name by which `pairs` orders a named value, or returns false. The string stays
     * alive. May be NULL. */
    bool (*push_name)(lua_State *lua, int index);
    bool (*push_data_file)(lua_State *lua, const char *name); /* as stance_read_only_push_file */
    /* Replaces the callback on top with a copy that skips its first safepoint. May be NULL. */
    void (*skip_safepoint)(lua_State *lua);
    unsigned traversing_call; /* the watchdog's count of calls when ANCHOR_TRAVERSALS was made */
    Symbol (*find_own_fields)(lua_State *lua, const Chart *chart, int fields); /* may be NULL */
    Random random, draw_random;
    IndexMap reported; /* how often each fault has been seen, by its hash */
    Fault fault;       /* the last, from any function here */
} Runtime;

_Static_assert(offsetof(Runtime, knows_layout) == 0, "layout_is_known reads the first byte");

/* Sets the core's `scripts` hooks and those of its payloads, but for `merge_data`. Returns NULL
 * when memory runs out. Free the core before destroying its runtime. */
Runtime *stance_runtime_create(Core *core, const RuntimeConfig *config);
void stance_runtime_destroy(Runtime *runtime);

static inline Runtime *runtime_of(lua_State *lua) {
    return *(Runtime **)lua_getextraspace(lua);
}

/* Safe in a signal handler. */
static inline void runtime_attend_next_call(Runtime *runtime) {
    runtime->unattended = 0;
}

/* Forgets every `self`, empties `world` and restarts math.random. Call it before
 * stance_core_clear, so that a `self` which a script still holds keeps its name. */
void stance_runtime_clear(Runtime *runtime);

/* These two never raise. */
static inline void anchor_push(lua_State *lua, Anchor what) {
    lua_State *anchors = runtime_of(lua)->anchors;
    lua_pushvalue(anchors, what);
    lua_xmove(anchors, lua, 1);
}

static inline void anchor_push_item(lua_State *lua, Anchor list, lua_Integer item) {
    lua_State *anchors = runtime_of(lua)->anchors;
    lua_rawgeti(anchors, list, item);
    lua_xmove(anchors, lua, 1);
}

/* Pops a value, and anchors it. Never raises. */
static inline void anchor_replace(lua_State *lua, Anchor what) {
    lua_State *anchors = runtime_of(lua)->anchors;
    lua_xmove(lua, anchors, 1);
    lua_replace(anchors, what);
}

/* Pops a value into an item that the list has. Never raises. */
static inline void anchor_set_item(lua_State *lua, Anchor list, lua_Integer item) {
    lua_State *anchors = runtime_of(lua)->anchors;
    lua_xmove(lua, anchors, 1);
    lua_rawseti(anchors, list, item);
}

static inline void anchor_drop_item(Runtime *runtime, Anchor list, lua_Integer item) {
    lua_pushboolean(runtime->anchors, false);
    lua_rawseti(runtime->anchors, list, item);
}

/* Lengthens a list, which has `length` items, to at least `needed`. */
void stance_anchors_extend(lua_State *lua, Anchor list, size_t *length, size_t needed);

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

/* Runs a small slice of garbage collection. Call it once per update. */
void stance_runtime_collect(Runtime *runtime);

/* As stance_interrupt and stance_running. */
void stance_runtime_interrupt(Runtime *runtime);
uint32_t stance_runtime_running(Runtime *runtime);

/* Counts a C function's work as that many instructions, and raises if the script must stop. Any
 * loop whose length a script chooses calls this. */
static inline void runtime_spend(lua_State *lua, size_t steps) {
    Watchdog *watchdog = &runtime_of(lua)->watchdog;
    watchdog->unchecked += steps;
    if (watchdog->unchecked >= WATCHDOG_INTERVAL) stance_watchdog_check(lua);
}

#endif
