/* Lua's share of the host's memory, and the pace of its collector.
 *
 * The top of the memory limit is a reserve that callbacks may not use. The first callback to fill
 * the rest has its entity held, perhaps still owning all that it allocated, so part of the reserve
 * is then opened to keep the others running. The last part is only for the host, to report the
 * fault and load the fix. Only memory that survives a full collection counts against a callback. */
#ifndef STANCE_HEAP_H
#define STANCE_HEAP_H

#include <lua.h>

#include "core.h"

typedef struct Runtime Runtime;

typedef struct Heap {
    Memory *memory;
    size_t ceiling;       /* a callback that passes it is checked before its next instruction */
    size_t refused;       /* the size of a block that Lua did not get, even on its second try */
    size_t last_refused;  /* the same for any code, since the host or a script last began */
    bool refused_by_host; /* the allocator refused it, not the limit */
    bool rationed;        /* the ceiling is lowered for this call */
    bool reserve_open;
    bool starved; /* collecting did not help in this update, and is not tried again */
    bool took_large_block;
    Place large_place; /* where the running script last did so */
    int hosted_call;   /* the script call for which host code is running, if any */
    size_t kept;       /* bytes in use when the collector last finished */
    size_t spawned;    /* roughly the bytes that spawning has taken since then */
    size_t allocated;  /* bytes since the last update */
    size_t pace;       /* the same, smoothed */
    size_t owed;       /* bytes of work that the collector is behind by */
    bool collecting;
    size_t lifted_limit; /* the limit to restore, or 0 */
} Heap;

void stance_heap_init(Heap *heap, Memory *memory);
void *stance_heap_allocate(void *context, void *block, size_t old_size, size_t new_size);
void stance_heap_start_collector(lua_State *lua);

/* A full collection. Try this before giving up on memory for the core. */
void stance_heap_collect_all(Runtime *runtime);

/* A burst of allocation, such as loading a level, is collected at once. That frame is long anyway,
 * and otherwise Lua would mark all the new objects in one step of some later frame. */
enum { SMALLEST_BURST = 8 << 20 };
void stance_heap_absorb_burst(Runtime *runtime);

/* Call before a spawn. Its table of fields is garbage at once, but Lua does not see the memory that
 * the core takes, and so collects late. In a burst, this lets later entities reuse that room. */
void stance_heap_pace_spawning(Runtime *runtime);

/* Collects if garbage is crowding the limit. */
void stance_heap_tidy(Runtime *runtime);

/* Collects garbage if a script could not otherwise allocate `size` more bytes. Lua does so by
 * itself, but not for the buffers in which strings are built. */
bool stance_heap_make_room(Runtime *runtime, size_t size);

/* The same, and stops the script if there is no such room. */
void stance_heap_need(lua_State *lua, size_t size);

/* Raises the error for memory that the core was refused. A script cannot catch it. */
int stance_heap_fail(lua_State *lua);

void stance_heap_add_refusal(const Heap *heap, Text *text);

/* Call these two around a reload's walk over lasting data, which runs no script. The walk's
 * temporary tables grow with the data, so no fixed reserve could hold them. Restoring the limit is
 * safe at any time. */
void stance_heap_lift_limit(Heap *heap);
void stance_heap_restore_limit(Runtime *runtime);

/* For the watchdog. `is_exhausted` is whether the running script uses too much memory. `ration`
 * sets a small allowance for one call of a callback that has run out before. `settle` ends a
 * call. */
bool stance_heap_is_exhausted(lua_State *lua);
void stance_heap_ration(Heap *heap, uint32_t strikes);
void stance_heap_settle(Runtime *runtime, bool exhausted);

#endif
