/* The global `storage`: one plain table, which is the same table for as long as its host lasts. */
#ifndef STANCE_STORAGE_BINDINGS_H
#define STANCE_STORAGE_BINDINGS_H

#include "append.h"
#include "stance.h"

/* Set `host`, and leave the rest zero. */
typedef struct StorageTable {
    stance_host *host;
    Buffer packed;   /* as a storage file, when it was last packed */
    uint64_t digest; /* of what it held then, or 0 */
} StorageTable;

/* Call it before loading. The table refuses to be used while files load. */
bool storage_bindings_open(stance_host *host);
void storage_table_free(StorageTable *table);

/* None of the rest runs a script. When one fails, see stance_error. */

/* Whether it surely holds what `packed` does. This reads the table, but takes no Lua memory. */
bool storage_table_is_unchanged(const StorageTable *table);

/* Brings `packed` up to date. A table that has not changed is not packed again. */
bool storage_table_pack(StorageTable *table);

/* Replaces all that the table holds, with nothing if `size` is 0. */
bool storage_table_unpack(StorageTable *table, const void *bytes, size_t size);

#endif
