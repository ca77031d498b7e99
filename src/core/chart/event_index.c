#include "chart/event_index.h"

#include "heapsort.h"

bool stance_event_index_add(EventIndex *index, Memory *memory, Symbol key, uint32_t item) {
    return LIST_APPEND(memory, index->entries, (uint64_t)key << 32 | item);
}

static bool is_less(const void *context, const void *left, const void *right) {
    (void)context;
    return *(const uint64_t *)left < *(const uint64_t *)right;
}

void stance_event_index_sort(EventIndex *index) {
    stance_heapsort(index->entries.items, index->entries.count, sizeof(uint64_t), is_less, NULL);
}

static uint32_t next_with_key(const EventIndex *index, Symbol key, uint32_t from) {
    const uint64_t *entries = index->entries.items;
    uint64_t wanted = (uint64_t)key << 32 | from;
    size_t low = 0;
    for (size_t high = index->entries.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (entries[middle] < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < index->entries.count && entries[low] >> 32 == key ? (uint32_t)entries[low]
                                                                   : NO_ITEM;
}

uint32_t stance_event_index_next(const EventIndex *index, Symbol event, uint32_t from) {
    size_t count = index->entries.count;
    if (!count) return NO_ITEM;
    uint32_t exact = next_with_key(index, event, from);
    if (!event || index->entries.items[count - 1] >> 32 != ANY_EVENT) return exact;
    uint32_t any = next_with_key(index, ANY_EVENT, from);
    return any < exact ? any : exact;
}
