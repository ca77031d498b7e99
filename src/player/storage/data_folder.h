/* The folder in the user's data where one game keeps its slots, `storage` and settings. */
#ifndef STANCE_DATA_FOLDER_H
#define STANCE_DATA_FOLDER_H

#include "append.h"

typedef struct DataFolder {
    Buffer root; /* empty if the user has no folder for data */
    Buffer path; /* the last path built */
} DataFolder;

/* Names the folder after `identity` or, if that is NULL, the game's location. Creates nothing. */
void data_folder_find(DataFolder *folder, const char *identity, const char *game_folder);
void data_folder_free(DataFolder *folder);

/* The path of something in the folder. It lasts until the next call. */
const char *data_folder_path(DataFolder *folder, const char *format, ...) PRINTF_LIKE(2, 3);

/* False only if nothing can exist at `path`, which comes from data_folder_path. */
bool data_folder_may_have(const DataFolder *folder, const char *path);

/* Creates the parent folders of such a path. Returns NULL, or an error message. */
const char *data_folder_prepare(const DataFolder *folder, const char *path);

#endif
