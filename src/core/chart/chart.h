/* A chart: one machine, compiled once and shared by all its entities.
 *
 * States are numbered in the order written, parents first, so all that lies inside state s is the
 * range from s + 1 to its `end`. A state's rules, timers and sequences are ranges too. */
#ifndef STANCE_CHART_H
#define STANCE_CHART_H

#include "chart/event_index.h"
#include "chart/kinds.h"
#include "index_map.h"
#include "inlining.h"
#include "payloads.h"
#include "symbols.h"
#include "text.h"
#include "ticks.h"

typedef struct Core Core;

typedef uint16_t StateId;
enum { ROOT = 0, NO_STATE = UINT16_MAX };
#define NO_RULE UINT32_MAX

#define NO_SLOT 0
/* In an outline, where a callback once was. It is never called. */
#define LOST_SLOT UINT32_MAX

typedef struct Place {
    Symbol file;
    uint32_t line;
} Place;

typedef struct Range {
    uint32_t first, count;
} Range;

/* A duration in ticks, or a number of laps: the result of the function `ask` if there is one, else
 * `fixed`. */
typedef struct Amount {
    int64_t fixed;
    Slot ask;
} Amount;

typedef struct Weight {
    double fixed;
    Slot ask;
} Weight;

typedef enum StateFlag {
    STATE_PARALLEL = 1 << 0,
    STATE_FINAL = 1 << 1,
    STATE_SCENE = 1 << 2,
    STATE_OVERLAY = 1 << 3,
    STATE_HISTORY = 1 << 4,
    STATE_DEEP = 1 << 5,
    STATE_COMMITTED = 1 << 6,
    /* The rest are worked out when the chart is compiled. */
    STATE_COMPOUND = 1 << 7,   /* one child at a time, from a stack */
    STATE_MOVES = 1 << 8,      /* has an `execute` or a `during` */
    STATE_DECIDES = 1 << 9,    /* has a `when` or a `wait_until` */
    STATE_REMEMBERS = 1 << 10, /* has a history */
    STATE_WAITS = 1 << 11,     /* has timers or sequences */
    STATE_HAS_DONE = 1 << 12,
    STATE_DONE_NAMED = 1 << 13, /* some rule names its `done.` event without a wildcard */
    STATE_STACKED = 1 << 14,    /* its parent is compound */
    STATE_TAGGED = 1 << 15,
    STATE_PICKS = 1 << 16,
    STATE_WEIGHTED = 1 << 17,
    STATE_INDEXED = 1 << 18, /* it has many rules or regions, so selection uses the rule_index */
    /* An entity counts its active states that have any of these flags. */
    STATE_COUNTED = STATE_MOVES | STATE_DECIDES | STATE_TAGGED
} StateFlag;

typedef struct State {
    uint32_t flags;
    StateId parent;
    StateId end;
    Callbacks calls;
    uint16_t depth;
    StateId namesake;      /* an earlier state of the same name */
    uint64_t event_filter; /* has event_bit() of every event that a rule here might match */
    Range rules, timers, whens, sequences;
    Range initial;      /* of targets: `initial`, else the first child; a history's `default` */
    Range tags;         /* of state_tags */
    uint32_t memory;    /* for a history, the offset of its memory in an entity's block */
    uint16_t last_pick; /* for PICK_VARIED, its index among an entity's last picks */
    uint8_t pick;       /* a Pick */
    Weight weight;      /* with STATE_WEIGHTED */
    Symbol name, was, path, done_event;
    Place place;
    Symbol extends;    /* the name of its base, or 0 */
    bool is_inherited; /* it is defined only in a base */
} State;

/* The part of a chart that one transition changes: the states from `first` up to `end`, which are
 * whole children of `parent`. A rule on a parallel state has a leg for each region it targets. */
typedef struct Leg {
    StateId parent, first, end;
    Range entries; /* of entry_lists; empty where a history makes them vary */
} Leg;

typedef struct Rule {
    uint8_t trigger; /* a Trigger */
    uint8_t move;    /* a Move */
    bool reenter, urgent;
    bool has_fixed_plan; /* a `to` with one leg, known entries, and nothing kept on the stack */
    StateId state;
    uint16_t base_depth; /* 0 for a state's own rule, 1 for its base's, and so on */
    Slot guard, action;  /* a listener is an action */
    Range events;        /* of patterns */
    Range legs;          /* of `to`, `push` and `replace` */
    Range targets;
    Slot condition; /* of a `when`; none means true */
    uint32_t when;  /* of a `when`: its index in the chart's `whens` */
    Amount seconds; /* of a timer, or of a `defer`, where TICKS_NEVER means no limit */
    Place place;
} Rule;

#define LAPS_FOREVER INT64_MAX

typedef struct Beat {
    BeatKind kind;
    Slot call;        /* the function, the condition, or a list's guard */
    Amount amount;    /* seconds, or a list's laps */
    Range events;     /* of patterns */
    uint32_t partner; /* at either end of a list: the other end's position in the sequence */
    uint32_t lap;     /* at either end of a list: the index of its counter in an entity's laps */
    uint32_t fingerprint; /* see BeatDraft */
    Place place;
} Beat;

typedef struct Sequence {
    StateId state;
    Range beats;
    Place place;
} Sequence;

/* Where each kind of record starts in an entity's block, in bytes. */
typedef struct Layout {
    uint32_t timers, sequences, laps, ready, lanes, wait_tree, tag_counts, last_picks;
    uint32_t marks, verdicts, memories, size;
} Layout;

