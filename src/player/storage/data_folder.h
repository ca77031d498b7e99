/* The folder in the user's data where one game keeps its slots, `storage` and settings. */
#ifndef STANCE_DATA_FOLDER_H
#define STANCE_DATA_FOLDER_H

#include "append.h"

typedef struct DataFolder {
    Buffer root; /* empty if the user has no folder for data */
    Buffer path; /* the last that was made */
} DataFolder;

/* By the identity, or if that is NULL by where the game lies. It makes no folder. */
void data_folder_find(DataFolder *folder, const char *identity, const char *game_folder);
void data_folder_free(DataFolder *folder);

/* The path of something in the folder. It lasts until the next call. */
const char *data_folder_path(DataFolder *folder, const char *format, ...) PRINTF_LIKE(2, 3);

/* False only if it is certain that nothing is at a path made here. */
bool data_folder_may_have(const DataFolder *folder, const char *path);

/* Makes the folders that lead to such a path. Returns NULL, or why it cannot. */
const char *data_folder_prepare(const DataFolder *folder, const char *path);

#endif
