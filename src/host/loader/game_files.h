/* Any file of the game, such as an image or a data file, from the same folder or file reader as
 * the scripts. Nothing outside the folder is read, whether by "..", an absolute path or a link, and
 * a name in the wrong letter case is refused on every system.
 *
 * Once asked for, a file is watched by stance_watch, even if it was missing. These functions are
 * allowed at any time. A `why` is worded to follow the file's name. */
#ifndef STANCE_GAME_FILES_H
#define STANCE_GAME_FILES_H

#include "bytes.h"
#include "stance.h"
#include "text.h"

enum { GAME_PATH_LIMIT = 256 };

/* Gives a path its one spelling, which the functions below expect. */
bool stance_files_tidy_path(const char *path, char tidy[GAME_PATH_LIMIT], Text *why);

/* Fills `bytes`, which is empty, and which the caller frees whatever comes of it. */
bool stance_files_read(stance_host *host, const char *tidy, size_t max_size, Buffer *bytes,
                       Text *why);

/* Changes when the file's content has, or when it has come or gone. It makes no system call. */
uint64_t stance_files_version(const stance_host *host, const char *tidy);

/* Changes whenever any version does. */
uint64_t stance_files_changes(const stance_host *host);

#endif
