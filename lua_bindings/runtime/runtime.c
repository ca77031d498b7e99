#include "runtime/runtime.h"

#include <lauxlib.h>

#include "runtime/callbacks.h"
#include "tables/raw.h"

/* ---- Making and ending ---------------------------------------------------------------------- */

void stance_anchors_extend(lua_State *lua, Anchor list, size_t *length, size_t needed) {
    anchor_push(lua, list);
    for (; *length < needed; ++*length) {
        lua_pushboolean(lua, false);
        lua_rawseti(lua, -2, (lua_Integer)*length + 1);
    }
    lua_pop(lua, 1);
}

static lua_State *new_thread(lua_State *lua) {
    lua_State *thread = lua_newthread(lua);
    luaL_ref(lua, LUA_REGISTRYINDEX);
    if (!lua_checkstack(thread, ANCHOR_TOP + LUA_MINSTACK)) stance_heap_fail(lua);
    return thread;
}

static void push_anchor(lua_State *lua, Anchor what) {
    switch (what) {
    case ANCHOR_HANDLER: lua_pushcfunction(lua, stance_faults_handle); break;
    case ANCHOR_CACHED_NAMES: lua_createtable(lua, CACHED_NAMES, 0); break;
    case ANCHOR_SPARE_NOTES: lua_createtable(lua, 2 * SPARE_NOTES, 0); break;
    case ANCHOR_Z: lua_pushliteral(lua, "z"); break;
    case ANCHOR_GONE:
    case ANCHOR_TRAVERSALS: stance_raw_push_weak(lua); break;
    case ANCHOR_KEY_ORDERS: stance_raw_push_cache(lua); break;
    case ANCHOR_SAFEPOINTS: lua_pushnil(lua); break;
    default: lua_newtable(lua);
    }
}

static int open_state(lua_State *lua) {
    Runtime *runtime = runtime_of(lua);
    runtime->anchors = new_thread(lua);
    runtime->callbacks = new_thread(lua);
    for (Anchor what = ANCHOR_HANDLER; what <= ANCHOR_TOP; what++) {
        push_anchor(lua, what);
        lua_xmove(lua, runtime->anchors, 1);
        if (what <= ANCHOR_NAMES) anchor_push(runtime->callbacks, what);
    }
    stance_heap_start_collector(lua);
    runtime->knows_layout = stance_layout_matches(lua);
    runtime->entity_tables.z = lua_topointer(runtime->anchors, ANCHOR_Z);
    return 0;
}

static void connect_core(Runtime *runtime) {
    Core *core = runtime->core;
    core->scripts =
        (Scripts){.context = runtime,
                  .call = stance_callbacks_call,
                  .protect = stance_callbacks_protect,
                  .batched_execute = stance_callbacks_execute,
                  .batched_test = stance_callbacks_test,
                  .batched_effect = stance_callbacks_effect,
                  .fields_offset = runtime->knows_layout ? offsetof(LuaTable, nodes) : 0,
                  .forget_slot = stance_values_forget_slot,
                  .keep_self = stance_entity_tables_keep,
                  .forget_entity = stance_entity_tables_forget,
                  .depth = stance_entity_tables_depth,
                  .merge_data = core->scripts.merge_data,
                  .random = stance_random_draw,
                  .forget_name = stance_values_forget_name,
                  .fault = stance_faults_from_core};
    core->payloads.context = runtime;
    core->payloads.forget = stance_values_forget_payload;
}

static bool start_lua(Runtime *runtime) {
    runtime->lua = lua_newstate(stance_heap_allocate, runtime);
    if (!runtime->lua) return false;
    *(Runtime **)lua_getextraspace(runtime->lua) = runtime;
    lua_pushcfunction(runtime->lua, open_state);
    return lua_pcall(runtime->lua, 0, 0, 0) == LUA_OK;
}

Runtime *stance_runtime_create(Core *core, const RuntimeConfig *config) {
    Runtime *runtime = stance_memory_new(core->memory, 1, sizeof *runtime);
    if (!runtime) return NULL;
    runtime->core = core;
    runtime->config = *config;
    stance_heap_init(&runtime->heap, core->memory);
    if (!start_lua(runtime)) {
        stance_runtime_destroy(runtime);
        return NULL;
    }
    stance_random_restart(runtime);
    stance_watchdog_start(runtime);
    connect_core(runtime);
    return runtime;
}

