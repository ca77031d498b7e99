/* Reads one file of the game whole, from the disk or from the game's own reader. */
#ifndef STANCE_FILE_READING_H
#define STANCE_FILE_READING_H

#include "loader/folder.h"

/* `path` is tidy. `why` may be NULL, which spares the search for a near spelling. */
bool stance_folder_read(const Folder *folder, const char *path, size_t max_size, Buffer *bytes,
                        Text *why);

#endif
