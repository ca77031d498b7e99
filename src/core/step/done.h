/* Detecting that a state is done, and raising its `done.` event. */
#ifndef STANCE_DONE_H
#define STANCE_DONE_H

#include "core.h"

/* A final state has just been entered. */
void stance_done_reach_final(Core *core, Entity *entity, StateId state);

/* Raises a state's `done.` event for its `done` rules, and for rules that name the event in full.
 * A suspended state is told when it resumes. */
void stance_done_announce(Core *core, Entity *entity, StateId state);

/* Whether the state has sequences, and all of them have ended. */
bool stance_done_by_sequences(const Entity *entity, StateId state);

/* Whether its final child is on top, or all its regions are final. */
bool stance_done_by_finals(const Entity *entity, StateId state);

#endif
