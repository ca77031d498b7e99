/* The latest steps of all entities, in a bounded buffer. So an entity's past steps can be shown as
 * soon as it is picked, even if the inspector has only just opened. */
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
    stance_step step; /* if only a listener ran, `rule` is that listener */
    int64_t frame;
    bool failed;                         /* an error held the entity */
    const char *payload;                 /* in words, or "" */
    const char *weights;                 /* of its picks, in words */
    const char *trigger, *guard, *place; /* the rule's labels at the time, or "" */
} PastStep;

void step_history_free(StepHistory *history);

/* Call it from a trace listener. */
void step_history_add(StepHistory *history, stance_host *host, const stance_step *step,
                      int64_t frame);

/* Forgets this frame and those after it. */
void step_history_drop_from(StepHistory *history, int64_t frame);

uint64_t step_history_end(const StepHistory *history);

/* Reads one entity's next step at or after `position`, and advances `position`. The step is valid
 * until the next call of any function here. */
bool step_history_read(StepHistory *history, uint64_t *position, uint64_t number, PastStep *past);

#endif
