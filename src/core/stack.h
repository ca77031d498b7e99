/* Entering, exiting, suspending and resuming states, and the stacks that these change. The order in
 * which to do so is a step's business. */
#ifndef STANCE_CORE_STACK_H
#define STANCE_CORE_STACK_H

#include "core.h"

/* Enters one state, on top of its parent's stack. */
void stance_stack_enter(Core *core, Entity *entity, StateId state, Payload payload);

/* Exits all that lies inside a state, innermost first, and then the state, which must be the top of
 * its stack. */
void stance_stack_exit(Core *core, Entity *entity, StateId state);

/* Exits one state, whatever is still inside or above it, and leaves the stacks as they are. */
void stance_stack_exit_alone(Core *core, Entity *entity, StateId state);

/* Suspends a state and what is active inside it, innermost first. */
void stance_stack_suspend(Core *core, Entity *entity, StateId state);

/* Resumes a state and what was active inside it, outermost first. */
void stance_stack_resume(Core *core, Entity *entity, StateId state, Payload payload);

/* Each of these changes one state alone. */
void stance_stack_suspend_alone(Core *core, Entity *entity, StateId state);
void stance_stack_resume_alone(Core *core, Entity *entity, StateId state, Payload payload);

/* Makes a present state absent, with no callback. */
void stance_stack_forget(Core *core, Entity *entity, StateId state);

/* The child of `parent` that is written before `child`, or its last if `child` is its `end`.
 * Before the first comes `parent` itself. */
static inline StateId chart_child_before(const Chart *chart, StateId parent, StateId child) {
    StateId state = (StateId)(child - 1);
    while (state != parent && chart->states.items[state].parent != parent) {
        state = chart->states.items[state].parent;
    }
    return state;
}

#endif
