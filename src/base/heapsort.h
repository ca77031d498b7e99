/* A sort that never allocates, unlike some qsorts, and whose comparison takes a context. Not
 * stable. */
#ifndef STANCE_HEAPSORT_H
#define STANCE_HEAPSORT_H

#include <stdbool.h>
#include <stddef.h>

typedef bool (*Precedes)(const void *context, const void *left, const void *right);

void stance_heapsort(void *items, size_t count, size_t item_size, Precedes precedes,
                     const void *context);

#endif
