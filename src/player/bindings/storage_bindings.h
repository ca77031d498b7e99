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

/* Call it before loading. Using the table while files load raises an error. */
bool storage_bindings_open(stance_host *host);
void storage_table_free(StorageTable *table);

/* None of the rest runs a script. When one fails, see stance_error. */

/* Whether the table is known to match `packed`. This reads the table, but allocates no Lua
 * memory. */
bool storage_table_is_unchanged(const StorageTable *table);

/* Brings `packed` up to date. A table that has not changed is not packed again. */
bool storage_table_pack(StorageTable *table);

/* Replaces the table's contents. A `size` of 0 empties it. */
bool storage_table_unpack(StorageTable *table, const void *bytes, size_t size);

#endif
