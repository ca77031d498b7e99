/* An entity: all that one running machine is doing, as plain data.
 *
 * The fixed part never moves. The part whose size depends on the chart is one block, with a record
 * for every state, timer and sequence; a record means something only while its state is present,
 * that is, active or suspended. Times in a state's timers and sequences count from its entry, as
 * elapsed() does, so suspending the state freezes them all at once. */
#ifndef STANCE_ENTITY_H
#define STANCE_ENTITY_H

#include "chart/chart.h"
#include "step/queue.h"

typedef uint64_t EntityId; /* the generation in the high 32 bits, the index in the low */

typedef struct StateRun {
    Ticks since;     /* active: the entity's time at which elapsed() was 0; suspended: elapsed() */
    Payload payload; /* the payload it was entered with */
    StateId top;     /* of a compound state's stack */
    StateId beneath; /* what this state was pushed over */
} StateRun;

typedef enum Mark {
    MARK_ACTIVE = 1 << 0,
    MARK_SUSPENDED = 1 << 1,
    MARK_ENTER_FAILED = 1 << 2,
    MARK_DONE_OWED = 1 << 3, /* it is done, but its `done` rules have not been told yet */
    MARK_LEAVING = 1 << 4,   /* a scene that this step exits */
    MARK_WANTED = 1 << 5,    /* that a migration is about to enter */
    MARK_PRESENT = MARK_ACTIVE | MARK_SUSPENDED
} Mark;

/* The result of the last evaluation of a `when`. Saves store these numbers. */
typedef enum Verdict {
    VERDICT_UNASKED,
    VERDICT_FALSE,   /* its condition or its guard */
    VERDICT_TRUE,    /* so it was taken, or its target was already present */
    VERDICT_WAITING, /* true, but it would leave a committed state */
    VERDICT_LATCHED, /* true, but it has pushed, and has not been false since */
    VERDICT_HIDDEN   /* by a `when` above it; computed on demand, never stored */
} Verdict;

enum { VERDICT_BITS = 7, WHEN_HAS_PUSHED = 8 };

enum { MAX_PLAYER = UINT8_MAX };

typedef enum WaitStatus {
    WAIT_OVER,    /* a timer that has fired; a sequence that has ended */
    WAIT_RUNNING, /* for a sequence, the current beat says what it waits for */
    WAIT_READY,   /* a sequence that can continue from its current beat */
    WAIT_FAILED   /* the function for its seconds or laps failed, and will be called again */
} WaitStatus;

typedef struct Wait {
    Ticks start, length;
    uint64_t order : 56; /* the order in which waits were set, to break ties */
    uint64_t status : 4;
    uint64_t reached_one : 1; /* a `during` has been called with t = 1 */
} Wait;

typedef struct SequenceRun {
    Wait wait;
    uint32_t beat;   /* relative to the sequence's first beat */
    Payload payload; /* from its last wait_for, or else its state's entry payload */
} SequenceRun;

typedef struct Laps {
    int64_t done, wanted;
} Laps;

/* Deferred events, oldest first. See backlog.h. */
typedef struct Lane {
    MessageList to_offer; /* not yet offered again since the last change of state */
    MessageList offered;  /* already offered, and so older */
} Lane;

typedef struct TimedScale {
    double scale;
    Ticks until; /* the host's time; while the entity is frozen, the time left */
    uint64_t order;
} TimedScale;

/* Only an entity whose time has been scaled has one. */
typedef struct TimeScales {
    double lasting;
    LIST(TimedScale) timed;
} TimeScales;

typedef struct Entity Entity;

/* What a `scene = true` state owns. It is made at the first spawn, and outlives the state until its
 * last member is gone. */
typedef struct Scene {
    Entity *owner;                      /* NULL once its members have been told to end */
    StateId state;                      /* NO_STATE once that has exited */
    bool frozen;                        /* the value last passed on to its members */
    double scale;                       /* likewise */
    uint32_t first_member, last_member; /* entity indexes, in spawn order */
    struct Scene *next;                 /* of the same owner */
    bool bars_broadcast;                /* scratch flag, used during a broadcast */
    /* Used while drawing. */
    struct Scene *drawn_by;
    size_t draw_first, draw_count;
} Scene;

typedef enum EntityFlag {
    ENTITY_IN_USE = 1 << 0,
    ENTITY_FROZEN = 1 << 1,
    ENTITY_HELD = 1 << 2,
    ENTITY_DRAW_FAILED = 1 << 3,
    ENTITY_DEAD = 1 << 4,
    ENTITY_UNENTERED = 1 << 5,
    ENTITY_UNSETTLED = 1 << 6, /* it has had a step, and may have more to take */
    ENTITY_RETIME = 1 << 7,    /* its scale, or its scene's, has changed */
    ENTITY_TELLS_SPAWNER = 1 << 8,
    ENTITY_ENDED = 1 << 9,     /* its exits have run */
    ENTITY_CAN_MOVE = 1 << 10, /* a sequence may be ready */
    ENTITY_IN_PRESS = 1 << 11,
    ENTITY_CHANGED = 1 << 12, /* a step has changed its states since this flag was cleared */
    ENTITY_ON_WHEEL = 1 << 13,
    ENTITY_RESCHEDULE = 1 << 14, /* its next deadline may have changed */
    /* Whether the backlog may hold events in its `offered` lists, and in its `to_offer` lists. */
    ENTITY_HAS_OFFERED = 1 << 15,
    ENTITY_HAS_TO_OFFER = 1 << 16,
    ENTITY_FIRST_TASK = 1 << 17, /* one bit for each task on the agenda */
    ENTITY_NOT_RUNNING = ENTITY_FROZEN | ENTITY_HELD | ENTITY_DEAD
} EntityFlag;

