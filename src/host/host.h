/* A host: a core, its scripts and its files. What the files of src/host share. */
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

typedef struct Loader Loader; /* the game's files, and what was made of them */
typedef struct Saver Saver;   /* buffers for saves */

/* A table that the game may read. Its handle is the serial over its place in the list, from 1. */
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
    size_t first;      /* those before it no longer stand */
    bool has_unlisted; /* an entity may be held that is not in the list */
    KeptFault shown;   /* by stance_problem */
} EntityFaults;

enum { EXCERPT_SIZE = 256 };

/* What the functions that look at charts hand out. */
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

/* One entity's waits, kept so that reading them in order takes linear time. */
typedef struct WaitList {
    LIST(ListedWait) waits;
    stance_entity entity;
    int last_index;
    Ticks now;
    uint64_t last_order, revision;
} WaitList;

/* What a traced step points to. */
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
    uint64_t folder;    /* the hash of the path where that was */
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
    uint32_t depth;        /* of [outside] functions and calls out to the game that are under way */
    bool faulted;          /* a callback has failed since stance_host_begin */
    bool owes_finish;      /* the game asked for something inside a callback */
    const char *read_only; /* names the callback under way, if that may change nothing */
    Locale *plain_locale;
    Locale *game_locale; /* while the thread has the plain one, else NULL */
    LIST(TableHandle) handles;
    uint32_t last_handle;
    /* A Lua thread that runs nothing, so its stack is there to use at any time. The table of keys
     * is at the bottom. */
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
    stance_poll poll; /* the player's, in place of the actions that the core holds down */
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

/* Keeps the words for stance_error, and returns `status`. */
stance_status stance_host_fail(stance_host *host, stance_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Each of these fails in the name of `function`, the public one that was called. */
stance_status stance_host_fail_null(stance_host *host, const char *function, const char *argument);
stance_status stance_host_fail_memory(stance_host *host, const char *function);
stance_status stance_host_fail_entity(stance_host *host, const char *function, stance_entity id);
stance_status stance_host_fail_result(stance_host *host, const char *function, Result result);

stance_status stance_host_check_player(stance_host *host, const char *function, int player);

/* Says why a script found no `body` behind an entity, which may be NULL. */
void stance_host_explain_no_user(const stance_host *host, const Entity *entity, const char *body,
                                 Text *why);

/* stance_runtime_protect, with a status and words. */
stance_status stance_host_protect(stance_host *host, const char *function,
                                  void (*work)(lua_State *lua, void *context), void *context);

/* Whatever the log does, stance_error is the same afterwards. */
void stance_host_log(stance_host *host, stance_level level, const char *text);

/* `place` is in `sources`, or zeroes. */
void stance_host_keep_fault(const stance_host *host, KeptFault *kept, const char *text, Place place,
                            const Sources *sources);

/* The runtime's hook. */
void stance_host_on_fault(void *context, const Fault *fault, bool repeated);

/* Remembers which entity a fault holds, for stance_problem. */
void stance_host_note_entity_fault(stance_host *host, const Fault *fault);

/* After a good reload or a restore: old failures are past, and may be reported anew. */
void stance_host_forget_faults(stance_host *host);

/* ---- What may be called when (reentrancy.c) ---------------------------------------------------
 */

/* Ends all table handles but the first `kept`. */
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

/* Has the core do what the game has just asked of it: now, or inside a callback, afterwards. With
 * `deliver`, the events that this causes are handled too, unless earlier ones are queued. */
stance_status stance_host_finish(stance_host *host, bool deliver);

/* Lua that the game ran by hand may have spawned or despawned, with no step round it to finish
 * that. Nothing may run on an idle host, or save it, until this has. */
static inline void host_catch_up(stance_host *host) {
    if (RARELY(core_has_unfinished(&host->core))) (void)stance_host_finish(host, false);
}

/* Makes an idle host busy, and ends the table handles. */
static inline void host_occupy(stance_host *host) {
    host->depth = 1;
    host->faulted = false;
    if (host->runtime) call_timing_begin_frame(&host->runtime->timing);
    host->game_locale = stance_system_use_locale(host->plain_locale);
    if (host->handles.count) stance_table_handles_end(host, 0);
}

/* These go round every function marked [outside] that may run scripts. The first refuses a NULL or
 * busy host in the name of `function`, and ends the table handles; if it answers STANCE_OK, the
 * host is busy until the second. That returns `status`, or if that is STANCE_OK and a callback
 * failed in between, STANCE_SCRIPT_ERROR. */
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

/* What to put back after a call out to the game. */
typedef struct Callout {
    size_t handles;
    const char *read_only;
    bool in_plain_locale;
} Callout;

/* These go round every call out to the game. `read_only` names a callback that may change nothing,
 * and is NULL for the others. Table handles made in between end with it. */
Callout stance_callout_begin(stance_host *host, const char *read_only);
void stance_callout_end(stance_host *host, Callout callout);

/* After a callback that no step may lie round: does what the game asked for in it. */
void stance_callout_settle(stance_host *host);

/* ---- Finding things ------------------------------------------------------------------------- */

/* A dead entity is found until the game has heard of its end. NULL after STANCE_STALE. */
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
