/* The global `storage`: one plain table, which is the same table for as long as its host lasts. */
#ifndef STANCE_STORAGE_BINDINGS_H
#define STANCE_STORAGE_BINDINGS_H

#include "stance.h"

/* Call it before loading. The table refuses to be used while files load. */
bool storage_bindings_open(stance_host *host);

/* These two run no script. When they fail, see stance_error. */

/* The bytes are the host's, until the next call. */
bool storage_bindings_get(stance_host *host, const void **bytes, size_t *size);

/* Replaces all that the table holds, with nothing if `size` is 0. */
bool storage_bindings_set(stance_host *host, const void *bytes, size_t size);

#endif
