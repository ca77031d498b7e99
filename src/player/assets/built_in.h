/* Files embedded in the player, so that it needs no checkout. The build writes the table from the
 * folders lua_bindings/definitions and src/player/template. */
#ifndef STANCE_BUILT_IN_H
#define STANCE_BUILT_IN_H

#include <stddef.h>

typedef struct BuiltInFile {
    const char *path;           /* "definitions/gfx.lua", "template/.luacheckrc" */
    const unsigned char *bytes; /* a NUL follows them */
    size_t size;
} BuiltInFile;

/* In order of path, and ended by one whose path is NULL. */
extern const BuiltInFile built_in_files[];

#endif
