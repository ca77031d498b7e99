/* Which part of a chart a transition changes, and which states it enters. For rules this is
 * computed at load time; `go` and histories call the same functions at run time. */
#ifndef STANCE_ROUTE_H
#define STANCE_ROUTE_H

#include "core.h"

typedef struct Targets {
    const StateId *items;
    size_t count;
} Targets;

/* A rule that selection chose, on behalf of a leaf. */
typedef struct Choice {
    const Rule *rule; /* NULL once it has lost a conflict with another rule */
    StateId leaf;
} Choice;

/* One leg of a step, as it is being taken. */
typedef struct Part {
    Leg leg;
    Targets targets;
    Move move;
    StateId beneath; /* what is left on the stack once the exits are done */
    uint32_t choice;
} Part;

/* Preallocated scratch space for one step in a chart, so that a step never allocates. */
struct Workspace {
    /* Aligned for the arrays that follow it in one block. */
    _Alignas(double) Choice *choices; /* one for each state */
    Part *parts;                      /* two for each state */
    Change *changes;                  /* three for each state */
    Payload *payloads;
    Weighing *weights;
    uint32_t *rules; /* for the trace */
    StateId *entries;
    StateId *picked_entries; /* what picks add to a list of entries that is being entered */
    StateId *chosen;         /* each state's child to enter; NO_STATE between uses */
};

static inline Targets chart_targets(const Chart *chart, Range range) {
    return (Targets){range.count ? chart->targets.items + range.first : NULL, range.count};
}

static inline Leg leg_inside(const Chart *chart, StateId state) {
    return (Leg){state, (StateId)(state + 1), chart->states.items[state].end, {0}};
}

/* Writes the legs of a move with targets, at most one a target, and returns how many. */
size_t stance_route_legs(const Chart *chart, StateId source, Move move, Targets targets,
                         bool reenter, Leg *legs);

/* Writes the states that a leg enters to the workspace's `entries`, in order, and returns how many.
 * The list omits the contents of a state that has yet to pick a child, so it is empty if the leg's
 * parent is such a state. With a NULL entity, returns 0 if the entries depend on a history. */
size_t stance_route_entries(const Chart *chart, const Entity *entity, Leg leg, Targets targets);

/* Writes the states to enter inside `state`, which has picked `child`, and returns how many. If
 * `child` is NO_STATE, the state's usual initial child is used. */
size_t stance_route_picked(const Entity *entity, StateId state, StateId child, StateId *entries);

/* The state that a pop from `source` would exit, or NO_STATE if nothing is pushed. */
StateId stance_route_popped(const Entity *entity, StateId source);

/* Records what is inside a state in that state's histories. */
void stance_route_remember(Entity *entity, StateId state);

#endif
