/* What happens to a `when` whose condition is true, and the last verdict on each `when`. */
#ifndef STANCE_WHEN_H
#define STANCE_WHEN_H

#include "core.h"

typedef enum WhenRuling {
    WHEN_IS_TAKEN,
    WHEN_IS_THERE,  /* already in its target: does nothing, but hides the rules below it */
    WHEN_IS_PASSED, /* skipped: its guard is false, or it has pushed already */
    WHEN_WAITS      /* blocked by a committed state, so below it only urgent rules count */
} WhenRuling;

/* Runs the rule's guard, and records its verdict. */
WhenRuling stance_when_rule(Core *core, Entity *entity, const Rule *rule);

#endif
