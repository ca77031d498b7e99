/* The kinds of rule, of beat and of callback, each described once. To add one, add it to its enum
 * and its table. Saves and stance.h hold the numbers of triggers, moves and beats, so new ones go
 * last.
 *
 * The tables are inline, so that looking up a constant kind costs nothing. */
#ifndef STANCE_KINDS_H
#define STANCE_KINDS_H

#include <stdbool.h>
#include <stdint.h>

/* ---- Rules ---------------------------------------------------------------------------------- */

typedef enum Trigger {
    TRIGGER_ON,
    TRIGGER_AFTER,
    TRIGGER_EVERY,
    TRIGGER_WHEN,
    TRIGGER_DONE,
    TRIGGER_LISTEN,
    TRIGGER_IGNORE,
    TRIGGER_DEFER
} Trigger;

enum { TRIGGER_COUNT = TRIGGER_DEFER + 1 };

typedef struct RuleKind {
    char name[8];
    bool has_events;
    bool has_seconds;
    bool is_timer;
    bool consumes; /* once chosen, no later rule of its state or its ancestors gets the event */
} RuleKind;

static inline const RuleKind *rule_kind(Trigger trigger) {
    static const RuleKind kinds[TRIGGER_COUNT] = {
        [TRIGGER_ON] = {"on", .has_events = true, .consumes = true},
        [TRIGGER_AFTER] = {"after", .has_seconds = true, .is_timer = true},
        [TRIGGER_EVERY] = {"every", .has_seconds = true, .is_timer = true},
        [TRIGGER_WHEN] = {.name = "when"},
        [TRIGGER_DONE] = {"done", .consumes = true},
        [TRIGGER_LISTEN] = {"listen", .has_events = true},
        [TRIGGER_IGNORE] = {"ignore", .has_events = true, .consumes = true},
        [TRIGGER_DEFER] = {"defer", .has_events = true, .has_seconds = true, .consumes = true},
    };
    return &kinds[trigger];
}

typedef enum Move { MOVE_NONE, MOVE_TO, MOVE_PUSH, MOVE_REPLACE, MOVE_POP } Move;

/* How a state chooses the child to enter. */
typedef enum Pick { PICK_NONE, PICK_BEST, PICK_RANDOM, PICK_VARIED } Pick;

enum { PICK_COUNT = PICK_VARIED + 1 };

static inline const char *pick_name(Pick pick) {
    static const char names[PICK_COUNT][8] = {
        [PICK_BEST] = "best", [PICK_RANDOM] = "random", [PICK_VARIED] = "varied"};
    return names[pick];
}

/* ---- Beats ---------------------------------------------------------------------------------- */

/* A sequence is flat: a list is its beats between BEAT_LIST and BEAT_LIST_END. */
typedef enum BeatKind {
    BEAT_CALL,
    BEAT_WAIT,
    BEAT_WAIT_FOR,
    BEAT_WAIT_UNTIL,
    BEAT_DURING,
    BEAT_LIST,
    BEAT_LIST_END
} BeatKind;

enum { BEAT_KIND_COUNT = BEAT_LIST_END + 1 };

typedef struct BeatTraits {
    char name[12];
    bool has_events;
    bool has_amount; /* seconds, or a list's laps */
    bool waits;
} BeatTraits;

static inline const BeatTraits *beat_kind(BeatKind kind) {
    static const BeatTraits kinds[BEAT_KIND_COUNT] = {
        [BEAT_CALL] = {.name = "function"},
        [BEAT_WAIT] = {"wait", .has_amount = true, .waits = true},
        [BEAT_WAIT_FOR] = {"wait_for", .has_events = true, .waits = true},
        [BEAT_WAIT_UNTIL] = {"wait_until", .waits = true},
        [BEAT_DURING] = {"during", .has_amount = true, .waits = true},
        [BEAT_LIST] = {"list", .has_amount = true},
        [BEAT_LIST_END] = {.name = "list"},
    };
    return &kinds[kind];
}

/* ---- Calls of scripts ----------------------------------------------------------------------- */

typedef enum CallKind {
    CALL_EXECUTE,
    CALL_DURING,
    CALL_ENTER,
    CALL_RESUME,
    CALL_BEAT,
    CALL_EXIT,
    CALL_SUSPEND,
    CALL_SECONDS,
    CALL_TIMES,
    CALL_ACTION,
    CALL_LISTENER,
    CALL_GUARD,
    CALL_CONDITION,
    CALL_DRAW,
    CALL_WEIGHT
} CallKind;

