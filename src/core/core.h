/* The core: charts, entities, the queue and time. It knows nothing of Lua, and reaches scripts only
 * through its hooks, which must return normally, except in a batch (see batch.h).
 *
 * Functions that take a payload borrow it. A step never needs memory, so it always completes; what
 * does need memory fails at the call that asks for it. */
#ifndef STANCE_CORE_H
#define STANCE_CORE_H

#include "entity/entity.h"
#include "index_map.h"
#include "time/wheel.h"

/* ---- How the core calls out ----------------------------------------------------------------- */

typedef struct Call {
    Entity *entity; /* NULL between calls */
    CallKind kind;
    StateId state;
    Payload payload;
    Symbol event;  /* being handled, or 0; set for every kind, for error messages */
    double number; /* an argument or a result: see call_kind() */
} Call;

/* A call with no return value may report success as either ANSWER_TRUE or ANSWER_FALSE. */
typedef enum Answer { ANSWER_FALSE, ANSWER_TRUE, ANSWER_FAILED } Answer;

/* These three are in the order of stance_cause, stance_outcome and stance_change_kind. */
typedef enum Cause {
    CAUSE_SPAWN,
    CAUSE_EVENT,
    CAUSE_TIMER,
    CAUSE_WHEN,
    CAUSE_CALL,
    CAUSE_SEQUENCE,
    CAUSE_DESPAWN,
    CAUSE_RELOAD,
    CAUSE_FORCED
} Cause;

typedef enum Outcome {
    OUTCOME_TAKEN,
    OUTCOME_NO_RULE,
    OUTCOME_GUARD_FALSE,
    OUTCOME_IGNORED,
    OUTCOME_DEFERRED,
    OUTCOME_FROZEN,
    OUTCOME_HELD
} Outcome;

typedef enum ChangeKind { CHANGE_EXIT, CHANGE_SUSPEND, CHANGE_ENTER, CHANGE_RESUME } ChangeKind;

typedef struct Change {
    ChangeKind kind;
    StateId state;
} Change;

/* A child that a `pick` considered. */
typedef struct Weighing {
    double weight; /* 0 if it was not possible */
    StateId state;
    bool is_picked;
} Weighing;

typedef struct Trace {
    const Entity *entity;
    Cause cause;
    Outcome outcome;
    Symbol event;
    uint32_t rule;
    const Change *changes; /* at most three for each state of the chart */
    size_t change_count;
    /* Every rule that acted: listeners, those taken in any region, or an `ignore` or a `defer`. */
    const uint32_t *rules;
    size_t rule_count;
    const Weighing *weights; /* of each pick in turn */
    size_t weight_count;
    Payload payload; /* of the event or the `go` */
    Sender sender;
} Trace;

typedef Answer (*ScriptCall)(void *context, Slot slot, Call *call);

/* Hooks into the script runtime. Only `call` is required. */
typedef struct Scripts {
    void *context;
    /* Reports its own errors. After one, the core holds the entity. */
    ScriptCall call;
    /* See batch.h. `protect` runs `work`, which may use the three batched calls below. A batched
     * call that fails need not return: `protect` then reports the error and returns false. If
     * `protect` cannot start, it does the same without making any call. */
    bool (*protect)(void *context, void (*work)(void *job), void *job);
    ScriptCall batched_execute;
    ScriptCall batched_test;   /* a guard or a condition */
    ScriptCall batched_effect; /* an exit, an action, an `enter` or a `draw` */
    /* For prefetching: where a `self` has the pointer to its fields, in bytes. 0 if not known. */
    size_t fields_offset;
    void (*forget_slot)(void *context, Slot slot);
    /* Keeps the entity's `self` as the value of a new PAYLOAD_ENTITY. False if it cannot. */
    bool (*keep_self)(void *context, const Entity *entity, Payload payload);
    /* Called just before the entity's index is freed. */
    void (*forget_entity)(void *context, const Entity *entity);
    /* The field `z`, or 0. */
    double (*depth)(void *context, const Entity *entity);
    /* Updates `self` from the defaults of chart `old` to those of the entity's current chart. False
     * on failure. */
    bool (*merge_data)(void *context, const Entity *entity, const Chart *old);
    /* A number in [0, 1) from the game's random generator. */
    double (*random)(void *context);
    /* A transient name is about to be freed. */
    void (*forget_name)(void *context, Symbol name);
    /* Reports an error that the core detected, such as a pop with nothing pushed. `state` may be
     * NO_STATE. */
    void (*fault)(void *context, const Entity *entity, StateId state, Place place,
                  const char *text);
} Scripts;

