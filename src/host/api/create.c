/* Making and freeing a host. */
#include <lauxlib.h>
#include <math.h>

#include "api/input_actions.h"
#include "declarations/structs.h"
#include "hooks.h"
#include "loader/loader.h"
#include "save/saver.h"
#include "system.h"

enum {
    DEFAULT_MEMORY = 512 << 20,
    DEFAULT_SCRIPT_SIZE = 16 << 20,
    DEFAULT_COUNT = 1000000,
    DEFAULT_CHAIN = 1000,
    DEFAULT_NESTING = 64,
    MAX_NESTING = 200
};

const char *stance_version(void) {
    return STANCE_VERSION;
}

/* ---- The config ----------------------------------------------------------------------------- */

/* With trailing padding, a new field could leave `size` unchanged, and be read from an older game's
 * padding. */
_Static_assert(offsetof(stance_config, no_definitions) + sizeof(size_t) == sizeof(stance_config),
               "the config must end with its last field");

/* Copies the fields that the game's version of the header has. Returns an error message, or
 * NULL. */
static const char *read_config(const stance_config *given, stance_config *config) {
    *config = (stance_config)STANCE_CONFIG_INIT;
    if (!given) return NULL;
    if (given->size == 0 || given->size % sizeof(size_t) != 0) {
        config->context = given->context;
        config->log = given->log;
        return "the config's `size` is wrong; start from STANCE_CONFIG_INIT";
    }
    memcpy(config, given, given->size < sizeof *config ? given->size : sizeof *config);
    config->size = sizeof *config;
    if (given->size > sizeof *config) {
        return "the config is larger than this library's (" STANCE_VERSION "); start from "
               "STANCE_CONFIG_INIT, and link to a library as new as your stance.h";
    }
    if (!config->list_file != !config->read_file) {
        return "set both `list_file` and `read_file`, or neither";
    }
    if (!isfinite(config->watchdog_seconds) || config->watchdog_seconds < 0) {
        return "`watchdog_seconds` must be finite and not negative; to have none, set "
               "`no_watchdog`";
    }
    return NULL;
}

/* The core clamps its own limits to what it can represent. */
static void fill_defaults(stance_config *config) {
    if (config->max_memory == 0) config->max_memory = DEFAULT_MEMORY;
    if (config->max_script_size == 0) config->max_script_size = DEFAULT_SCRIPT_SIZE;
    if (config->watchdog_seconds == 0) config->watchdog_seconds = 1;
    if (config->max_entities == 0) config->max_entities = DEFAULT_COUNT;
    if (config->max_events == 0) config->max_events = DEFAULT_COUNT;
    if (config->max_chain == 0) config->max_chain = DEFAULT_CHAIN;
    if (config->max_nesting == 0) config->max_nesting = DEFAULT_NESTING;
    if (config->max_nesting > MAX_NESTING) config->max_nesting = MAX_NESTING;
}

/* ---- Which Lua ------------------------------------------------------------------------------
 *
 * Every Lua version exports the same names, so in a program with two, the linker may have bound our
 * calls to the wrong one. These checks use only calls that are safe in all versions. */

static void *note_first_request(void *context, void *block, size_t kind, size_t size) {
    (void)block, (void)size;
    *(size_t *)context = kind;
    return NULL;
}

static bool is_linked_to_own_lua(void) {
    /* From 5.2 on, Lua tells its allocator what it is making; 5.1 and LuaJIT do not. */
    size_t kind = 0;
    (void)lua_newstate(note_first_request, &kind);
    if (kind != LUA_TTHREAD) return false;
    /* Before 5.4 lua_version returns a pointer, so the comparison fails. */
    return lua_version(NULL) == LUA_VERSION_NUM;
}

/* ---- The host ------------------------------------------------------------------------------- */

