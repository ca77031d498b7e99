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
    Symbol event;  /* that the step is handling, or 0; set for every kind, for error messages */
    double number; /* an argument or a result: see call_kind() */
} Call;

/* A call that only has to succeed may answer true or false. */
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

/* The scripts' side. Only `call` is required. */
typedef struct Scripts {
    void *context;
    /* Reports its own failure. The core then holds the entity. */
    ScriptCall call;
    /* See batch.h. `protect` runs `work`, in which the three calls after it may be used. One of
     * those that fails need not return: `protect` then reports it, and returns false. It also does
     * so, with no call made, if it cannot start. */
    bool (*protect)(void *context, void (*work)(void *job), void *job);
    ScriptCall batched_execute;
    ScriptCall batched_test;   /* a guard or a condition */
    ScriptCall batched_effect; /* an exit, an action or an `enter` */
    void (*forget_slot)(void *context, Slot slot);
    /* Keeps the entity's `self` as the value of a new PAYLOAD_ENTITY. False if it cannot. */
    bool (*keep_self)(void *context, const Entity *entity, Payload payload);
    /* The entity's index is about to be free. */
    void (*forget_entity)(void *context, const Entity *entity);
    /* The field `z`, or 0. */
    double (*depth)(void *context, const Entity *entity);
    /* Brings `self` from the defaults of chart `old` to those of its own. False on failure. */
    bool (*merge_data)(void *context, const Entity *entity, const Chart *old);
    /* From 0 up to 1, which is left out, by the game's generator. */
    double (*random)(void *context);
    /* A transient name is about to be freed. */
    void (*forget_name)(void *context, Symbol name);
    /* A fault that the core found, such as a pop with nothing pushed. `state` may be NO_STATE. */
    void (*fault)(void *context, const Entity *entity, StateId state, Place place,
                  const char *text);
} Scripts;

/* The host's side. Any may be NULL. */
typedef struct Watchers {
    void *context;
    /* These two may spawn, despawn and send. */
    void (*entering)(void *context, Entity *entity);
    void (*ended)(void *context, Entity *entity);
    /* These two may only look. */
    void (*trace)(void *context, const Trace *trace);
    void (*report)(void *context, bool is_warning, const char *text); /* a migration's, by line */
    /* Before and after an entity draws, with all that its scenes own. It has its own context. */
    void (*drawing)(void *drawing_context, bool begins);
    void *drawing_context;
} Watchers;

/* ---- What it holds -------------------------------------------------------------------------- */

typedef struct Limits {
    uint32_t entities, events, chain, nesting;
} Limits;

/* When a chart gets its indexes. They change no result, which the tests check by varying these. */
typedef struct Tuning {
    uint32_t
        few; /* up to this many rules, regions or waits, looking at each is quicker; 1 or more */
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
    BitSet heard_by; /* entity indexes: these are owed its release */
} Button;

/* The event or machine that last hit its limit in a callback. Holding that one entity would not end
 * a loop that many share, since the rest would go on just under the limit. So until time moves or
 * the host returns, that event or machine is refused to all. */
typedef struct Overflow {
    Ticks event_at, machine_at;
    Symbol event, machine;
    Symbol backlog; /* the same event, remembered for longer: held entities may still keep many */
} Overflow;

/* The running game: all that a save holds and a clear drops. All zeroes is an empty one. */
typedef struct Simulation {
    Ticks now;
    uint64_t last_order, last_number, last_ticket;
    uint64_t last_rank; /* of deferred events; a restore numbers them afresh */
    LIST(Entity *) pages;
    uint32_t index_count; /* ever handed out */
    uint32_t first_free;
    size_t living, in_use;
    LIST(Entity *) roster;   /* in spawn order, with NULL where one has gone */
    BitSet moving, deciding; /* those with work in an update, so that the rest cost nothing */
    Messages messages;
    MessageList queue;
    MessageList woken; /* kept events on their way back to the front of the queue */
    IndexMap tickets;  /* to delayed messages */
    Wheel wheel;
    LIST(Button) down;

    Overflow overflow;
} Simulation;

/* The tasks that steps leave: entering, ending, freezing. They are linked through the entities, so
 * that leaving one cannot fail. */
typedef struct Agenda {
    uint32_t next;                    /* a stack */
    uint32_t first_asked, last_asked; /* by the step under way */
    uint32_t loops;                   /* that this run has stopped */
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
    size_t failures;    /* ever; compare before and after to learn of one */
    MessageId handling; /* the event or the pending move of the step under way */
    Payload
        acting_entry; /* during an action, the payload of entry of its state, which may be gone */
    bool is_in_batch;
    uint32_t tests_made; /* by the selection under way */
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
    char refusal[MESSAGE_SIZE]; /* the words for the last Result that was not RESULT_OK */
};

