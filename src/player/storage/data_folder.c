#include "storage/data_folder.h"

#include <stdarg.h>

#include "disk.h"
#include "hash.h"
#include "program.h"
#include "system.h"

/* Only Windows replaces these characters, so that other systems still find earlier releases'
 * folders. */
static bool is_unfit_for_windows(const char *letter) {
#ifdef _WIN32
    return strchr("\\:*?\"<>|", *letter) || (unsigned char)*letter < ' ' ||
           (!letter[1] && strchr(". ", *letter));
#else
    (void)letter;
    return false;
#endif
}

/* Adds `name` as a single path component, replacing unsafe characters. */
static void add_folder_name(Buffer *folder, const char *name) {
    enum { LONGEST = 200 };
    for (size_t i = 0; name[i] && i < LONGEST; i++) {
        bool is_unfit =
            name[i] == '/' || (i == 0 && name[i] == '.') || is_unfit_for_windows(&name[i]);
        buffer_add(folder, is_unfit ? "_" : &name[i], 1);
    }
}

void data_folder_find(DataFolder *folder, const char *identity, const char *game_folder) {
    *folder = (DataFolder){0};
    if (!program_add_data_folder(&folder->root)) return;
    buffer_print(&folder->root, "/stance/");
    if (identity && *identity) {
        add_folder_name(&folder->root, identity);
        return;
    }
    /* Many games live in a folder called "game", so the rest of its path counts too. */
    char resolved[PATH_SIZE];
    const char *path = stance_system_resolve(game_folder, resolved) ? game_folder : resolved;
    add_folder_name(&folder->root, disk_name_of(path));
    buffer_print(&folder->root, "-%08x", (unsigned)(hash_text(HASH_START, path) & 0xffffffff));
}

void data_folder_free(DataFolder *folder) {
    stance_buffer_free(&folder->root);
    stance_buffer_free(&folder->path);
}

const char *data_folder_path(DataFolder *folder, const char *format, ...) {
    char name[MESSAGE_SIZE];
    Text text = stance_text_over(name, sizeof name);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&text, format, arguments);
    va_end(arguments);
    folder->path.size = 0;
    buffer_print(&folder->path, "%s/%s", buffer_text(&folder->root), name);
    return buffer_text(&folder->path);
}

bool data_folder_may_have(const DataFolder *folder, const char *path) {
    return folder->root.size > 0 && disk_may_exist(path);
}

const char *data_folder_prepare(const DataFolder *folder, const char *path) {
    if (folder->root.size == 0) return "there is no data folder; set HOME or XDG_DATA_HOME";
    return disk_make_folders_for(path);
}
