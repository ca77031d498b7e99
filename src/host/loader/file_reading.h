/* Reads one file of the game whole, from the disk or from the game's own reader. */
#ifndef STANCE_FILE_READING_H
#define STANCE_FILE_READING_H

#include "loader/folder.h"

/* `path` comes from stance_files_tidy_path. `why` may be NULL, which skips the search for a similar
 * name. */
bool stance_folder_read(const Folder *folder, const char *path, size_t max_size, Buffer *bytes,
                        Text *why);

#endif
