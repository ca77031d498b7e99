/* Walking down a path, for each system's check of letter case. */
#ifndef STANCE_PATH_PARTS_H
#define STANCE_PATH_PARTS_H

#include <stdio.h>
#include <string.h>

#include "system.h"

/* Asks `passes` of each part of `path`, with the full path up to that part, in which `name` lies.
 * It may change the text, if it puts it back. */
static inline bool each_part_passes(const char *folder, const char *path,
                                    bool (*passes)(char *full, char *name)) {
    char full[PATH_SIZE];
    if (snprintf(full, sizeof full, "%s/%s", folder, path) >= PATH_SIZE) return true;
    for (char *name = full + strlen(folder) + 1;;) {
        char *end = strchr(name, '/');
        if (end) *end = '\0';
        if (*name && !passes(full, name)) return false;
        if (!end) return true;
        *end = '/';
        name = end + 1;
    }
}

#endif
