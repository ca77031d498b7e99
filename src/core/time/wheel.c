#include "time/wheel.h"

#define IN_HEAP UINT32_MAX

bool stance_wheel_reserve(Wheel *wheel, Memory *memory, uint32_t index) {
    if (!wheel->buckets)
        wheel->buckets = stance_memory_new(memory, WHEEL_BUCKETS, sizeof(uint32_t));
    return wheel->buckets && LIST_RESERVE(memory, wheel->alarms, (size_t)index + 1) &&
           LIST_RESERVE(memory, wheel->heap, index);
}

void stance_wheel_free(Wheel *wheel, Memory *memory) {
    stance_memory_free(memory, wheel->buckets, WHEEL_BUCKETS, sizeof(uint32_t));
    LIST_FREE(memory, wheel->alarms);
    LIST_FREE(memory, wheel->heap);
    *wheel = (Wheel){0};
}

static bool rings_before(const Wheel *wheel, uint32_t first, uint32_t second) {
    const Alarm *a = &wheel->alarms.items[first];
    const Alarm *b = &wheel->alarms.items[second];
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static void put_in_heap(Wheel *wheel, size_t position, uint32_t index) {
    wheel->heap.items[position] = index;
    wheel->alarms.items[index].next = (uint32_t)position;
}

/* Fills the gap at `position` with `index`, moving the gap up or down to where that belongs. */
static void sift(Wheel *wheel, size_t position, uint32_t index) {
    const uint32_t *heap = wheel->heap.items;
    while (position && rings_before(wheel, index, heap[(position - 1) / 2])) {
        put_in_heap(wheel, position, heap[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    for (size_t child; (child = position * 2 + 1) < wheel->heap.count; position = child) {
        if (child + 1 < wheel->heap.count)
            child += rings_before(wheel, heap[child + 1], heap[child]);
        if (!rings_before(wheel, heap[child], index)) break;
        put_in_heap(wheel, position, heap[child]);
    }
    put_in_heap(wheel, position, index);
}

static void add_to_heap(Wheel *wheel, uint32_t index) {
    wheel->alarms.items[index].previous = IN_HEAP;
    sift(wheel, wheel->heap.count++, index);
}

static uint32_t *bucket_at(const Wheel *wheel, int64_t bucket) {
    return &wheel->buckets[bucket & (WHEEL_BUCKETS - 1)];
}

void stance_wheel_add(Wheel *wheel, uint32_t index, Ticks due, uint64_t order) {
    Alarm *alarm = &wheel->alarms.items[index];
    alarm->due = due;
    alarm->order = order;
    int64_t bucket = due >> WHEEL_BUCKET_SHIFT;
    if (bucket < wheel->next_bucket || bucket >= wheel->next_bucket + WHEEL_BUCKETS) {
        add_to_heap(wheel, index);
        return;
    }
    /* Index 0 is no entity's, so its alarm takes the writes meant for a missing neighbour. */
    uint32_t *first = bucket_at(wheel, bucket);
    alarm->previous = 0;
    alarm->next = *first;
    wheel->alarms.items[*first].previous = index;
    *first = index;
    wheel->in_buckets++;
}

void stance_wheel_remove(Wheel *wheel, uint32_t index) {
    const Alarm *alarm = &wheel->alarms.items[index];
    if (alarm->previous == IN_HEAP) {
        uint32_t last = wheel->heap.items[--wheel->heap.count];
        if (last != index) sift(wheel, alarm->next, last);
        return;
    }
    if (alarm->previous) {
        wheel->alarms.items[alarm->previous].next = alarm->next;
    } else {
        *bucket_at(wheel, alarm->due >> WHEEL_BUCKET_SHIFT) = alarm->next;
    }
    wheel->alarms.items[alarm->next].previous = alarm->previous;
    wheel->in_buckets--;
}

static void pour_next_bucket(Wheel *wheel) {
    uint32_t *first = bucket_at(wheel, wheel->next_bucket++);
    for (uint32_t index = *first, next; index; index = next) {
        next = wheel->alarms.items[index].next;
        add_to_heap(wheel, index);
        wheel->in_buckets--;
    }
    *first = 0;
}

uint32_t stance_wheel_take(Wheel *wheel, Ticks limit) {
    for (;;) {
        uint32_t first = wheel->heap.count ? wheel->heap.items[0] : 0;
        bool is_due = first && wheel->alarms.items[first].due <= limit;
        int64_t bucket = (is_due ? wheel->alarms.items[first].due : limit) >> WHEEL_BUCKET_SHIFT;
        if (bucket >= wheel->next_bucket) {
            if (wheel->in_buckets) {
                pour_next_bucket(wheel);
                continue;
            }
            wheel->next_bucket = bucket + 1;
        }
        if (!is_due) return 0;
        stance_wheel_remove(wheel, first);
        return first;
    }
}
