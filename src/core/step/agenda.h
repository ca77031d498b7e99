/* What happens between one step and the next event from the queue.
 *
 * A step may schedule tasks: entering an entity, ending it, or syncing its scenes. Tasks run in the
 * order scheduled, each followed by the tasks that it schedules, and then the entity that took the
 * step continues. This depth-first walk uses a list, so that no chain can overflow the C stack. */
#ifndef STANCE_AGENDA_H
#define STANCE_AGENDA_H

#include "core.h"
#include "time/timers.h"

/* Nothing happens if that task is on the agenda already. */
void stance_agenda_ask(Core *core, Entity *entity, Task task);

/* Runs every task, and releases the entities that end meanwhile. */
void stance_agenda_run(Core *core);

/* After a step: runs every task, then the entity's follow-up steps until it has none left (see
 * stance_deliver_next). */
void stance_agenda_settle(Core *core, Entity *entity);

/* The same, but quick after a step that has left nothing to do, or only a deadline to set. */
static inline void agenda_settle(Core *core, Entity *entity) {
    enum { WORK = ENTITY_CAN_MOVE | ENTITY_HAS_TO_OFFER | ENTITY_RETIME };
    if ((entity->flags & WORK) | entity->pending.last | entity->deciders | entity->raised.last |
        core->agenda.first_asked) {
        stance_agenda_settle(core, entity);
    } else if (entity->flags & ENTITY_RESCHEDULE) {
        entity->flags &= ~(uint32_t)(ENTITY_RESCHEDULE | ENTITY_UNSETTLED);
        stance_timers_schedule(core, entity);
    }
}

#endif