typedef enum Result { RESULT_OK, RESULT_NO_MEMORY, RESULT_LIMIT } Result;

/* Set the hooks afterwards, and those of `payloads`. */
void stance_core_init(Core *core, Memory *memory, Limits limits);
void stance_core_free(Core *core);

/* Frees a game without running a callback or telling anyone but `payloads`. */
void stance_play_free(Core *core, Simulation *play);

/* Before stance_core_clear: marks an entity as ended, without running its exits. */
void stance_core_write_off(Core *core, Entity *entity);

/* Drops all entities and events and restarts the clock, without running a callback or telling the
 * watchers. The ids of those entities stay stale. */
void stance_core_clear(Core *core);

/* Returns 0 when memory runs out. */
Symbol stance_core_symbol(Core *core, const char *text);

/* On failure it returns NULL and, unless `why` is NULL, says so with the nearest spelling. */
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

/* ---- Asking: from a callback, or from outside and then stance_core_finish ------------------- */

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
/* To every running entity but the one whose callback is running; to all of them or to none. */
Result stance_core_broadcast(Core *core, Symbol event, Payload payload);

/* `scale` is finite and not negative. It lasts if `length` is TICKS_NEVER. */
Result stance_core_scale_time(Core *core, Entity *entity, double scale, Ticks length);

/* These two only from a callback. The target of a push or replace must pass stance_chart_can_push;
 * that of a pop is NO_STATE. `place` is for the error if the move proves impossible. */
Result stance_core_raise(Core *core, Symbol event, Payload payload);
Result stance_core_move(Core *core, Move move, StateId target, Payload payload, Place place);
bool stance_chart_can_push(const Core *core, const Chart *chart, StateId target, Text *why);

/* ---- Looking -------------------------------------------------------------------------------- */

Ticks stance_core_now(const Core *core, const Entity *entity);
/* Of a state that is present, or that exited in this step. */
Ticks stance_core_elapsed(const Core *core, const Entity *entity, StateId state);
/* Its own scales and those of the scenes above it, multiplied. */
double stance_core_scale(const Entity *entity);

/* In a callback: the payload with which its state was entered. */
static inline Payload core_entered_with(const Core *core) {
    const Call *call = &core->call;
    return call->kind == CALL_ACTION ? core->acting_entry
                                     : call->entity->states[call->state].payload;
}

/* In constant time. The entity may be NULL or dead, and then has none. */
bool stance_core_has_tag(const Entity *entity, Symbol tag);
/* In spawn order, and NULL after the last. `position` starts at 0. */
Entity *stance_core_next_tagged(const Core *core, Symbol tag, size_t *position);
/* Whether any machine has it. If not, it says so with the nearest spelling, unless `why` is NULL.
 */
bool stance_core_knows_tag(const Core *core, const char *tag, Text *why);

typedef struct Blocker {
    uint32_t rule; /* the `when` that hides it, or NO_RULE */
    StateId state; /* the committed state that it waits on, or NO_STATE */
} Blocker;

/* How a `when` of a present state last stood. It calls no script. */
Verdict stance_core_verdict(const Entity *entity, uint32_t rule, Blocker *blocker);

/* Whether an active state of a running entity has a rule or a `wait_for` that matches the event, by
 * any pattern but "*". */
bool stance_core_is_heard(const Core *core, Symbol event);

/* Player 0 asks about everyone's buttons, and any other about their own and the shared ones. */
bool stance_core_is_down(const Core *core, Symbol button, uint8_t player);

/* NULL turns it off. Either is allowed in the middle of a step. */
void stance_core_set_trace(Core *core, void (*trace)(void *context, const Trace *trace));

/* Outside a callback: whether something has been asked for that awaits stance_core_finish. */
static inline bool core_has_unfinished(const Core *core) {
    return core->agenda.first_asked;
}

/* ---- Running: never while `busy` ------------------------------------------------------------ */

/* Does what has been asked for from outside. With `deliver`, then delivers the queue too. */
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
    uint8_t player; /* it passes by the entities of other players; 0 is shared by all */
} Input;

void stance_core_press(Core *core, const Input *inputs, size_t count);
Result stance_core_release(Core *core, const Input *inputs, size_t count);

/* Goes to `target` as a rule on the root would. False if the entity is not running. */
bool stance_core_force(Core *core, Entity *entity, StateId target);

/* Releases a held entity as a reload would, or all of them for NULL. One whose machine no script
 * defines stays held. */
Result stance_core_unhold(Core *core, const Entity *entity);

/* Enters afresh the active leaves of every running entity of a chart. */
void stance_core_reenter(Core *core, const Chart *chart);

#endif
