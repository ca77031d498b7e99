#include "string_table.h"

#include <string.h>

uint64_t string_table_intern(StringTable *table, const char *text) {
    /* A key is odd, and so never 0. Two texts with one hash take successive keys. */
    uint64_t key = hash_text(HASH_START, text) | 1;
    for (uint32_t found; (found = stance_index_map_get(&table->index, key)); key += 2)
        if (strcmp(string_table_text(table, found - 1), text) == 0) return found - 1;
    LIST_PUSH(table->starts, table->texts.size);
    buffer_add(&table->texts, text, strlen(text) + 1);
    require_memory(stance_index_map_put(&table->index, NULL, key, (uint32_t)table->starts.count));
    return table->starts.count - 1;
}

const char *string_table_text(const StringTable *table, uint64_t number) {
    return table->texts.bytes + table->starts.items[number];
}

size_t string_table_count(const StringTable *table) {
    return table->starts.count;
}

void string_table_free(StringTable *table) {
    stance_buffer_free(&table->texts);
    LIST_FREE(NULL, table->starts);
    stance_index_map_free(&table->index, NULL);
}
