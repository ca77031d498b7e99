/* A host: a core, its scripts and its files. The internal header of src/host. */
#ifndef STANCE_HOST_H
#define STANCE_HOST_H

#include "bytes.h"
#include "core.h"
#include "diagnostics/sources.h"
#include "game_conf.h"
#include "inlining.h"
#include "listeners.h"
#include "polling.h"
#include "runtime/runtime.h"
#include "stance.h"
#include "system.h"

typedef struct Loader Loader; /* the game's files, and the results of loading them */
typedef struct Saver Saver;   /* buffers for saves */

/* A table that the game may read. Its handle has `serial` in the high 32 bits, and its 1-based
 * position in the list in the low. */
typedef struct TableHandle {
    Payload table;
    uint32_t serial;
} TableHandle;

/* A fault as the player shows it. */
typedef struct KeptFault {
    stance_problem_info view; /* its text is NULL while there is none */
    char text[FAULT_SIZE];
    char source[MESSAGE_SIZE];
} KeptFault;

/* An error that holds an entity, or stops its drawing. Its texts are in EntityFaults. */
typedef struct EntityFault {
    stance_entity entity;
    Place place;
    size_t text; /* an offset */
} EntityFault;

/* In the order they happened, since the last good reload, restore or clear. */
typedef struct EntityFaults {
    LIST(EntityFault) list;
    LIST(char) texts;
    size_t first;      /* the faults before this index no longer apply */
    bool has_unlisted; /* an entity may be held that is not in the list */
    KeptFault shown;   /* by stance_problem */
} EntityFaults;

enum { EXCERPT_SIZE = 256 };

/* Storage for what the chart inspection functions return. */
typedef struct ChartViews {
    stance_machine_info machine;
    stance_state_info state;
    stance_rule_info rule;
    stance_rule_text rule_text;
    char excerpts[3][EXCERPT_SIZE];
    IndexMap line_offsets; /* of the scripts, for rule_text.c */
    uint64_t lines_revision;
    LIST(int) initial, targets;
    LIST(const char *) events, tags;
} ChartViews;

typedef struct ListedWait {
    stance_wait wait;
    Ticks due; /* these two order delayed events */
    uint64_t order;
} ListedWait;

/* One entity's waits, cached so that reading them in order takes linear time. */
typedef struct WaitList {
    LIST(ListedWait) waits;
    stance_entity entity;
    int last_index;
    Ticks now;
    uint64_t last_order, revision;
} WaitList;

/* Storage for the arrays that a traced step points to. */
typedef struct TracedLists {
    LIST(stance_change) changes;
    LIST(int) rules;
    LIST(stance_weight) weights;
} TracedLists;

/* A global that the game has given its scripts, other than a bound struct. */
typedef struct DeclaredName {
    Symbol name;
    Symbol signature; /* or 0 */
    bool is_function;
} DeclaredName;

typedef struct BoundStruct BoundStruct;

/* All that the game has given its scripts, as the editor's definitions describe it. */
typedef struct Declarations {
    LIST(DeclaredName) names;
    LIST(BoundStruct *) structs;
    bool are_published; /* the game has used stance_declare or stance_bind */
    bool have_changed;  /* since the definitions were written */
    uint64_t folder;    /* the hash of the folder they were written to */
    stance_member_info member_info;
    Buffer member_text;
} Declarations;

/* Set by the tools while they stand in for a C game; else NULL. */
typedef struct StandInHooks {
    void (*give_user)(void *host, Entity *entity);           /* to a restored entity */
    bool (*may_write_read_only)(lua_State *lua);             /* a test or a stand-in may */
    void (*wrap_function)(lua_State *lua, const char *name); /* replaces conf.lua's, on top */
} StandInHooks;

