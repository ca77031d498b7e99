/* Whole files. One that is written is there whole or not at all, through a full disk or a kill.
 *
 * Each function returns NULL when it succeeds, and otherwise the reason, in words that follow
 * "cannot read x: ". */
#ifndef STANCE_DISK_H
#define STANCE_DISK_H

#include "append.h"

/* Replaces what `bytes` held. */
const char *disk_read(const char *path, Buffer *bytes);

const char *disk_write(const char *path, const void *bytes, size_t size);

/* Fails if anything has that name. A kill may leave this one in part. */
const char *disk_create(const char *path, const void *bytes, size_t size);

/* Whether disk_write is likely to succeed, for asking before a long game. */
const char *disk_check_writable(const char *path);

/* Makes the folders that lead to a file. */
const char *disk_make_folders_for(const char *path);

/* False only if it is certain that nothing is there. */
bool disk_may_exist(const char *path);

/* True only if it is certain that something is, if only a link to nothing. */
bool disk_has(const char *path);

/* Whether two names, of which the second may be NULL, lead to one plain file. */
bool disk_is_same_file(const char *path, const char *other);

#endif
