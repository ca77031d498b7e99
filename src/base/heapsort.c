#include "heapsort.h"

typedef struct SortHeap {
    char *items;
    size_t item_size;
    Precedes precedes;
    const void *context;
} SortHeap;

static bool is_less(const SortHeap *heap, size_t left, size_t right) {
    return heap->precedes(heap->context, heap->items + left * heap->item_size,
                          heap->items + right * heap->item_size);
}

static void swap(const SortHeap *heap, size_t left, size_t right) {
    size_t size = heap->item_size;
    char *one = heap->items + left * size;
    char *other = heap->items + right * size;
    for (size_t i = 0; i < size; i++) {
        char held = one[i];
        one[i] = other[i];
        other[i] = held;
    }
}

static void sink(const SortHeap *heap, size_t at, size_t count) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && is_less(heap, child, child + 1)) child++;
        if (!is_less(heap, at, child)) return;
        swap(heap, at, child);
    }
}

void stance_heapsort(void *items, size_t count, size_t item_size, Precedes precedes,
                     const void *context) {
    SortHeap heap = {items, item_size, precedes, context};
    for (size_t at = count / 2; at-- > 0;) sink(&heap, at, count);
    for (; count > 1; count--) {
        swap(&heap, 0, count - 1);
        sink(&heap, 0, count - 1);
    }
}
