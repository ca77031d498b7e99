#include "runtime/runtime.h"

enum {
    KIB = 1024,
    MIB = 1024 * KIB,
    LARGE_BLOCK = 64 * KIB,
    LARGEST_SHARE = 16 * MIB,
    SMALL_RATION = 16 * KIB,
    LAST_RATION = KIB / 2,
    BYTES_PER_STEP = 64, /* filling this many takes about as long as an instruction */
    /* Lua's own pacing is the safety net: it starts late, and works in proportion to allocation. */
    COLLECTOR_PAUSE = 200,
    COLLECTOR_SPEED = 1,
    COLLECTOR_STEP_LOG2 = 13,
    COLLECTOR_STEP = 1 << COLLECTOR_STEP_LOG2,
    UPDATE_SPEED = 2, /* the work that an update adds, as a multiple of that */
    MAX_STEPS = 256,  /* in one update */
    SMOOTHING = 16,
    USUAL_ENTITY = 512, /* bytes, with its `self` */
    FEWEST_PACED = 4 * MIB,
    /* Beyond this, more collections would use up much of the time that the watchdog allows. */
    LARGEST_PACED = 128 * MIB
};

/* The reserve is three shares. */
static size_t share(const Heap *heap) {
    size_t sixteenth = heap->memory->limit / 16;
    return sixteenth < LARGEST_SHARE ? sixteenth : LARGEST_SHARE;
}

static size_t usual_ceiling(const Heap *heap) {
    return heap->memory->limit - (heap->reserve_open ? 3 * share(heap) / 2 : 3 * share(heap));
}

/* Past this, a callback's allocation fails immediately. */
static size_t wall(const Heap *heap) {
    return usual_ceiling(heap) + share(heap) / 2;
}

static bool fits(const Heap *heap, size_t growth, size_t bound) {
    return growth <= bound && heap->memory->used <= bound - growth;
}

/* With less room than this, a game would do little but collect. */
static bool is_crowded(const Heap *heap) {
    return !fits(heap, share(heap) / 4, heap->ceiling);
}

static bool in_callback(const Runtime *runtime) {
    return runtime->watchdog.running && runtime->core->call.entity;
}

static bool in_script(const Runtime *runtime) {
    return runtime->watchdog.running && runtime->watchdog.running != runtime->heap.hosted_call;
}

void stance_heap_init(Heap *heap, Memory *memory) {
    *heap = (Heap){.memory = memory};
    heap->ceiling = usual_ceiling(heap);
}

/* ---- Allocating ----------------------------------------------------------------------------- */

/* An allocator can neither collect nor raise, so it asks the watchdog to check. */
static bool admit(Runtime *runtime, size_t growth) {
    Heap *heap = &runtime->heap;
    if (!runtime->watchdog.running) return true;
    if (in_callback(runtime) && in_script(runtime) && !fits(heap, growth, wall(heap))) return false;
    if (growth >= LARGE_BLOCK) {
        heap->took_large_block = true;
        runtime->watchdog.unchecked += growth / BYTES_PER_STEP;
    }
    if (growth >= LARGE_BLOCK || in_callback(runtime)) stance_watchdog_alert(runtime);
    return true;
}

static void *refuse(Runtime *runtime, size_t size, bool by_host) {
    runtime->heap.refused_by_host = by_host;
    runtime->heap.last_refused = size;
    if (in_script(runtime)) {
        runtime->heap.refused = size;
        stance_watchdog_alert(runtime);
    }
    return NULL;
}

void *stance_heap_allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Runtime *runtime = context;
    Heap *heap = &runtime->heap;
    if (!block) old_size = 0; /* Lua passes the kind of object there */
    if (new_size <= old_size) {
        return block ? stance_memory_resize(heap->memory, block, old_size, new_size) : NULL;
    }
    size_t growth = new_size - old_size;
    bool is_usual = growth < LARGE_BLOCK && heap->memory->used + growth <= heap->ceiling;
    if (!is_usual && !admit(runtime, growth)) return refuse(runtime, new_size, false);
    void *resized = stance_memory_resize(heap->memory, block, old_size, new_size);
    if (!resized) return refuse(runtime, new_size, !heap->memory->over_limit);
    if (heap->refused == new_size) heap->refused = 0;
    heap->allocated += growth;
    return resized;
}

