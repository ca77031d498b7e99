/* What disk.c and each system's half of it give each other. */
#ifndef STANCE_DISK_BACKEND_H
#define STANCE_DISK_BACKEND_H

#include "disk.h"

enum { READ_SIZE = 1 << 16, LARGEST_FILE = 1 << 30 };
#define TOO_LARGE "it is larger than 1 GiB"

/* These two build their result in the buffer. A folder's name ends with a separator. */
const char *disk_folder_of(const char *path, Buffer *folder);
const char *disk_draft_for(const char *path, Buffer *draft);

/* `writer` is the process that the draft's name gives. */
bool disk_draft_is_in_use(const char *path, uint32_t writer);

/* As disk_lock_folder_of, without waiting. */
bool disk_try_lock(const char *folder, DiskLock *lock);

#endif
