/* The scripts' side of a host: its Lua state, and what ties Lua values to the core.
 *
 * A function here that takes a lua_State may raise a Lua error, unless it says otherwise, so it
 * belongs in a lua_CFunction or under stance_runtime_protect. One that takes the Runtime never
 * raises. No error may pass through the core's frames or the game's. */
#ifndef STANCE_BINDINGS_RUNTIME_H
#define STANCE_BINDINGS_RUNTIME_H

#include <lua.h>

#include "core/core.h"

enum { FAULT_SIZE = 4096 };

typedef struct Fault {
    char text[FAULT_SIZE]; /* "file:line: message", then lines of detail and the traceback */
    Place place;           /* zeroes if there is none */
    bool no_memory;
} Fault;

/* How the runtime reaches the host. Each returns normally. */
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
    double watchdog_seconds; /* 0 for no watchdog */
    double (*clock)(void);   /* seconds from any fixed moment, for the watchdog */
} RuntimeConfig;

typedef struct Random {
    uint64_t words[4];
} Random;

typedef struct Runtime {
    Core *core;
    lua_State *lua; /* for the host's own work and for loading; callbacks have another thread */
    RuntimeConfig config;
    bool loading; /* set by the loader while files run */
    Random random;
    Fault fault; /* the last, from any function here */
} Runtime;

/* Sets the core's `scripts` hooks and those of its payloads, but for `merge_data`. Returns NULL
 * when memory runs out. Free the core before destroying its runtime. */
Runtime *stance_runtime_create(Core *core, const RuntimeConfig *config);
void stance_runtime_destroy(Runtime *runtime);

static inline Runtime *runtime_of(lua_State *lua) {
    return *(Runtime **)lua_getextraspace(lua);
}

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

/* ---- Globals -------------------------------------------------------------------------------- */

/* Pushes the table behind every environment: the standard library, the verbs, and whatever else is
 * put there, which thus outlives reloads. */
void stance_sandbox_push_globals(lua_State *lua);

/* Pushes a fresh environment, in which an undefined global or any assignment is an error. Nothing
 * that scripts did to an earlier one, or to its `math` or `string`, shows in it. */
void stance_sandbox_push_environment(lua_State *lua);

/* Pushes an environment for third-party code, which may have globals of its own, and otherwise
 * sees those of the one at `index`. */
void stance_sandbox_push_lenient(lua_State *lua, int index);

/* Pushes the list of a table's keys, in the order of `pairs`. */
void stance_order_push_keys(lua_State *lua, int index);

/* ---- Values --------------------------------------------------------------------------------- */

/* A name, interned. The value must be a string. */
Symbol stance_values_to_symbol(lua_State *lua, int index);

/* A new slot for the function at `index`. The core gives it back through its hook. */
Slot stance_values_to_slot(lua_State *lua, int index);
void stance_values_push_slot(lua_State *lua, Slot slot); /* never raises */

/* A payload, which the caller releases. */
Payload stance_values_to_payload(lua_State *lua, int index);
void stance_values_push_payload(lua_State *lua, Payload payload); /* never raises */

/* Pops a value, and puts it in place of that of a PAYLOAD_OBJECT or PAYLOAD_ENTITY. */
void stance_values_set_payload(lua_State *lua, Payload payload);

void stance_values_push_world(lua_State *lua); /* never raises */

/* Pushes a deep copy, with shared parts and cycles as they were. Entities and registered values are
 * not copied. */
void stance_values_push_copy(lua_State *lua, int index);

/* Pushes the table of registered values, from name to value and from value to name, in its fields
 * "values" and "names". The loader fills it. */
void stance_values_push_registered(lua_State *lua);

/* ---- Entities ------------------------------------------------------------------------------- */

/* Spawns, with a copy of the chart's data under the fields of the table at `fields` (0 for none).
 * Pushes the new `self`. If the core refuses, it pushes nothing and returns why. */
Result stance_selves_spawn(lua_State *lua, Chart *chart, int fields, Entity *beside,
                           Entity **entity);

/* These three never raise. The entity whose `self` this is may be dead; one that is gone is NULL,
 * but still has its number. Anything else has the number 0. */
void stance_selves_push(lua_State *lua, const Entity *entity);
Entity *stance_selves_entity(lua_State *lua, int index);
uint64_t stance_selves_number(lua_State *lua, int index);

#endif
