/* A random chart that can be edited, and written in the rig's notation. It always loads.
 *
 * A state's number is in its name, is never used again, and survives a rename. Its callbacks are
 * whims, and whether it has them never changes. */
#ifndef STANCE_TESTS_SKETCH_H
#define STANCE_TESTS_SKETCH_H

#include "fixture.h"

enum { MAX_NODES = 40, EVENT_COUNT = 5 };

extern const char *const sketch_events[EVENT_COUNT];

typedef struct Node {
    bool exists, is_renamed;
    unsigned parent;
    unsigned flags; /* wished for; those that do not fit are not written */
    uint64_t rules; /* the seed of its rules */
    uint64_t times; /* the seed of their durations */
} Node;

typedef struct Sketch {
    unsigned machine; /* its name is m0, m1 and so on */
    uint64_t seed;
    Node nodes[MAX_NODES];
    unsigned count;
} Sketch;

Sketch sketch_make(Dice *dice, unsigned machine);
/* Adds, removes, moves, wraps, renames or retimes a state, or changes its kind or its rules. */
void sketch_edit(Sketch *sketch, Dice *dice);
void sketch_write(const Sketch *sketch, Page *page);

/* The number of a state of a chart that was written from a sketch. */
unsigned sketch_node_of(const Core *core, const Chart *chart, StateId state);

#endif