/* Hooks into the host. Any may be NULL. */
typedef struct Watchers {
    void *context;
    /* These two may spawn, despawn and send. */
    void (*entering)(void *context, Entity *entity);
    void (*ended)(void *context, Entity *entity);
    /* These two must not change the game. */
    void (*trace)(void *context, const Trace *trace);
    void (*report)(void *context, bool is_warning, const char *text); /* migration log lines */
    /* Called before and after drawing an entity and all that its scenes own. Takes
     * `drawing_context`. */
    void (*drawing)(void *drawing_context, bool begins);
    void *drawing_context;
} Watchers;

/* ---- What it holds -------------------------------------------------------------------------- */

typedef struct Limits {
    uint32_t entities, events, chain, nesting;
} Limits;

/* Thresholds for building a chart's indexes. They affect only speed, which the tests check by
 * varying them. */
typedef struct Tuning {
    uint32_t few; /* up to this many rules, regions or waits, a linear scan is quicker; 1 or more */
    uint32_t lanes; /* at most; each takes room in every entity (see backlog.h) */
} Tuning;

enum { ENTITIES_PER_PAGE = 64, LOOP_SHOWN = 8 };

/* A set of small numbers, such as positions in the roster. */
typedef struct BitSet {
    LIST(uint64_t) words;
    size_t count;
} BitSet;

/* A key or an action that is down. */
typedef struct Button {
    Symbol name; /* 0 in a free slot */
    uint8_t player;
    BitSet heard_by; /* indexes of the entities that got the press, and must get the release */
} Button;

/* The event or machine that last hit its limit in a callback. Holding that one entity would not end
 * a loop that many share, since the rest would go on just under the limit. So until time advances
 * or control returns to the host, no entity may send that event or spawn that machine. */
typedef struct Overflow {
    Ticks event_at, machine_at;
    Symbol event, machine;
    Symbol backlog; /* the same event, remembered for longer: held entities may still keep many */
} Overflow;

/* The state of the running game: what a save stores and stance_core_clear drops. All zeroes is an
 * empty game. */
typedef struct Simulation {
    Ticks now;
    uint64_t last_order, last_number, last_ticket;
    uint64_t last_rank; /* of deferred events; a restore numbers them afresh */
    LIST(Entity *) pages;
    uint32_t index_count; /* how many indexes were ever allocated */
    uint32_t first_free;
    size_t living, in_use;
    LIST(Entity *) roster;   /* in spawn order, with NULL where one has gone */
    BitSet moving, deciding; /* those with work in an update, so that the rest cost nothing */
    Messages messages;
    MessageList queue;
    MessageList woken; /* events kept while an entity was stopped, to go first in the queue */
    IndexMap tickets;  /* from a ticket to its delayed message */
    Wheel wheel;
    LIST(Button) down;

    Overflow overflow;
} Simulation;

/* The tasks that steps schedule: entering, ending, freezing. The list is linked through the
 * entities, so that adding a task cannot fail. */
typedef struct Agenda {
    uint32_t next;                    /* a stack */
    uint32_t first_asked, last_asked; /* the tasks added by the current step */
    uint32_t loops;                   /* how many runaway loops this run has stopped */
    uint64_t last_old;                /* entities with a higher number were spawned in this run */
    bool is_running;
} Agenda;

typedef struct LoopLink {
    Symbol machine, state, event;
} LoopLink;

typedef struct DrawItem {
    Scene *scene; /* that draws it, or NULL */
    double depth;
    Entity *entity;
} DrawItem;

