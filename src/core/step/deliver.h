/* Delivering events: what an entity does with one, and what it takes next after a step. */
#ifndef STANCE_DELIVER_H
#define STANCE_DELIVER_H

#include "step/select.h"

/* Delivers the queue, and all that this adds to it. */
void stance_deliver_queue(Core *core);

/* Has an entity handle a message addressed to it, and settle; or keeps it, if it is not running. */
void stance_deliver_arrival(Core *core, Entity *entity, MessageId id);

/* Takes the first of these that the entity has: a pending move, a sequence that can move, a `when`,
 * a `wait_until`, a raised event, a deferred event. False if it has none. */
bool stance_deliver_next(Core *core, Entity *entity);

void stance_deliver_chosen_whens(Core *core, Entity *entity, size_t count);

/* Takes the `when` rules that hold. False if there was none, and the entity is still running. The
 * last two are as in a Selection. */
static ALWAYS_INLINE bool deliver_whens(Core *core, Entity *entity, ScriptCall test,
                                        uint32_t refusals) {
    Selection selection = {
        .core = core, .entity = entity, .offer.done = NO_STATE, .test = test, .refusals = refusals};
    core->call.event = 0;
    stance_select_whens(&selection);
    if (!selection.count) return !entity_is_running(entity);
    stance_deliver_chosen_whens(core, entity, selection.count);
    return true;
}

#endif
