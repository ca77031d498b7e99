/* What comes of a `when` whose condition holds, and how each last stood. */
#ifndef STANCE_WHEN_H
#define STANCE_WHEN_H

#include "core.h"

typedef enum WhenRuling {
    WHEN_IS_TAKEN,
    WHEN_IS_THERE,  /* its target is, so it hides the rules below it and does nothing */
    WHEN_IS_PASSED, /* over, for its guard or because it has pushed already */
    WHEN_WAITS      /* on a committed state, so below it only urgent rules count */
} WhenRuling;

/* Asks its guard, and notes its verdict. */
WhenRuling stance_when_rule(Core *core, Entity *entity, const Rule *rule);

#endif
