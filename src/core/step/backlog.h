/* An entity's deferred events. After each change of state they are offered again, oldest first.
 *
 * Offering every one each time would make a long backlog quadratic. So they wait in lanes, by the
 * most exact of the chart's patterns that matches them. The events of a lane meet the same rules,
 * so once one has been deferred again with no guard asked, the rest are passed over together.
 * Lane 0 has those that fit no other, and is never passed over. */
#ifndef STANCE_BACKLOG_H
#define STANCE_BACKLOG_H

#include "step/select.h"

/* Keeps a message that the selection has deferred. */
void stance_backlog_defer(const Selection *selection, MessageId id, bool is_arrival);

/* After a change of state: all are to be offered again. */
void stance_backlog_restart(Core *core, Entity *entity);

/* The lane with the oldest event that is yet to be offered, or NULL. */
Lane *stance_backlog_next_lane(const Messages *messages, const Entity *entity);

/* The same, after dropping the oldest for as long as they have expired. */
Lane *stance_backlog_next_unexpired(Core *core, Entity *entity);

/* The lanes depend on the chart. The first moves every event to lane 0, in order, and the second
 * moves them from there to their lanes. */
void stance_backlog_gather(Core *core, Entity *entity);
void stance_backlog_spread(Core *core, Entity *entity);

void stance_backlog_drop(Core *core, Entity *entity);

/* Appends those that have not expired, oldest first. False when memory runs out. */
bool stance_backlog_list(const Core *core, const Entity *entity, MessageIds *ids);

#endif
