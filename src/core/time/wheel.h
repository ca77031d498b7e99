/* The one timer structure. It holds each entity's next deadline, on the host's clock.
 *
 * Deadlines in the next 24 s wait unsorted in the wheel's buckets, so setting and cancelling them
 * takes constant time. A bucket is opened just before it is due. Those of its deadlines that were
 * set in order, as most are, then form a sorted list, and the rest go to a heap. Later deadlines go
 * straight to the heap. */
#ifndef STANCE_WHEEL_H
#define STANCE_WHEEL_H

#include "allocator.h"
#include "ticks.h"

enum { WHEEL_BUCKETS = 4096, WHEEL_BUCKET_SHIFT = 22 };

typedef struct Deadline {
    Ticks due;
    uint64_t order;
    uint32_t previous, next; /* in a list; in the heap, a marker and its position */
} Deadline;

typedef struct Wheel {
    LIST(Deadline) deadlines; /* by entity index */
    LIST(uint32_t) heap;
    uint32_t *buckets;
    size_t in_buckets;
    int64_t next_bucket; /* the first not yet opened, counted from time 0 */
    uint32_t sorted;     /* the head of the sorted list from the last bucket opened */
} Wheel;

/* Makes room for indexes up to this one, so that nothing below can fail. */
bool stance_wheel_reserve(Wheel *wheel, Memory *memory, uint32_t index);
void stance_wheel_free(Wheel *wheel, Memory *memory);

/* An index is in the wheel at most once. */
void stance_wheel_add(Wheel *wheel, uint32_t index, Ticks due, uint64_t order);
void stance_wheel_remove(Wheel *wheel, uint32_t index);

/* Removes and returns the first index due by `limit`, or 0. Its entry stays readable. */
uint32_t stance_wheel_take(Wheel *wheel, Ticks limit);

#endif
