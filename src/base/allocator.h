/* The one allocator of a host. It counts every byte, Lua's too, against a limit.
 * Wherever a Memory is asked for, NULL means the C heap, uncounted. Only the tools use that. */
#ifndef STANCE_ALLOCATOR_H
#define STANCE_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Memory {
    void *(*allocate)(void *context, void *block, size_t old_size, size_t new_size); /* or NULL */
    void *context;
    size_t used;
    size_t limit;
    bool over_limit; /* the last failure came from the limit, not the allocator */
} Memory;

/* As realloc. A `new_size` of 0 frees. */
void *stance_memory_resize(Memory *memory, void *block, size_t old_size, size_t new_size);

/* A zeroed array. NULL only on failure, even for no items. */
void *stance_memory_new(Memory *memory, size_t count, size_t item_size);
void stance_memory_free(Memory *memory, void *block, size_t count, size_t item_size);

/* Makes room for `needed` items, zeroing the new ones. `array` is the address of the pointer. */
bool stance_memory_reserve(Memory *memory, void *array, size_t *capacity, size_t needed,
                           size_t item_size);

/* The same without zeroing, so that the system need not commit memory for the unused capacity. */
bool stance_memory_reserve_unset(Memory *memory, void *array, size_t *capacity, size_t needed,
                                 size_t item_size);

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers */
#define LIST_ITEM_SIZE(list) (sizeof *(list).items)

#define LIST_RESERVE(memory, list, needed)                                                         \
    ((needed) <= (list).capacity ||                                                                \
     stance_memory_reserve(memory, &(list).items, &(list).capacity, needed, LIST_ITEM_SIZE(list)))

#define LIST_RESERVE_UNSET(memory, list, needed)                                                   \
    ((needed) <= (list).capacity ||                                                                \
     stance_memory_reserve_unset(memory, &(list).items, &(list).capacity, needed,                  \
                                 LIST_ITEM_SIZE(list)))

#define LIST_APPEND(memory, list, item)                                                            \
    (LIST_RESERVE(memory, list, (list).count + 1) && ((list).items[(list).count++] = (item), true))

#define LIST_FREE(memory, list)                                                                    \
    (stance_memory_free(memory, (list).items, (list).capacity, LIST_ITEM_SIZE(list)),              \
     (list).items = NULL, (list).count = (list).capacity = 0)

#endif
