/* Open addressing. A removal shifts later entries back, so there are no tombstones. */
#include "index_map.h"

static uint64_t key_of(const IndexMapEntry *entry) {
    return (uint64_t)entry->key_high << 32 | entry->key_low;
}

static size_t home_of(const IndexMap *map, uint64_t key) {
    return (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (map->capacity - 1);
}

/* Where the key is, or the gap where it belongs. */
static size_t position_of(const IndexMap *map, uint64_t key) {
    size_t at = home_of(map, key);
    while (map->entries[at].value && key_of(&map->entries[at]) != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return at;
}

uint32_t stance_index_map_get(const IndexMap *map, uint64_t key) {
    return map->count ? map->entries[position_of(map, key)].value : 0;
}

bool stance_index_map_reserve(IndexMap *map, Memory *memory, size_t count) {
    if (count <= map->capacity / 4 * 3) return true;
    IndexMap grown = {.count = map->count, .capacity = 16};
    while (count > grown.capacity / 4 * 3) grown.capacity *= 2;
    grown.entries = stance_memory_new(memory, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) return false;
    for (size_t i = 0; i < map->capacity; i++) {
        const IndexMapEntry *entry = &map->entries[i];
        if (entry->value) grown.entries[position_of(&grown, key_of(entry))] = *entry;
    }
    stance_index_map_free(map, memory);
    *map = grown;
    return true;
}

bool stance_index_map_put(IndexMap *map, Memory *memory, uint64_t key, uint32_t value) {
    if (!stance_index_map_reserve(map, memory, map->count + 1)) return false;
    IndexMapEntry *entry = &map->entries[position_of(map, key)];
    map->count += !entry->value;
    *entry = (IndexMapEntry){(uint32_t)key, (uint32_t)(key >> 32), value};
    return true;
}

void stance_index_map_remove(IndexMap *map, uint64_t key) {
    if (!map->count) return;
    size_t mask = map->capacity - 1;
    size_t gap = position_of(map, key);
    if (!map->entries[gap].value) return;
    for (size_t at = (gap + 1) & mask; map->entries[at].value; at = (at + 1) & mask) {
        size_t home = home_of(map, key_of(&map->entries[at]));
        if (((at - home) & mask) >= ((at - gap) & mask)) {
            map->entries[gap] = map->entries[at];
            gap = at;
        }
    }
    map->entries[gap].value = 0;
    map->count--;
}

void stance_index_map_free(IndexMap *map, Memory *memory) {
    stance_memory_free(memory, map->entries, map->capacity, sizeof *map->entries);
    *map = (IndexMap){0};
}
