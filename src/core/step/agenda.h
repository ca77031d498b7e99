/* What happens between one step and the next event from the queue.
 *
 * A step may ask for tasks: an entity's entry, its end, a look at its scenes. They are done in the
 * order asked, each with all that it asks for in turn, and then the entity that took the step goes
 * on. That is a depth-first walk, kept on a list so that no chain can overflow the C stack. */
#ifndef STANCE_AGENDA_H
#define STANCE_AGENDA_H

#include "core.h"

/* Nothing happens if that task is on the agenda already. */
void stance_agenda_ask(Core *core, Entity *entity, Task task);

/* Does every task. Entities that end in it are released. */
void stance_agenda_run(Core *core);

/* After a step: does every task, and lets the entity take all that it has. */
void stance_agenda_settle(Core *core, Entity *entity);

/* The same, but it costs almost nothing after a step that has left nothing to do. */
static inline void agenda_settle(Core *core, Entity *entity) {
    uint32_t work = (entity->flags & (ENTITY_CAN_MOVE | ENTITY_RESCHEDULE | ENTITY_HAS_TO_OFFER)) |
                    entity->pending.last | entity->deciders | entity->raised.last;
    if (work | core->agenda.first_asked) stance_agenda_settle(core, entity);
}

#endif
