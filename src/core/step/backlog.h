/* An entity's deferred events. After each change of state they are offered again, oldest first.
 *
 * Offering every one each time would take quadratic time. So they are grouped into lanes, by the
 * chart's most specific pattern that matches them. The events of a lane match the same rules, so
 * once one is deferred again without running a guard, the rest are skipped together. Lane 0 holds
 * the events that fit no other lane, and is never skipped. */
#ifndef STANCE_BACKLOG_H
#define STANCE_BACKLOG_H

#include "step/select.h"

/* Keeps a message that the selection has deferred. */
void stance_backlog_defer(const Selection *selection, MessageId id, bool is_arrival);

/* After a change of state: marks every deferred event to be offered again. */
void stance_backlog_restart(Core *core, Entity *entity);

/* The lane with the oldest event that is yet to be offered, or NULL. */
Lane *stance_backlog_next_lane(const Messages *messages, const Entity *entity);

/* The same, but first drops expired events from the front. */
Lane *stance_backlog_next_unexpired(Core *core, Entity *entity);

/* Lanes depend on the chart, so use these around a change of chart. `gather` moves every event to
 * lane 0, in order, and `spread` moves them from there to their lanes. */
void stance_backlog_gather(Core *core, Entity *entity);
void stance_backlog_spread(Core *core, Entity *entity);

void stance_backlog_drop(Core *core, Entity *entity);

/* Appends the unexpired events to `ids`, oldest first. False when memory runs out. */
bool stance_backlog_list(const Core *core, const Entity *entity, MessageIds *ids);

#endif