enum { CALL_KIND_COUNT = CALL_WEIGHT + 1 };

/* What a function is given after `self`. */
typedef enum CallArguments {
    ARGUMENTS_NONE,
    ARGUMENTS_NUMBER,
    ARGUMENTS_PAYLOAD,
    ARGUMENTS_PAYLOAD_AND_EVENT
} CallArguments;

/* What a function must return. The last two kinds are stored in the Call's `number`. */
typedef enum CallResult {
    RETURNS_NOTHING,
    RETURNS_TRUTH,
    RETURNS_NUMBER, /* NaN for anything else */
    RETURNS_WEIGHT  /* the same, but true is 1, and false and nil are 0 */
} CallResult;

typedef struct CallTraits {
    char name[29];     /* for messages */
    uint8_t arguments; /* a CallArguments */
    uint8_t result;    /* a CallResult */
    bool is_read_only; /* it may not change the game */
} CallTraits;

static inline const CallTraits *call_kind(CallKind kind) {
    static const CallTraits kinds[CALL_KIND_COUNT] = {
        [CALL_EXECUTE] = {"execute", ARGUMENTS_NUMBER, RETURNS_NOTHING, false},
        [CALL_DURING] = {"a during", ARGUMENTS_NUMBER, RETURNS_NOTHING, false},
        [CALL_ENTER] = {"enter", ARGUMENTS_PAYLOAD, RETURNS_NOTHING, false},
        [CALL_RESUME] = {"resume", ARGUMENTS_PAYLOAD, RETURNS_NOTHING, false},
        [CALL_BEAT] = {"a beat", ARGUMENTS_PAYLOAD, RETURNS_NOTHING, false},
        [CALL_EXIT] = {"exit", ARGUMENTS_NONE, RETURNS_NOTHING, false},
        [CALL_SUSPEND] = {"suspend", ARGUMENTS_NONE, RETURNS_NOTHING, false},
        [CALL_SECONDS] = {"a function for seconds", ARGUMENTS_NONE, RETURNS_NUMBER, false},
        [CALL_TIMES] = {"a function for times", ARGUMENTS_NONE, RETURNS_NUMBER, false},
        [CALL_ACTION] = {"an action", ARGUMENTS_PAYLOAD_AND_EVENT, RETURNS_NOTHING, false},
        [CALL_LISTENER] = {"a listener", ARGUMENTS_PAYLOAD_AND_EVENT, RETURNS_NOTHING, false},
        [CALL_GUARD] = {"a guard", ARGUMENTS_PAYLOAD_AND_EVENT, RETURNS_TRUTH, true},
        [CALL_CONDITION] = {"a condition", ARGUMENTS_NONE, RETURNS_TRUTH, true},
        [CALL_DRAW] = {"draw", ARGUMENTS_NONE, RETURNS_NOTHING, true},
        [CALL_WEIGHT] = {"a weight", ARGUMENTS_PAYLOAD_AND_EVENT, RETURNS_WEIGHT, true},
    };
    return &kinds[kind];
}

/* ---- A state's callbacks -------------------------------------------------------------------- */

/* A handle to a callback, opaque to the core. */
typedef uint32_t Slot;

enum { CALLBACK_COUNT = 7 };

/* The names are in the order of the table below. */
typedef union Callbacks {
    struct {
        Slot enter, exit, execute, suspend, resume, draw, draw_after;
    };
    Slot slots[CALLBACK_COUNT];
} Callbacks;

_Static_assert(sizeof(Callbacks) == CALLBACK_COUNT * sizeof(Slot), "each name has its slot");

typedef struct StateCallback {
    char name[12];
    CallKind kind;
    bool runs_in_reverse; /* if a state has several */
} StateCallback;

static inline const StateCallback *state_callback(int index) {
    static const StateCallback callbacks[CALLBACK_COUNT] = {
        {"enter", CALL_ENTER, false},     {"exit", CALL_EXIT, true},
        {"execute", CALL_EXECUTE, false}, {"suspend", CALL_SUSPEND, true},
        {"resume", CALL_RESUME, false},   {"draw", CALL_DRAW, false},
        {"draw_after", CALL_DRAW, true},
    };
    return &callbacks[index];
}

#endif
