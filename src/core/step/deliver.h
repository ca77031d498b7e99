/* Delivering events: what an entity does with one, and what it takes next after a step. */
#ifndef STANCE_DELIVER_H
#define STANCE_DELIVER_H

#include "core.h"

/* Delivers the queue, and all that this adds to it. */
void stance_deliver_queue(Core *core);

/* Has an entity handle a message addressed to it, and settle; or keeps it, if it is not running. */
void stance_deliver_arrival(Core *core, Entity *entity, MessageId id);

/* Takes the first of these that the entity has: a pending move, a sequence that can move, a `when`,
 * a `wait_until`, a raised event, a deferred event. False if it has none. */
bool stance_deliver_next(Core *core, Entity *entity);

#endif
