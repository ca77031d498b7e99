/* Puts a game and a player together, as the zip for one system. */
#ifndef STANCE_PACKAGE_H
#define STANCE_PACKAGE_H

#include "pack/zip_writer.h"

typedef struct Package {
    const char *system; /* "linux", "windows" or "web" */
    const char *player; /* the folder that `make players` filled for that system */
    const char *game;
    const Buffer *game_files;
    const char *title, *identity;
    const char *icon; /* or NULL */
    bool tools;
} Package;

/* The file by which a system's player is known to be built. */
const char *package_player_file(const char *system);

/* Adds the name of its program, without ".exe". */
void package_add_name(Buffer *name, const char *title);

/* Says why if it fails. */
bool package_build(const Package *package, ZipWriter *zip);

#endif
