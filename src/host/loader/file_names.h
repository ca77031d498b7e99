/* What a path within the game says about its file. */
#ifndef STANCE_FILE_NAMES_H
#define STANCE_FILE_NAMES_H

#include "system.h"

/* Hidden, or an editor's: ".git", ".#orc.lua", "#orc.lua#", "~orc.lua", "orc.lua~", "orc~.lua". */
bool stance_path_is_passed_over(const char *path);

/* A script of the game, or with `of_tests` a test file. */
bool stance_path_is_script(const char *path, bool of_tests);

/* Whether it would be a script or a test, were its extension in small letters. */
bool stance_path_is_miscased_script(const char *path);

/* If a script loads, but would have another role with a name in small letters, says how. */
const char *stance_path_case_warning(const char *path);

/* A path as a game's file reader lists it, without any "./" or "/" in front. */
const char *stance_path_unprefixed(const char *listed);

/* False if the result is too long. Either part may be empty. */
bool stance_path_join(char full[PATH_SIZE], const char *folder, const char *name);

/* Where a path really is within `root`, which is resolved, or NULL if that is outside. */
const char *stance_path_resolve_inside(const char *root, const char *full, char real[PATH_SIZE]);

#endif