typedef enum Task { TASK_SETTLE, TASK_SCENES, TASK_END, TASK_COUNT } Task;

struct Entity {
    Chart *chart;
    StateRun *states; /* the start of the block */
    const void *self; /* the address of its `self` table; the core only prefetches it */
    uint32_t flags;
    uint32_t index; /* from 1 */
    /* Its clock read `anchor` at the host's time `anchored_at`, and runs at `rate`. */
    Ticks anchor, anchored_at;
    double rate;
    Ticks executed_to;
    uint16_t movers, deciders; /* how many active states have STATE_MOVES, STATE_DECIDES */
    StateId first_mover;       /* NO_STATE if it has to be looked for */
    StateId decider; /* XOR of the ids of the deciders, so the id itself if there is just one */

    uint32_t position;   /* in the roster; for a free entity, the next free index */
    MessageList pending; /* calls of go, push, replace and pop: at most one a region */
    MessageList raised;
    union {
        Lane backlog; /* lane 0; the others are in the block */
        struct {
            MessageList to_offer, deferred;
        };
    };
    uint32_t generation;
    MessageList kept;  /* events that arrived while it was frozen or held */
    MessageId delayed; /* a heap */
    uint16_t chain;    /* the length of the chain that led to its last step */
    uint8_t player;    /* whose presses it hears, or 0 for everyone's */
    uint8_t due_timer; /* on the wheel: the timer that it is there for, plus 1; 0 if not known */
    Symbol own_fields; /* names the fields of `self` that no longer follow their defaults, or 0 */
    Payload spawner, as_payload; /* PAYLOAD_ENTITY, or 0; the second is made on demand */
    uint32_t next_task[TASK_COUNT];
    uint32_t previous_member, next_member;
    uint32_t next_by_self; /* for the script runtime's lookup of an entity by its `self` */
    uint64_t number;       /* in spawn order, from 1 */
    Scene *scene;          /* that it belongs to */
    Scene *scenes;         /* that it owns */
    TimeScales *scales;
    void *user;
};

static inline void *entity_records(const Entity *entity, uint32_t offset) {
    return (char *)entity->states + offset;
}

static inline Wait *entity_timers(const Entity *entity) {
    return entity_records(entity, entity->chart->layout.timers);
}

static inline SequenceRun *entity_sequences(const Entity *entity) {
    return entity_records(entity, entity->chart->layout.sequences);
}

static inline Laps *entity_laps(const Entity *entity) {
    return entity_records(entity, entity->chart->layout.laps);
}

/* Only for a chart with sequences: a range that includes every sequence that is ready to
 * continue. */
static inline Range *entity_ready(const Entity *entity) {
    return entity_records(entity, entity->chart->layout.ready);
}

static inline uint8_t *entity_marks(const Entity *entity) {
    return entity_records(entity, entity->chart->layout.marks);
}

/* For each tag of its chart, how many active states have it. */
static inline uint16_t *entity_tag_counts(const Entity *entity) {
    return entity_records(entity, entity->chart->layout.tag_counts);
}

/* The child that a state with PICK_VARIED picked last, or ROOT. Kept after the state exits. */
static inline StateId *entity_last_pick(const Entity *entity, StateId state) {
    StateId *picks = entity_records(entity, entity->chart->layout.last_picks);
    return &picks[entity->chart->states.items[state].last_pick];
}

/* For each `when`, its last Verdict, possibly combined with WHEN_HAS_PUSHED. */
static inline uint8_t *entity_verdicts(const Entity *entity) {
    return entity_records(entity, entity->chart->layout.verdicts);
}

/* What a history remembers: a bit for each state from its parent on. The parent's own bit is set if
 * anything is remembered. */
static inline uint8_t *entity_memory(const Entity *entity, StateId history) {
    const Chart *chart = entity->chart;
    return entity_records(entity, chart->layout.memories + chart->states.items[history].memory);
}

static inline bool entity_is_in(const Entity *entity, StateId state) {
    return entity_marks(entity)[state] & MARK_ACTIVE;
}

static inline bool entity_has(const Entity *entity, StateId state) {
    return entity_marks(entity)[state] & MARK_PRESENT;
}

/* The state itself, or the nearest active one around it. */
static inline StateId entity_nearest_active(const Entity *entity, StateId state) {
    while (!entity_is_in(entity, state)) state = entity->chart->states.items[state].parent;
    return state;
}

static inline EntityId entity_id(const Entity *entity) {
    return (EntityId)entity->generation << 32 | entity->index;
}

static inline bool memory_has(const uint8_t *memory, unsigned bit) {
    return memory[bit / 8] >> bit % 8 & 1;
}

static inline void memory_add(uint8_t *memory, unsigned bit) {
    memory[bit / 8] |= (uint8_t)(1U << bit % 8);
}

#define EACH_ACTIVE(state, entity)                                                                 \
    for (StateId state = ROOT; (state) != NO_STATE;                                                \
         (state) = stance_entity_next_active(entity, state))

/* The next active state in the order written, or NO_STATE. Start from ROOT. */
StateId stance_entity_next_active(const Entity *entity, StateId state);

/* As stance_event_index_next, but only for the items of active states. */
uint32_t stance_entity_next_rule(const Entity *entity, const EventIndex *index, Symbol event,
                                 uint32_t from);
uint32_t stance_entity_next_sequence(const Entity *entity, Symbol event, uint32_t from);

#endif
