#include "allocator.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void *allocate(const Memory *memory, void *block, size_t old_size, size_t new_size) {
    if (memory && memory->allocate)
        return memory->allocate(memory->context, block, old_size, new_size);
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

void *stance_memory_resize(Memory *memory, void *block, size_t old_size, size_t new_size) {
    if (!block) old_size = 0;
    if (!block && !new_size) return NULL;
    if (!memory) return new_size == SIZE_MAX ? NULL : allocate(NULL, block, old_size, new_size);
    if (new_size > old_size &&
        (memory->used > memory->limit || new_size - old_size > memory->limit - memory->used)) {
        memory->over_limit = true;
        return NULL;
    }
    void *resized = allocate(memory, block, old_size, new_size);
    if (!resized && new_size) {
        memory->over_limit = false;
        return NULL;
    }
    memory->used = memory->used - old_size + new_size;
    return resized;
}

static size_t array_size(size_t count, size_t item_size) {
    if (count > SIZE_MAX / item_size) return SIZE_MAX;
    return count ? count * item_size : 1;
}

void *stance_memory_new(Memory *memory, size_t count, size_t item_size) {
    size_t size = array_size(count, item_size);
    void *block = stance_memory_resize(memory, NULL, 0, size);
    if (block) memset(block, 0, size);
    return block;
}

void stance_memory_free(Memory *memory, void *block, size_t count, size_t item_size) {
    stance_memory_resize(memory, block, array_size(count, item_size), 0);
}

bool stance_memory_reserve_unset(Memory *memory, void *array, size_t *capacity, size_t needed,
                                 size_t item_size) {
    if (needed <= *capacity) return true;
    size_t wanted = *capacity + *capacity / 2 + 4;
    if (wanted < needed) wanted = needed;

    char *items;
    memcpy(&items, array, sizeof items);
    items =
        stance_memory_resize(memory, items, *capacity * item_size, array_size(wanted, item_size));
    if (!items) return false;
    memcpy(array, &items, sizeof items);
    *capacity = wanted;
    return true;
}

bool stance_memory_reserve(Memory *memory, void *array, size_t *capacity, size_t needed,
                           size_t item_size) {
    size_t old = *capacity;
    if (!stance_memory_reserve_unset(memory, array, capacity, needed, item_size)) return false;
    char *items;
    memcpy(&items, array, sizeof items);
    if (*capacity > old) memset(items + old * item_size, 0, (*capacity - old) * item_size);
    return true;
}