struct Core {
    Call call;
    Scripts scripts;
    Watchers watchers;
    bool busy;          /* inside one of the functions under "Running" */
    bool is_refitting;  /* a migration is exiting and entering states, perhaps beneath a push */
    uint32_t chain;     /* the length of the chain that led to the step under way */
    size_t failures;    /* a running total; compare before and after a call to detect a failure */
    MessageId handling; /* the event or the pending move of the step under way */
    Payload
        acting_entry; /* during an action, the entry payload of its state, which may have exited */
    bool is_in_batch;
    uint32_t tests_made; /* guards and conditions tested by the current selection */
    Agenda agenda;
    Trace trace;
    Limits limits;
    Tuning tuning;
    Simulation play;
    Memory *memory;
    Symbols symbols;
    size_t name_limit; /* transient names past this many are collected */
    Payloads payloads;
    LIST(Chart *) machines; /* in order of name */
    uint64_t last_revision;
    LoopLink loop[LOOP_SHOWN];
    LIST(DrawItem) drawn;
    char refusal[MESSAGE_SIZE]; /* the error message for the last Result that was not RESULT_OK */
};

typedef enum Result { RESULT_OK, RESULT_NO_MEMORY, RESULT_LIMIT } Result;

/* Afterwards, set the hooks: `scripts`, `watchers` and those of `payloads`. */
void stance_core_init(Core *core, Memory *memory, Limits limits);
void stance_core_free(Core *core);

/* Frees a game without running a callback, or any hook but that of `payloads`. */
void stance_play_free(Core *core, Simulation *play);

/* Before stance_core_clear: marks an entity as ended, without running its exits. */
void stance_core_write_off(Core *core, Entity *entity);

/* Drops all entities and events and restarts the clock, without running a callback or telling the
 * watchers. The ids of those entities stay stale. */
void stance_core_clear(Core *core);

/* Returns 0 when memory runs out. */
Symbol stance_core_symbol(Core *core, const char *text);

/* On failure it returns NULL and, unless `why` is NULL, writes an error that suggests the nearest
 * name. */
Chart *stance_core_machine(const Core *core, const char *name, Text *why);

static inline const char *core_text(const Core *core, Symbol symbol) {
    return symbol_text(&core->symbols, symbol);
}

static inline Entity *play_entity_at(const Simulation *play, uint32_t index) {
    return &play->pages.items[(index - 1) / ENTITIES_PER_PAGE][(index - 1) % ENTITIES_PER_PAGE];
}

/* NULL for a stale id. A dead entity is found until its exits have run. */
static inline Entity *core_entity(const Core *core, EntityId id) {
    uint32_t index = (uint32_t)id;
    if (index - 1 >= core->play.index_count) return NULL;
    Entity *entity = play_entity_at(&core->play, index);
    return entity->generation == id >> 32 && (entity->flags & ENTITY_IN_USE) ? entity : NULL;
}

static inline bool entity_is_alive(const Entity *entity) {
    return entity && !(entity->flags & ENTITY_DEAD);
}

static inline bool entity_is_running(const Entity *entity) {
    return (entity->flags & (ENTITY_IN_USE | ENTITY_NOT_RUNNING)) == ENTITY_IN_USE;
}

/* ---- Requests: from a callback, or from outside followed by stance_core_finish -------------- */

/* The new entity is alive, and enters when the step ends. Its spawner is the entity whose callback
 * is running, if any; `beside` may be NULL. The caller gives it its `self`, which must not fail. */
Result stance_core_spawn(Core *core, Chart *chart, Entity *beside, Entity **spawned);

/* Here and below, a dead entity is allowed and nothing happens. */
void stance_core_despawn(Core *core, Entity *entity);

Result stance_core_send(Core *core, Entity *to, Symbol event, Payload payload);
/* A ticket is never 0 and never used twice. `to` may be NULL, for an entity long gone. */
Result stance_core_send_later(Core *core, Entity *to, Symbol event, Payload payload, Ticks delay,
                              uint64_t *ticket);
/* False if it has been delivered or cancelled already. */
bool stance_core_cancel(Core *core, uint64_t ticket);
/* Sends to every running entity except the one whose callback is running. On failure none gets the
 * event. */
