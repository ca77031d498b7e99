/* Classifies the game's files by their paths. */
#ifndef STANCE_FILE_NAMES_H
#define STANCE_FILE_NAMES_H

#include "system.h"

/* Whether the file is hidden, or an editor's temporary: ".git", ".#orc.lua", "#orc.lua#",
 * "~orc.lua", "orc.lua~", "orc~.lua". */
bool stance_path_is_passed_over(const char *path);

/* A script of the game, or with `of_tests` a test file. */
bool stance_path_is_script(const char *path, bool of_tests);

/* Whether the file would be a script or a test if its extension were lower case. */
bool stance_path_is_miscased_script(const char *path);

/* A warning for a script that loads, but would have a different role if its name were lower case;
 * else NULL. */
const char *stance_path_case_warning(const char *path);

/* Strips any leading "./" or "/" from a path that the game's file reader listed. */
const char *stance_path_unprefixed(const char *listed);

/* False if the result is too long. Either part may be empty. */
bool stance_path_join(char full[PATH_SIZE], const char *folder, const char *name);

/* Resolves `full`, and returns it relative to `root`, or NULL if it lies outside. `root` must
 * already be resolved. */
const char *stance_path_resolve_inside(const char *root, const char *full, char real[PATH_SIZE]);

#endif