struct stance_host {
    Core core;
    Runtime *runtime;
    uint32_t depth;        /* nesting of [outside] functions and calls out to the game */
    bool faulted;          /* a callback has failed since stance_host_begin */
    bool owes_finish;      /* the game made a request inside a callback */
    const char *read_only; /* the name of the running callback, if it may change nothing */
    Locale *plain_locale;
    Locale *game_locale; /* saved while the thread uses plain_locale, else NULL */
    LIST(TableHandle) handles;
    uint32_t last_handle;
    /* A Lua thread that runs no code, so its stack can be used at any time. The table of keys is at
     * the bottom. */
    lua_State *scratch;
    Loader *loader;
    const Sources *playing; /* the loader's: the scripts of the last good load */
    Saver *saver;
    Memory memory;
    stance_config config; /* with the defaults filled in */
    LIST(Input) inputs;
    Listeners trace_listeners, log_listeners, timing_listeners;
    bool log_is_muted;
    bool binds_only_c; /* see stance_bindings_use_only_c */
    TracedLists traced;
    stance_poll poll; /* set by the player, to use instead of the core's held buttons */
    void *poll_context;
    ChartViews views;
    stance_entity_info entity_info;
    stance_activity activity;
    stance_when when;
    WaitList waits;
    size_t error_count;
    char error[FAULT_SIZE];
    char first_fault[FAULT_SIZE]; /* since stance_host_begin */
    KeptFault play_fault;
    EntityFaults entity_faults;
    Declarations declarations;
    StandInHooks stand_ins;
    LIST(char) state_names; /* of stance_states */
};

/* ---- Failures (errors.c) -------------------------------------------------------------------- */

