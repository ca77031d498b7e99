#include "game_folder.h"

#include <stdio.h>
#include <stdlib.h>

#include "disk.h"
#include "shown_text.h"
#include "system.h"

void game_folder_make(GameFolder *folder) {
    strcpy(folder->path, "/tmp/stance-devtools-XXXXXX");
    assert_non_null(mkdtemp(folder->path));
    assert_int_equal(setenv("XDG_RUNTIME_DIR", folder->path, 1), 0);
}

void game_folder_write(const GameFolder *folder, const char *name, const char *text) {
    char path[2 * sizeof folder->path];
    snprintf(path, sizeof path, "%s/%s", folder->path, name);
    assert_null(disk_write(path, text, strlen(text)));
}

static bool remove_entry(void *folder, const char *name) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return true;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    if (remove(path) == 0) return true;
    stance_system_list(path, remove_entry, path);
    return remove(path) == 0;
}

void game_folder_remove(GameFolder *folder) {
    stance_system_list(folder->path, remove_entry, folder->path);
    assert_int_equal(remove(folder->path), 0);
}
