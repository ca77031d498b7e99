/* Finds the files of a game that are shipped. */
#ifndef STANCE_PACK_CONTENTS_H
#define STANCE_PACK_CONTENTS_H

#include "append.h"

typedef struct PackSearch {
    const char *folder;
    const char *output; /* the pack being written, which may lie in the folder */
    bool for_windows;
} PackSearch;

/* Adds their paths within the folder to `paths` (see names_next), in an order that depends on the
 * names alone. It warns of what the player would refuse too, and says why if it fails. */
bool pack_contents_find(const PackSearch *search, Buffer *paths);

#endif
