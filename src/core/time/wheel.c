#include "time/wheel.h"

#define IN_HEAP UINT32_MAX

bool stance_wheel_reserve(Wheel *wheel, Memory *memory, uint32_t index) {
    if (!wheel->buckets)
        wheel->buckets = stance_memory_new(memory, WHEEL_BUCKETS, sizeof(uint32_t));
    return wheel->buckets && LIST_RESERVE_UNSET(memory, wheel->deadlines, (size_t)index + 1) &&
           LIST_RESERVE_UNSET(memory, wheel->heap, index);
}

void stance_wheel_free(Wheel *wheel, Memory *memory) {
    stance_memory_free(memory, wheel->buckets, WHEEL_BUCKETS, sizeof(uint32_t));
    LIST_FREE(memory, wheel->deadlines);
    LIST_FREE(memory, wheel->heap);
    *wheel = (Wheel){0};
}

static bool is_earlier(const Wheel *wheel, uint32_t first, uint32_t second) {
    const Deadline *a = &wheel->deadlines.items[first];
    const Deadline *b = &wheel->deadlines.items[second];
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static void put_in_heap(Wheel *wheel, size_t position, uint32_t index) {
    wheel->heap.items[position] = index;
    wheel->deadlines.items[index].next = (uint32_t)position;
}

/* Fills the gap at `position` with `index`, moving the gap up or down to where that belongs. */
static void sift(Wheel *wheel, size_t position, uint32_t index) {
    const uint32_t *heap = wheel->heap.items;
    while (position && is_earlier(wheel, index, heap[(position - 1) / 2])) {
        put_in_heap(wheel, position, heap[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    for (size_t child; (child = position * 2 + 1) < wheel->heap.count; position = child) {
        if (child + 1 < wheel->heap.count) child += is_earlier(wheel, heap[child + 1], heap[child]);
        if (!is_earlier(wheel, heap[child], index)) break;
        put_in_heap(wheel, position, heap[child]);
    }
    put_in_heap(wheel, position, index);
}

static void add_to_heap(Wheel *wheel, uint32_t index) {
    wheel->deadlines.items[index].previous = IN_HEAP;
    sift(wheel, wheel->heap.count++, index);
}

static uint32_t *bucket_at(const Wheel *wheel, int64_t bucket) {
    return &wheel->buckets[bucket & (WHEEL_BUCKETS - 1)];
}

void stance_wheel_add(Wheel *wheel, uint32_t index, Ticks due, uint64_t order) {
    Deadline *deadline = &wheel->deadlines.items[index];
    deadline->due = due;
    deadline->order = order;
    int64_t bucket = due >> WHEEL_BUCKET_SHIFT;
    if (bucket < wheel->next_bucket || bucket >= wheel->next_bucket + WHEEL_BUCKETS) {
        add_to_heap(wheel, index);
        return;
    }
    /* No entity has index 0, so entry 0 is a dummy that absorbs writes to a missing neighbour. */
    uint32_t *first = bucket_at(wheel, bucket);
    deadline->previous = 0;
    deadline->next = *first;
    wheel->deadlines.items[*first].previous = index;
    *first = index;
    wheel->in_buckets++;
}

void stance_wheel_remove(Wheel *wheel, uint32_t index) {
    const Deadline *deadline = &wheel->deadlines.items[index];
    if (deadline->previous == IN_HEAP) {
        uint32_t last = wheel->heap.items[--wheel->heap.count];
        if (last != index) sift(wheel, deadline->next, last);
        return;
    }
    int64_t bucket = deadline->due >> WHEEL_BUCKET_SHIFT;
    bool is_open = bucket < wheel->next_bucket;
    if (deadline->previous) {
        wheel->deadlines.items[deadline->previous].next = deadline->next;
    } else {
        *(is_open ? &wheel->sorted : bucket_at(wheel, bucket)) = deadline->next;
    }
    wheel->deadlines.items[deadline->next].previous = deadline->previous;
    wheel->in_buckets -= !is_open;
}

/* A bucket has its newest deadline first, so the sorted list grows towards its start. */
static void open_next_bucket(Wheel *wheel) {
    Deadline *deadlines = wheel->deadlines.items;
    uint32_t *first = bucket_at(wheel, wheel->next_bucket++);
    for (uint32_t index = *first, next; index; index = next) {
        next = deadlines[index].next;
        wheel->in_buckets--;
        if (wheel->sorted && !is_earlier(wheel, index, wheel->sorted)) {
            add_to_heap(wheel, index);
            continue;
        }
        deadlines[wheel->sorted].previous = index;
        deadlines[index].previous = 0;
        deadlines[index].next = wheel->sorted;
        wheel->sorted = index;
    }
    *first = 0;
}

uint32_t stance_wheel_take(Wheel *wheel, Ticks limit) {
    for (;;) {
        uint32_t first = wheel->sorted;
        if (wheel->heap.count && (!first || is_earlier(wheel, wheel->heap.items[0], first))) {
            first = wheel->heap.items[0];
        }
        bool is_due = first && wheel->deadlines.items[first].due <= limit;
        int64_t bucket = (is_due ? wheel->deadlines.items[first].due : limit) >> WHEEL_BUCKET_SHIFT;
        if (bucket >= wheel->next_bucket) {
            if (wheel->in_buckets) {
                open_next_bucket(wheel);
                continue;
            }
            wheel->next_bucket = bucket + 1;
        }
        if (!is_due) return 0;
        stance_wheel_remove(wheel, first);
        return first;
    }
}
