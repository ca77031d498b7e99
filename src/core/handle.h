/* What one running entity does with an event, and what it takes next after a step. */
#ifndef STANCE_CORE_HANDLE_H
#define STANCE_CORE_HANDLE_H

#include "core.h"

/* Offers an event that has just arrived, and takes the message over. False if it is one link too
 * many in a chain: then the entity is held, and the message is still the caller's. */
bool stance_handle_arrival(Core *core, Entity *entity, MessageId id);

/* Takes the first of these that the entity has: a pending move, a sequence that can move, a `when`,
 * a `wait_until`, a raised event, a deferred event. False if it has none. */
bool stance_handle_next(Core *core, Entity *entity);

#endif
