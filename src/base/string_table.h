/* Interned strings: each is stored once and has a number, so that equal numbers mean equal text. */
#ifndef STANCE_STRING_TABLE_H
#define STANCE_STRING_TABLE_H

#include "append.h"
#include "hash.h"
#include "index_map.h"

/* All zeroes is an empty one. */
typedef struct StringTable {
    Buffer texts; /* each with its NUL */
    LIST(size_t) starts;
    IndexMap index; /* from a hash to the number plus one */
} StringTable;

/* Adds it if it is new. Numbers count from 0. */
uint64_t string_table_intern(StringTable *table, const char *text);
const char *string_table_text(const StringTable *table, uint64_t number);
size_t string_table_count(const StringTable *table);
void string_table_free(StringTable *table);

#endif
