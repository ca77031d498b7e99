/* The latest steps of all entities, copied as they came into a bounded space. So an entity has a
 * past as soon as it is picked, even if the inspector has only just been opened. */
#ifndef STANCE_STEP_HISTORY_H
#define STANCE_STEP_HISTORY_H

#include "inspector/rule_labels.h"

/* All zeroes is an empty one. A position counts bytes from the first step ever added. */
typedef struct StepHistory {
    Buffer older, newer;
    uint64_t start;              /* the position of `older` */
    LIST(stance_change) changes; /* of the step last read */
    RuleLabels rules;
} StepHistory;

typedef struct PastStep {
    stance_step step; /* if only a listener heard it, that is its `rule` */
    int64_t frame;
    bool failed;                         /* an error held the entity */
    const char *payload;                 /* in words, or "" */
    const char *weights;                 /* of its picks, in words */
    const char *trigger, *guard, *place; /* of its rule as it then was, or "" */
} PastStep;

void step_history_free(StepHistory *history);

/* Call it from a trace listener. */
void step_history_add(StepHistory *history, stance_host *host, const stance_step *step,
                      int64_t frame);

/* Forgets this frame and those after it. */
void step_history_drop_from(StepHistory *history, int64_t frame);

uint64_t step_history_end(const StepHistory *history);

/* Reads one entity's next step from `position` on, and moves that past it. The step lasts until
 * the next call of any function here. */
bool step_history_read(StepHistory *history, uint64_t *position, uint64_t number, PastStep *past);

#endif
