/* Files of the game's folder, named by their path in it. Nothing outside it is ever read, whether
 * by "..", an absolute path or a symbolic link. */
#ifndef STANCE_ASSET_FILES_H
#define STANCE_ASSET_FILES_H

#include <stdbool.h>

#include "assets/asset_error.h"

enum { ASSET_PATH_SIZE = 256 };

/* Differs whenever a file has been written or replaced. That of no file is 0. */
typedef Uint64 AssetStamp;

typedef struct AssetBytes {
    Uint8 *data; /* from malloc */
    size_t size;
} AssetBytes;

/* Gives a path its one spelling, which the functions below expect. A problem is worded to follow
 * the file's name. */
bool folder_tidy_path(const char *path, char tidy[ASSET_PATH_SIZE], AssetError *error);

AssetStamp folder_stamp(const char *folder, const char *path);
bool folder_read(const char *folder, const char *path, AssetBytes *bytes, AssetError *error);

/* Reads a file anywhere, for the system's fonts. */
bool folder_read_system_file(const char *path, AssetBytes *bytes, AssetError *error);

#endif