/* Stores the error message for stance_error, and returns `status`. */
stance_status stance_host_fail(stance_host *host, stance_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Each of these reports its error under `function`, the public function that was called. */
stance_status stance_host_fail_null(stance_host *host, const char *function, const char *argument);
stance_status stance_host_fail_memory(stance_host *host, const char *function);
stance_status stance_host_fail_entity(stance_host *host, const char *function, stance_entity id);
stance_status stance_host_fail_result(stance_host *host, const char *function, Result result);

stance_status stance_host_check_player(stance_host *host, const char *function, int player);

/* Explains why a script found no bound struct `body` for an entity. `entity` may be NULL. */
void stance_host_explain_no_user(const stance_host *host, const Entity *entity, const char *body,
                                 Text *why);

/* Wraps stance_runtime_protect, turning a failure into a status and an error message. */
stance_status stance_host_protect(stance_host *host, const char *function,
                                  void (*work)(lua_State *lua, void *context), void *context);

/* Preserves stance_error, whatever the log callback does. */
void stance_host_log(stance_host *host, stance_level level, const char *text);

/* `place` is in `sources`, or zeroes. */
void stance_host_keep_fault(const stance_host *host, KeptFault *kept, const char *text, Place place,
                            const Sources *sources);

/* The runtime's hook. */
void stance_host_on_fault(void *context, const Fault *fault, bool repeated);

/* Remembers which entity a fault holds, for stance_problem. */
void stance_host_note_entity_fault(stance_host *host, const Fault *fault);

/* After a successful reload or a restore: clears old faults, so that they are reported again if
 * they recur. */
void stance_host_forget_faults(stance_host *host);

/* ---- What may be called when (reentrancy.c) ---------------------------------------------------
 */

/* Invalidates all table handles except the first `kept`. */
void stance_table_handles_end(stance_host *host, size_t kept);

stance_status stance_host_refuse_inside(stance_host *host, const char *function);
stance_status stance_host_refuse_change(stance_host *host, const char *function);

static inline stance_status host_check_outside(stance_host *host, const char *function) {
    if (!host) return STANCE_BAD_ARGUMENT;
    return host->depth ? stance_host_refuse_inside(host, function) : STANCE_OK;
}

static inline bool host_may_change(const stance_host *host) {
    const Call *call = &host->core.call;
    return !host->read_only && !host->runtime->loading &&
           !(call->entity && call_kind(call->kind)->is_read_only);
}

/* For a function marked [changes]. */
static inline stance_status host_check_change(stance_host *host, const char *function) {
    if (!host) return STANCE_BAD_ARGUMENT;
    return host_may_change(host) ? STANCE_OK : stance_host_refuse_change(host, function);
}

static inline void host_leave_plain_locale(stance_host *host) {
    stance_system_use_locale(host->game_locale);
    host->game_locale = NULL;
}

/* Makes the core carry out the game's request: now, or after the running callback if there is one.
 * With `deliver`, the events that this causes are handled too, unless earlier ones are queued. */
stance_status stance_host_finish(stance_host *host, bool deliver);

/* Lua that the game ran directly may have spawned or despawned outside any step, leaving that work
 * unfinished. Call this before running or saving an idle host. */
static inline void host_catch_up(stance_host *host) {
    if (RARELY(core_has_unfinished(&host->core))) (void)stance_host_finish(host, false);
}

/* Marks an idle host as busy, and invalidates the table handles. */
static inline void host_occupy(stance_host *host) {
    host->depth = 1;
    host->faulted = false;
    if (host->runtime) call_timing_begin_frame(&host->runtime->timing);
    host->game_locale = stance_system_use_locale(host->plain_locale);
    if (host->handles.count) stance_table_handles_end(host, 0);
}

/* Call these two around every function marked [outside] that may run scripts. stance_host_begin
 * refuses a NULL or busy host, with an error under `function`, and invalidates the table handles.
 * If it returns STANCE_OK, the host is busy until stance_host_end. That returns `status`, or
 * STANCE_SCRIPT_ERROR if `status` is STANCE_OK but a callback failed in between. */
static inline stance_status stance_host_begin(stance_host *host, const char *function) {
    stance_status status = host_check_outside(host, function);
    if (status != STANCE_OK) return status;
    host_catch_up(host);
    host_occupy(host);
    return STANCE_OK;
}

static inline stance_status stance_host_end(stance_host *host, stance_status status) {
    if (host->runtime->heap.allocated > SMALLEST_BURST) stance_heap_absorb_burst(host->runtime);
    host->depth = 0;
    host_leave_plain_locale(host);
    host->owes_finish = false;
    if (status != STANCE_OK || !host->faulted) return status;
    return stance_host_fail(host, STANCE_SCRIPT_ERROR, "%s", host->first_fault);
}

/* For a reload or a restore, whose status says only whether it took place. A callback that fails in
 * the migration holds its entity and is logged. */
static inline stance_status host_end_migration(stance_host *host, stance_status status) {
    (void)stance_host_end(host, status);
    return status;
}

/* The state to restore after a call out to the game. */
typedef struct Callout {
    size_t handles;
    const char *read_only;
    bool in_plain_locale;
} Callout;

/* Call these two around every call out to the game. `read_only` names a callback that may change
 * nothing, and is NULL for the others. Table handles made in between are invalidated at the end. */
Callout stance_callout_begin(stance_host *host, const char *read_only);
void stance_callout_end(stance_host *host, Callout callout);

/* Call after a callback that may have run outside any step: carries out the requests that the game
 * made in it. */
void stance_callout_settle(stance_host *host);

/* ---- Finding things ------------------------------------------------------------------------- */

/* A dead entity is still found until the game has been told of its end. Otherwise fails with
 * STANCE_STALE, and returns NULL. */
static inline Entity *host_entity(stance_host *host, const char *function, stance_entity id) {
    Entity *entity = core_entity(&host->core, id);
    if (!entity) stance_host_fail_entity(host, function, id);
    return entity;
}

static inline Entity *host_living(stance_host *host, const char *function, stance_entity id) {
    Entity *entity = core_entity(&host->core, id);
    if (entity_is_alive(entity)) return entity;
    stance_host_fail_entity(host, function, id);
    return NULL;
}

/* NULL on failure. */
Chart *stance_host_machine(stance_host *host, const char *function, const char *name);

static inline stance_host *host_of(lua_State *lua) {
    return runtime_of(lua)->config.hooks.context;
}

/* Frees `saver`, which is made on first use. */
void stance_saver_destroy(stance_host *host);

#endif
