/* Merges the changes that two runs of one game have made to `storage`. */
#ifndef STANCE_STORAGE_MERGE_H
#define STANCE_STORAGE_MERGE_H

#include "append.h"
#include "stance.h"

/* Applies to the storage file `theirs` the changes from `base` to `ours`, field by field at any
 * depth. Where both changed a field, ours wins. If it fails, see stance_error. */
bool storage_merge(stance_host *host, const Buffer *base, const Buffer *ours, Buffer *theirs);

#endif
