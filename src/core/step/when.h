/* The `when` rules of one state, which are a list of priorities, and how commitment holds them off.
 * Each keeps its last Verdict, for the inspector. */
#ifndef STANCE_WHEN_H
#define STANCE_WHEN_H

#include "core.h"

/* Asks the rules of an active state in order. Returns the one to take, or NULL. */
const Rule *stance_when_select(Core *core, Entity *entity, const State *state);

#endif