void stance_runtime_destroy(Runtime *runtime) {
    if (!runtime) return;
    Memory *memory = runtime->heap.memory;
    if (runtime->lua) lua_close(runtime->lua);
    LIST_FREE(memory, runtime->values.slots);
    stance_memory_free(memory, runtime->entity_tables.buckets, runtime->entity_tables.bucket_count,
                       sizeof(uint32_t));
    stance_index_map_free(&runtime->reported, memory);
    stance_memory_free(memory, runtime, 1, sizeof *runtime);
}

/* Clearing fields needs no memory. */
static void empty_world(lua_State *anchors) {
    for (lua_pushnil(anchors); lua_next(anchors, ANCHOR_WORLD);) {
        lua_copy(anchors, -2, -1);
        lua_pushnil(anchors);
        lua_rawset(anchors, ANCHOR_WORLD);
    }
    lua_pushnil(anchors);
    lua_setmetatable(anchors, ANCHOR_WORLD);
}

void stance_runtime_clear(Runtime *runtime) {
    stance_entity_tables_forget_all(runtime);
    empty_world(runtime->anchors);
    stance_random_restart(runtime);
}

void stance_runtime_forget_faults(Runtime *runtime) {
    stance_index_map_free(&runtime->reported, runtime->heap.memory);
    runtime->reported = (IndexMap){0};
    for (size_t index = 0; index < runtime->values.slots.count; index++) {
        runtime->values.slots.items[index].strikes = 0;
        runtime->values.slots.items[index].is_greedy = false;
    }
    runtime->watchdog.recent_runaways = 0;
    runtime->watchdog.has_struck = false;
    runtime->heap.starved = false;
}

/* ---- Running code --------------------------------------------------------------------------- */

typedef struct Job {
    void (*work)(lua_State *lua, void *context);
    void *context;
} Job;

static int do_job(lua_State *lua) {
    const Job *job = lua_touserdata(lua, 1);
    lua_pop(lua, 1);
    job->work(lua, job->context);
    return 0;
}

/* For the two kinds of error that no message handler sees. */
static void write_unhandled(lua_State *lua, int status) {
    Runtime *runtime = runtime_of(lua);
    if (status == LUA_ERRRUN || runtime->watchdog.stop) return;
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    if (status == LUA_ERRMEM) {
        stance_heap_add_refusal(&runtime->heap, &text);
    } else {
        stance_text_add(&text, "stack overflow");
    }
    stance_faults_write(lua, (Place){0}, buffer, status == LUA_ERRMEM);
}

bool stance_runtime_protect(Runtime *runtime, void (*work)(lua_State *lua, void *context),
                            void *context) {
    lua_State *lua = runtime->lua;
    Job job = {work, context};
    int top = lua_gettop(lua);
    int outer = runtime->heap.hosted_call;
    runtime->heap.hosted_call = runtime->watchdog.running;
    runtime->heap.last_refused = 0;
    if (!runtime->watchdog.running) stance_heap_tidy(runtime);

    int status = LUA_ERRMEM;
    if (lua_checkstack(lua, 3)) {
        lua_pushcfunction(lua, stance_faults_handle);
        lua_pushcfunction(lua, do_job);
        lua_pushlightuserdata(lua, &job);
        status = lua_pcall(lua, 1, 0, top + 1);
        lua_settop(lua, top);
    }
    runtime->heap.hosted_call = outer;
    if (status != LUA_OK) write_unhandled(lua, status);
    return status == LUA_OK;
}

/* Code that runs inside other script code shares its time limit, and does not clear a watchdog
 * stop. */
bool stance_runtime_run(lua_State *lua, int argument_count, int result_count) {
    Watchdog *watchdog = &runtime_of(lua)->watchdog;
    bool is_outermost = !watchdog->running;
    int handler = lua_gettop(lua) - argument_count;
    int status = LUA_ERRMEM;
    if (lua_checkstack(lua, 1)) {
        lua_pushcfunction(lua, stance_faults_handle);
        lua_insert(lua, handler);
        if (is_outermost) watchdog_begin_call(watchdog);
        status = lua_pcall(lua, argument_count, result_count, handler);
        if (is_outermost) watchdog->running = 0;
        lua_remove(lua, handler);
    }
    bool failed = status != LUA_OK || watchdog->stop;
    if (failed) lua_settop(lua, handler - 1);
    if (is_outermost && (failed || watchdog->unsettled)) {
        stance_watchdog_settle(lua, status);
    } else if (failed) {
        write_unhandled(lua, status);
    }
    return !failed;
}