typedef enum ChartFlag {
    CHART_LISTENS = 1 << 0,
    CHART_HAS_SCENES = 1 << 1,
    CHART_HAS_SEQUENCES = 1 << 2,
    CHART_DRAWS = 1 << 3,
    CHART_WORKS = 1 << 4,   /* some state has STATE_MOVES or STATE_DECIDES */
    CHART_RETIRED = 1 << 5, /* its file is gone, but its entities keep running */
    CHART_OUTLINE = 1 << 6, /* read from a save: its shape without its code */
    CHART_POLLS = 1 << 7,   /* has a `wait_until` */
    CHART_COMMITS = 1 << 8, /* has a committed state */
    CHART_PICKS = 1 << 9,
    CHART_HAS_REGIONS = 1 << 10,
    CHART_HAS_WAIT_TREE = 1 << 11 /* see wait_tree.h */
} ChartFlag;

typedef struct Workspace Workspace;

typedef struct Chart {
    LIST(State) states;
    LIST(Rule) rules;
    Layout layout;
    unsigned flags;
    Workspace *workspace;
    LIST(Symbol) patterns;
    LIST(Leg) legs;
    LIST(StateId) entry_lists;
    LIST(StateId) targets;
    LIST(uint32_t) timers; /* the rule index of each timer */
    LIST(uint32_t) whens;  /* the rule index of each `when` */
    LIST(Sequence) sequences;
    LIST(Beat) beats;
    IndexMap names;            /* from a name to the last state of that name, plus 1 */
    LIST(Symbol) tags;         /* each once */
    LIST(uint32_t) state_tags; /* indexes into `tags` */
    IndexMap tag_numbers;      /* from a tag to its index, plus 1 */
    IndexMap children;         /* by chart_child_key() */
    IndexMap bases;            /* a set of chart_child_key(state, name of one of its bases) */
    LIST(StateId) scenes;
    EventIndex rule_index, listener_index, sequence_index;
    /* Maps each pattern that a `defer` may match to its lane plus 1. See backlog.h. */
    IndexMap lanes;
    LIST(Symbol) lane_wildcards; /* the patterns in `lanes` that end in '*' */
    uint32_t lap_count, varied_count, lane_count;
    Symbol name, ended_event;
    Symbol file;  /* the file that returned the machine; set by the loader */
    Payload data; /* the table of defaults; owned */
    uint64_t revision;
} Chart;

/* Also releases the chart's slots and data. NULL is allowed. */
void stance_chart_free(Core *core, Chart *chart);

/* Looks a name or dotted path up, as a target written in state `from`. On failure it returns
 * NO_STATE and says why, with the nearest spelling. */
StateId stance_chart_find(const Core *core, const Chart *chart, StateId from, Symbol target,
                          Text *why);

static inline uint64_t event_bit(Symbol event) {
    return UINT64_C(1) << (event & 63);
}

static inline uint64_t chart_child_key(StateId parent, Symbol name) {
    return (uint64_t)(parent + 1) << 32 | name;
}

/* NO_STATE if it has none of that name. */
static inline StateId chart_child_named(const Chart *chart, StateId parent, Symbol name) {
    uint32_t child = stance_index_map_get(&chart->children, chart_child_key(parent, name));
    return child ? (StateId)child : NO_STATE;
}

static inline size_t chart_wait_count(const Chart *chart) {
    return chart->timers.count + chart->sequences.count;
}

/* Whether `inner` is `outer` or lies inside it. */
static inline bool chart_holds(const Chart *chart, StateId outer, StateId inner) {
    return inner >= outer && inner < chart->states.items[outer].end;
}

/* A `when` that pushes fires once, and not again until its condition has been false. */
static inline bool rule_latches(const Rule *rule) {
    return rule->trigger == TRIGGER_WHEN && rule->move == MOVE_PUSH;
}

static inline bool beat_is_timed(const Beat *beat) {
    return beat->kind == BEAT_WAIT || beat->kind == BEAT_DURING;
}

/* Whether the beat at `at` opens a list that contains the beat at `place`. */
static inline bool list_is_open(const Beat *beats, uint32_t at, uint32_t place) {
    return beats[at].kind == BEAT_LIST && beats[at].partner >= place;
}

/* How many bytes a history's memory takes. */
static inline uint32_t chart_memory_size(const Chart *chart, StateId history) {
    StateId parent = chart->states.items[history].parent;
    return (uint32_t)(chart->states.items[parent].end - parent + 7) / 8;
}

/* The lowest common ancestor of `a` and `b`, which may be one of them. */
static inline StateId chart_meeting(const Chart *chart, StateId a, StateId b) {
    while (!chart_holds(chart, a, b)) a = chart->states.items[a].parent;
    return a;
}

/* Whether `a` and `b` lie in different regions of one parallel state. */
static inline bool chart_are_apart(const Chart *chart, StateId a, StateId b) {
    StateId meeting = chart_meeting(chart, a, b);
    return (chart->states.items[meeting].flags & STATE_PARALLEL) && meeting != a && meeting != b;
}

#define EACH_STATE(state, chart)                                                                   \
    for (StateId state = ROOT; (state) < (StateId)(chart)->states.count; (state)++)

/* Visits the children of a state, histories included. */
#define EACH_CHILD(child, chart, state)                                                            \
    for (StateId child = (StateId)((state) + 1); (child) < (chart)->states.items[state].end;       \
         (child) = (chart)->states.items[child].end)

#define EACH_IN(index, range)                                                                      \
    for (uint32_t index = (range).first; (index) < (range).first + (range).count; (index)++)

#endif