static void make_scratch_stack(lua_State *lua, stance_host *host) {
    host->scratch = lua_newthread(lua);
    lua_newtable(lua);
    lua_xmove(lua, host->scratch, 1);
    luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void prepare_lua(lua_State *lua, void *context) {
    make_scratch_stack(lua, context);
    stance_input_actions_open(lua);
}

static bool make_parts(stance_host *host) {
    const stance_config *config = &host->config;
    stance_core_init(&host->core, &host->memory,
                     (Limits){.entities = config->max_entities,
                              .events = config->max_events,
                              .chain = config->max_chain,
                              .nesting = config->max_nesting});
    host->core.watchers = stance_hooks_for_core(host);
    RuntimeConfig scripts = {.hooks = stance_hooks_for_runtime(host),
                             .seed = config->seed,
                             .watchdog_seconds = config->no_watchdog ? 0 : config->watchdog_seconds,
                             .clock = stance_system_clock,
                             .work_clock = stance_system_work_clock};
    host->runtime = stance_runtime_create(&host->core, &scripts);
    if (!host->runtime) return false;
    host->plain_locale = stance_system_plain_locale();
    host->loader = stance_loader_create(host);
    if (host->loader) host->playing = stance_loader_sources(host->loader);
    return host->plain_locale && host->loader &&
           stance_runtime_protect(host->runtime, prepare_lua, host);
}

static void free_buffers(stance_host *host) {
    Memory *memory = &host->memory;
    stance_structs_free(host);
    LIST_FREE(memory, host->declarations.names);
    LIST_FREE(memory, host->handles);
    LIST_FREE(memory, host->inputs);
    LIST_FREE(memory, host->entity_faults.list);
    LIST_FREE(memory, host->entity_faults.texts);
    LIST_FREE(memory, host->state_names);
    LIST_FREE(memory, host->trace_listeners.list);
    LIST_FREE(memory, host->log_listeners.list);
    LIST_FREE(memory, host->timing_listeners.list);
    LIST_FREE(memory, host->traced.changes);
    LIST_FREE(memory, host->traced.rules);
    LIST_FREE(memory, host->traced.weights);
    LIST_FREE(memory, host->views.tags);
    stance_index_map_free(&host->views.line_offsets, memory);
    LIST_FREE(memory, host->views.initial);
    LIST_FREE(memory, host->views.targets);
    LIST_FREE(memory, host->views.events);
    LIST_FREE(memory, host->waits.waits);
}

static stance_host *refuse_to_create(const stance_config *config, const char *why) {
    char words[MESSAGE_SIZE];
    Text text = stance_text_over(words, sizeof words);
    stance_text_add(&text, "stance_create: %s", why);
    if (config->log) config->log(config->context, STANCE_ERROR, words);
    return NULL;
}

static stance_host *refuse_for_memory(const stance_config *config, bool over_limit) {
    return refuse_to_create(config,
                            over_limit ? "`max_memory` is too small for a host" : "out of memory");
}

stance_host *stance_create(const stance_config *config) {
    stance_config full;
    const char *problem = read_config(config, &full);
    if (problem) return refuse_to_create(&full, problem);
    if (!is_linked_to_own_lua()) {
        return refuse_to_create(&full,
                                "this program has another Lua, such as LuaJIT, 5.1 or 5.3, which "
                                "has taken the place of Stance's 5.4. Link the build of Stance "
                                "whose Lua is private: see docs/integration.md");
    }
    fill_defaults(&full);

    Memory memory = {.allocate = full.allocate, .context = full.context, .limit = full.max_memory};
    stance_host *host = stance_memory_new(&memory, 1, sizeof *host);
    if (!host) return refuse_for_memory(&full, memory.over_limit);
    host->memory = memory;
    host->config = full;
    if (make_parts(host)) return host;

    bool over_limit = host->memory.over_limit;
    stance_destroy(host);
    return refuse_for_memory(&full, over_limit);
}

void stance_destroy(stance_host *host) {
    if (host_check_outside(host, __func__) != STANCE_OK) {
        /* There is no status to return, so log the error. */
        if (host && !host->read_only) stance_host_log(host, STANCE_ERROR, host->error);
        return;
    }
    host_occupy(host);
    host->read_only = "stance_destroy";
    stance_saver_destroy(host);
    stance_loader_destroy(host->loader);
    stance_core_free(&host->core);
    Runtime *runtime = host->runtime;
    host->runtime = NULL; /* in case a timer signal arrives now */
    stance_runtime_destroy(runtime);
    host_leave_plain_locale(host);
    stance_system_free_locale(host->plain_locale);
    free_buffers(host);
    Memory memory = host->memory;
    stance_memory_free(&memory, host, 1, sizeof *host);
}

void stance_interrupt(stance_host *host) {
    if (host && host->runtime) stance_runtime_interrupt(host->runtime);
}

uint32_t stance_running(const stance_host *host) {
    return host && host->runtime ? stance_runtime_running(host->runtime) : 0;
}