Result stance_core_broadcast(Core *core, Symbol event, Payload payload);

/* `scale` is finite and not negative. It is permanent if `length` is TICKS_NEVER. */
Result stance_core_scale_time(Core *core, Entity *entity, double scale, Ticks length);

/* These two only from a callback. The target of a push or replace must pass stance_chart_can_push;
 * that of a pop is NO_STATE. `place` is for the error if the move proves impossible. */
Result stance_core_raise(Core *core, Symbol event, Payload payload);
Result stance_core_move(Core *core, Move move, StateId target, Payload payload, Place place);
bool stance_chart_can_push(const Core *core, const Chart *chart, StateId target, Text *why);

/* ---- Queries -------------------------------------------------------------------------------- */

Ticks stance_core_now(const Core *core, const Entity *entity);
/* Of a state that is present, or that exited in this step. */
Ticks stance_core_elapsed(const Core *core, const Entity *entity, StateId state);
/* The product of the entity's own time scales and those of the scenes above it. */
double stance_core_scale(const Entity *entity);

/* In a callback: the payload with which its state was entered. */
static inline Payload core_entered_with(const Core *core) {
    const Call *call = &core->call;
    return call->kind == CALL_ACTION ? core->acting_entry
                                     : call->entity->states[call->state].payload;
}

/* Takes constant time. False for a NULL or dead entity. */
bool stance_core_has_tag(const Entity *entity, Symbol tag);
/* In spawn order, and NULL after the last. `position` starts at 0. */
Entity *stance_core_next_tagged(const Core *core, Symbol tag, size_t *position);
/* Whether any machine has the tag. If not, and `why` is not NULL, writes an error that suggests the
 * nearest name. */
bool stance_core_knows_tag(const Core *core, const char *tag, Text *why);

typedef struct Blocker {
    uint32_t rule; /* the `when` that hides it, or NO_RULE */
    StateId state; /* the committed state that it waits on, or NO_STATE */
} Blocker;

/* The last verdict on a `when` of a present state. Calls no script. */
Verdict stance_core_verdict(const Entity *entity, uint32_t rule, Blocker *blocker);

/* Whether an active state of a running entity has a rule or a `wait_for` that matches the event,
 * not counting the pattern "*". */
bool stance_core_is_heard(const Core *core, Symbol event);

/* For player 0, any player's button counts. For another player, only their own and the shared ones
 * do. */
bool stance_core_is_down(const Core *core, Symbol button, uint8_t player);

/* NULL turns tracing off. May be called in the middle of a step. */
void stance_core_set_trace(Core *core, void (*trace)(void *context, const Trace *trace));

/* Outside a callback: whether any request is waiting for stance_core_finish. */
static inline bool core_has_unfinished(const Core *core) {
    return core->agenda.first_asked;
}

/* ---- Running: never while `busy` ------------------------------------------------------------ */

/* Carries out the requests made from outside. With `deliver`, then delivers the queue too. */
void stance_core_finish(Core *core, bool deliver);

/* Sends, and delivers the queue. */
Result stance_core_dispatch(Core *core, Entity *to, Symbol event, Payload payload);

/* `play.now + dt` must not pass TICKS_MAX. */
void stance_core_update(Core *core, Ticks dt);

Result stance_core_draw(Core *core);

typedef struct Input {
    Symbol event;
    Symbol button; /* what went down or up, or 0 */
    Payload payload;
    uint8_t player; /* the entities of other players do not get this input; 0 is shared by all */
} Input;

void stance_core_press(Core *core, const Input *inputs, size_t count);
Result stance_core_release(Core *core, const Input *inputs, size_t count);

/* Goes to `target` as a rule on the root would. False if the entity is not running. */
bool stance_core_force(Core *core, Entity *entity, StateId target);

/* Releases a held entity as a reload would, or all of them for NULL. One whose machine no script
 * defines stays held. */
Result stance_core_unhold(Core *core, const Entity *entity);

/* Re-enters the active leaves of every running entity of a chart. */
void stance_core_reenter(Core *core, const Chart *chart);

#endif
