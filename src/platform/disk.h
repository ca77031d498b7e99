/* Whole files. One that is written is there whole or not at all, through a full disk or a kill.
 *
 * Each function returns NULL when it succeeds, and otherwise the reason, in words that follow
 * "cannot read x: ". */
#ifndef STANCE_DISK_H
#define STANCE_DISK_H

#include <stdio.h>

#include "append.h"

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#else
#define PATH_SEPARATORS "/"
#endif

/* The last part of a path. */
const char *disk_name_of(const char *path);

/* Replaces what `bytes` held. */
const char *disk_read(const char *path, Buffer *bytes);

/* Writes a draft beside the file, and renames it. One thread at a time may write in a folder. */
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

/* Replaces `names` with those in a folder, sorted, without "." and "..". See names_next. */
const char *disk_list(const char *folder, Buffer *names);

/* Removes a file, a link or an empty folder. */
const char *disk_remove(const char *path);

/* Opens a file to be written bit by bit, as bytes. "/dev/stdout" and "/dev/stderr" continue those
 * streams, on every system. Returns NULL and sets errno if it fails. */
FILE *disk_open_stream(const char *path);

/* Removes, from the folder that holds `path`, the drafts of runs that were killed while writing. */
void disk_remove_stale_drafts(const char *path);

/* Keeps other runs out of a folder, if they ask too. It ends with the process at the latest. */
typedef struct DiskLock {
    bool is_held;
    intptr_t handle;
} DiskLock;

/* Locks the folder that holds `path`, waiting at most `seconds`. False if another run still has it.
 * Where there are no locks it succeeds, and keeps nobody out. */
bool disk_lock_folder_of(const char *path, double seconds, DiskLock *lock);
void disk_unlock(DiskLock *lock);

#endif
