/* An entity's life cycle. A spawned entity is alive at once, and enters its states when the step
 * ends. A killed one is dead at once, exits when the step ends, and is released after its last task
 * on the agenda. */
#ifndef STANCE_LIFECYCLE_H
#define STANCE_LIFECYCLE_H

#include "core.h"

/* Marks the entity dead, and schedules TASK_END. Its spawner is not told. */
void stance_lifecycle_kill(Core *core, Entity *entity);

/* The agenda's tasks. */
void stance_lifecycle_begin(Core *core, Entity *entity);
void stance_lifecycle_end(Core *core, Entity *entity);
void stance_lifecycle_release(Core *core, Entity *entity);

#endif
