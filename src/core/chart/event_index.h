/* Finds the rules or sequences that an event concerns, so that a step in a large chart need not
 * look at the others. Items are numbered by state, so those inside one state are a range of
 * numbers. */
#ifndef STANCE_EVENT_INDEX_H
#define STANCE_EVENT_INDEX_H

#include "symbols.h"

#define NO_ITEM UINT32_MAX
/* The key for items whose pattern ends in '*'. Conditions use the key 0. */
#define ANY_EVENT UINT32_MAX

typedef struct EventIndex {
    LIST(uint64_t) entries; /* sorted; the key is in the high 32 bits, the item in the low */
} EventIndex;

/* False when memory runs out. Sort once all are added. */
bool stance_event_index_add(EventIndex *index, Memory *memory, Symbol key, uint32_t item);
void stance_event_index_sort(EventIndex *index);

/* The first item at or after `from` that the event may match. For event 0, the first that has a
 * condition. */
uint32_t stance_event_index_next(const EventIndex *index, Symbol event, uint32_t from);

#endif
