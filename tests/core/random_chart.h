/* A random chart that can be edited, and written in the fixture's notation. It always loads.
 *
 * A state's number is in its name, is never used again, and survives a rename. Its callbacks are
 * random, and whether it has them never changes. */
#ifndef STANCE_TESTS_RANDOM_CHART_H
#define STANCE_TESTS_RANDOM_CHART_H

#include "fixture.h"

enum { MAX_NODES = 40, EVENT_COUNT = 5 };

extern const char *const random_chart_events[EVENT_COUNT];

typedef struct Node {
    bool exists, is_renamed;
    unsigned parent;
    unsigned flags; /* wished for; those that do not fit are not written */
    uint64_t rules; /* the seed of its rules */
    uint64_t times; /* the seed of their durations */
} Node;

typedef struct RandomChart {
    unsigned machine; /* its name is m0, m1 and so on */
    uint64_t seed;
    Node nodes[MAX_NODES];
    unsigned count;
} RandomChart;

RandomChart random_chart_make(TestRandom *random, unsigned machine);
/* Adds, removes, moves, wraps, renames or retimes a state, or changes its kind or its rules. */
void random_chart_edit(RandomChart *model, TestRandom *random);
void random_chart_write(const RandomChart *model, TestText *out);

/* The number of a state of a chart that was written from random_chart_write. */
unsigned random_chart_node_of(const Core *core, const Chart *chart, StateId state);

#endif
