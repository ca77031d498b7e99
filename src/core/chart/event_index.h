/* Finds the rules or sequences that an event concerns, so that a step in a large chart need not
 * look at the others. Items are numbered by state, so those inside one state are a range of
 * numbers. */
#ifndef STANCE_EVENT_INDEX_H
#define STANCE_EVENT_INDEX_H

#include "symbols.h"

#define NO_ITEM UINT32_MAX
/* The key of an item with a pattern that ends in '*'. The key of a condition is 0. */
#define ANY_EVENT UINT32_MAX

typedef struct EventIndex {
    LIST(uint64_t) entries; /* each a key over an item, sorted */
} EventIndex;

/* False when memory runs out. Sort once all are added. */
bool stance_event_index_add(EventIndex *index, Memory *memory, Symbol key, uint32_t item);
void stance_event_index_sort(EventIndex *index);

/* The first item, from `from` on, that the event may match; for event 0, that has a condition. */
uint32_t stance_event_index_next(const EventIndex *index, Symbol event, uint32_t from);

#endif
