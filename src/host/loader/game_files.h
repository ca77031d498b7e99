/* Any file of the game, such as an image or a data file, from the same folder or file reader as the
 * scripts. Nothing outside the folder is read, whether by "..", an absolute path or a link, and a
 * name in the wrong letter case is refused on every system.
 *
 * Once requested, a file is watched by stance_watch, even if it was missing. These functions may be
 * called at any time. The message in `why` is worded to follow the file's name. */
#ifndef STANCE_GAME_FILES_H
#define STANCE_GAME_FILES_H

#include "bytes.h"
#include "stance.h"
#include "text.h"

enum { GAME_PATH_LIMIT = 256 };

/* Normalizes a path to the form that the functions below expect. */
bool stance_files_tidy_path(const char *path, char tidy[GAME_PATH_LIMIT], Text *why);

/* Fills `bytes`, which must be empty. The caller frees it, even on failure. */
bool stance_files_read(stance_host *host, const char *tidy, size_t max_size, Buffer *bytes,
                       Text *why);

/* A number that changes when the file is edited, created or deleted. Makes no system call. */
uint64_t stance_files_version(const stance_host *host, const char *tidy);

/* Changes whenever any version does. */
uint64_t stance_files_changes(const stance_host *host);

#endif
