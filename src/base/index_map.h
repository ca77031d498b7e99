/* A hash map from 64-bit keys to 32-bit values. Neither is ever 0. */
#ifndef STANCE_INDEX_MAP_H
#define STANCE_INDEX_MAP_H

#include <stdint.h>

#include "allocator.h"

typedef struct IndexMapEntry {
    uint32_t key_low, key_high; /* halves, so that an entry takes 12 bytes */
    uint32_t value;
} IndexMapEntry;

typedef struct IndexMap {
    IndexMapEntry *entries;
    size_t count, capacity;
} IndexMap;

/* Returns 0 for a missing key. */
uint32_t stance_index_map_get(const IndexMap *map, uint64_t key);
/* After this, puts cannot fail until the map holds `count` keys. */
bool stance_index_map_reserve(IndexMap *map, Memory *memory, size_t count);
bool stance_index_map_put(IndexMap *map, Memory *memory, uint64_t key, uint32_t value);
void stance_index_map_remove(IndexMap *map, uint64_t key);
void stance_index_map_free(IndexMap *map, Memory *memory);

#endif
