/* Finds the files of a game that are shipped. */
#ifndef STANCE_GAME_FILES_H
#define STANCE_GAME_FILES_H

#include "append.h"

typedef struct GameFileSearch {
    const char *folder;
    const char *output; /* the pack being written, which may lie in the folder */
    bool for_windows;
} GameFileSearch;

/* Adds their paths within the folder to `paths` (see names_next), in an order that depends on the
 * names alone. It warns of what the player would refuse too, and says why if it fails. */
bool game_files_find(const GameFileSearch *search, Buffer *paths);

#endif
