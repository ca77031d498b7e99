/* An entity's life: spawned and alive at once, entered when the step ends; dead at once, exited
 * when the step ends, and released once the agenda is through with it. */
#ifndef STANCE_LIFECYCLE_H
#define STANCE_LIFECYCLE_H

#include "core.h"

/* Makes it dead, and asks for its end. Its spawner is not told. */
void stance_lifecycle_kill(Core *core, Entity *entity);

/* The agenda's tasks. */
void stance_lifecycle_begin(Core *core, Entity *entity);
void stance_lifecycle_end(Core *core, Entity *entity);
void stance_lifecycle_release(Core *core, Entity *entity);

#endif