/* ---- The limit ------------------------------------------------------------------------------ */

void stance_heap_add_refusal(const Heap *heap, Text *text) {
    size_t limit = heap->memory->limit;
    if (heap->refused_by_host) {
        stance_text_add(text, "out of memory: the allocator has no more");
    } else if (limit % MIB == 0) {
        stance_text_add(text, "out of memory: the memory limit is %zu MiB", limit / MIB);
    } else {
        stance_text_add(text, "out of memory: the memory limit is %zu bytes", limit);
    }
}

static int raise_exhausted(lua_State *lua, bool by_host) {
    Runtime *runtime = runtime_of(lua);
    runtime->heap.refused_by_host = by_host;
    if (in_script(runtime)) return stance_watchdog_stop(lua, STOP_MEMORY);
    lua_pushliteral(lua, "not enough memory"); /* which Lua raises as LUA_ERRMEM */
    return lua_error(lua);
}

int stance_heap_fail(lua_State *lua) {
    return raise_exhausted(lua, !runtime_of(lua)->heap.memory->over_limit);
}

bool stance_heap_make_room(Runtime *runtime, size_t size) {
    const Heap *heap = &runtime->heap;
    size_t bound = in_callback(runtime) ? heap->ceiling : heap->memory->limit;
    if (size < LARGE_BLOCK || fits(heap, size, bound)) return true;
    if (size <= bound && !heap->rationed && !heap->starved) stance_heap_collect_all(runtime);
    return fits(heap, size, bound);
}

void stance_heap_need(lua_State *lua, size_t size) {
    if (!stance_heap_make_room(runtime_of(lua), size)) raise_exhausted(lua, false);
}

void stance_heap_lift_limit(Heap *heap) {
    heap->lifted_limit = heap->memory->limit;
    heap->memory->limit = SIZE_MAX;
}

void stance_heap_restore_limit(Runtime *runtime) {
    Heap *heap = &runtime->heap;
    if (!heap->lifted_limit) return;
    heap->memory->limit = heap->lifted_limit;
    heap->lifted_limit = 0;
    if (!fits(heap, 0, heap->ceiling)) stance_heap_collect_all(runtime);
}

bool stance_heap_is_exhausted(lua_State *lua) {
    Runtime *runtime = runtime_of(lua);
    Heap *heap = &runtime->heap;
    if (heap->refused) return true;
    if (heap->took_large_block) heap->large_place = stance_runtime_place(lua);
    heap->took_large_block = false;
    if (!in_callback(runtime) || fits(heap, 0, heap->ceiling)) return false;
    heap->refused_by_host = false;
    if (heap->rationed || heap->starved) return true;
    stance_heap_collect_all(runtime);
    return is_crowded(heap);
}

void stance_heap_ration(Heap *heap, uint32_t strikes) {
    size_t ration = share(heap) / 4 / strikes;
    if (ration < SMALL_RATION) ration = SMALL_RATION;
    /* Many greedy callbacks together must not fill the reserve that was opened for the others. */
    if (heap->reserve_open && !fits(heap, share(heap), heap->ceiling)) ration = LAST_RATION;
    heap->rationed = fits(heap, ration, heap->ceiling);
    if (heap->rationed) heap->ceiling = heap->memory->used + ration;
}

void stance_heap_settle(Runtime *runtime, bool exhausted) {
    Heap *heap = &runtime->heap;
    heap->ceiling = usual_ceiling(heap);
    if (exhausted && !heap->rationed && !heap->starved) {
        stance_heap_collect_all(runtime);
        if (!fits(heap, share(heap), heap->ceiling)) heap->reserve_open = true;
        heap->ceiling = usual_ceiling(heap);
        heap->starved = is_crowded(heap);
    }
    heap->refused = heap->last_refused = 0;
    heap->rationed = heap->took_large_block = false;
    heap->large_place = (Place){0};
}

/* ---- Collecting ----------------------------------------------------------------------------- */

static void end_cycle(Heap *heap) {
    heap->kept = heap->memory->used;
    heap->collecting = false;
    heap->owed = heap->spawned = 0;
}

