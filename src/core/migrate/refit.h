/* Fits one entity's states to a new chart. A migration runs each stage for all entities before
 * starting the next. */
#ifndef STANCE_REFIT_H
#define STANCE_REFIT_H

#include "migrate/match.h"

typedef struct Refit {
    Entity *entity;
    const Match *match;
    StateRun *block; /* the new one; after stance_refit_swap, the old one */
    StateId from;    /* an old leaf, for the report: one that exits, if any does */
    bool has_moved;
    bool stays_held;
} Refit;

/* Lays out the new stacks in the new block, marking surviving states as present and states to be
 * entered as MARK_WANTED. Then exits the old states that do not survive. */
void stance_refit_leave(Core *core, Refit *refit);

/* Carries the records over, and gives the entity its new chart and block. Runs no callback. */
void stance_refit_swap(Core *core, Refit *refit);

/* Enters the missing states, and suspends or resumes those that have been covered or uncovered. */
void stance_refit_arrive(Core *core, Refit *refit);

/* A view of the entity with its other block, so that the entity_ functions can read that. */
static inline Entity refit_other(const Refit *refit, Chart *chart) {
    return (Entity){.chart = chart, .states = refit->block};
}

#endif