/* A cycle may end in one of Lua's own steps. To detect that, an unreferenced object has this
 * finalizer, which re-arms itself for the next cycle. */
static int on_end_of_cycle(lua_State *lua) {
    end_cycle(&runtime_of(lua)->heap);
    lua_getmetatable(lua, 1);
    lua_setmetatable(lua, 1);
    return 0;
}

void stance_heap_start_collector(lua_State *lua) {
    lua_gc(lua, LUA_GCINC, COLLECTOR_PAUSE, COLLECTOR_SPEED, COLLECTOR_STEP_LOG2);
    end_cycle(&runtime_of(lua)->heap);
    lua_newuserdatauv(lua, 0, 0);
    lua_newtable(lua);
    lua_pushcfunction(lua, on_end_of_cycle);
    lua_setfield(lua, -2, "__gc");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

void stance_heap_collect_all(Runtime *runtime) {
    lua_gc(runtime->lua, LUA_GCCOLLECT);
    end_cycle(&runtime->heap);
}

void stance_heap_absorb_burst(Runtime *runtime) {
    Heap *heap = &runtime->heap;
    if (heap->allocated < heap->memory->used / 4) return;
    stance_heap_collect_all(runtime);
    heap->allocated = 0;
}

void stance_heap_pace_spawning(Runtime *runtime) {
    Heap *heap = &runtime->heap;
    heap->spawned += USUAL_ENTITY;
    if (heap->spawned > heap->kept / 4 && heap->spawned > FEWEST_PACED &&
        heap->allocated > SMALLEST_BURST && heap->memory->used < LARGEST_PACED)
        stance_heap_collect_all(runtime);
}

void stance_heap_tidy(Runtime *runtime) {
    Heap *heap = &runtime->heap;
    size_t used = heap->memory->used;
    if (used > heap->ceiling && used > heap->kept + (heap->memory->limit - heap->kept) / 4) {
        stance_heap_collect_all(runtime);
    }
}

/* A cycle starts once the heap has grown by half, or halfway to the ceiling if that is sooner. */
static bool is_cycle_due(const Heap *heap) {
    size_t room = heap->ceiling > heap->kept ? heap->ceiling - heap->kept : 0;
    return heap->memory->used > heap->kept + (room < heap->kept ? room : heap->kept) / 2;
}

static void step_collector(lua_State *lua, void *context) {
    Heap *heap = context;
    /* Lua begins a sweep by freeing, all at once, every object that is newer than the newest live
     * one. If a game allocates only payloads, that is all of its garbage. This new live table
     * prevents the pause. */
    lua_newtable(lua);
    for (int steps = 0; heap->owed >= COLLECTOR_STEP && steps < MAX_STEPS; steps++) {
        heap->owed -= COLLECTOR_STEP;
        if (lua_gc(lua, LUA_GCSTEP, 0)) end_cycle(heap);
    }
}

void stance_runtime_collect(Runtime *runtime) {
    Heap *heap = &runtime->heap;
    runtime->watchdog.recent_runaways = 0;
    runtime->entity_tables.to_skip = runtime->entity_tables.backoff = 0;
    heap->starved = false;
    if (heap->reserve_open && fits(heap, 4 * share(heap), heap->memory->limit)) {
        heap->reserve_open = false;
        heap->ceiling = usual_ceiling(heap);
    }
    if (heap->allocated > SMALLEST_BURST) stance_heap_absorb_burst(runtime);
    /* Cap the sample, so that one busy frame does not slow those after it. */
    size_t most = 2 * heap->pace + LARGE_BLOCK;
    size_t sample = heap->allocated < most ? heap->allocated : most;
    heap->pace = (heap->pace * (SMOOTHING - 1) + sample) / SMOOTHING;
    heap->allocated = 0;
    heap->collecting = heap->collecting || is_cycle_due(heap);
    if (!heap->collecting) return;
    heap->owed += UPDATE_SPEED * heap->pace;
    if (heap->owed >= COLLECTOR_STEP) (void)stance_runtime_protect(runtime, step_collector, heap);
    heap->owed %= COLLECTOR_STEP;
}
