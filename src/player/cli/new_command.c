/* stance new. It writes all of its files or none, and never overwrites one. */
#include <stdio.h>
#include <string.h>

#include "assets/built_in.h"
#include "cli/tool_commands.h"
#include "disk.h"

#define TEMPLATE "template/"
#define DEFINITIONS "definitions/"

static bool lies_in(const BuiltInFile *file, const char *folder) {
    return strncmp(file->path, folder, strlen(folder)) == 0;
}

static bool is_wanted(const BuiltInFile *file) {
    return lies_in(file, TEMPLATE) || lies_in(file, DEFINITIONS);
}

/* The definitions go in a hidden folder, where the loader does not take them for scripts. */
static const char *path_for(const BuiltInFile *file, const char *folder, Buffer *path) {
    bool is_template = lies_in(file, TEMPLATE);
    path->size = 0;
    buffer_print(path, "%s%s%s%s", folder,
                 strchr(PATH_SEPARATORS, folder[strlen(folder) - 1]) ? "" : "/",
                 is_template ? "" : ".stance/", file->path + (is_template ? strlen(TEMPLATE) : 0));
    return buffer_text(path);
}

static bool is_clear(const char *folder, Buffer *path) {
    bool clear = true;
    for (const BuiltInFile *file = built_in_files; file->path; file++) {
        if (!is_wanted(file) || !disk_has(path_for(file, folder, path))) continue;
        fprintf(stderr, "%s: this file already exists\n", buffer_text(path));
        clear = false;
    }
    if (!clear) fputs("stance new: nothing was written; name a new folder\n", stderr);
    return clear;
}

static bool write_files(const char *folder, Buffer *path) {
    for (const BuiltInFile *file = built_in_files; file->path; file++) {
        if (!is_wanted(file)) continue;
        const char *problem = disk_make_folders_for(path_for(file, folder, path));
        if (!problem) problem = disk_create(buffer_text(path), file->bytes, file->size);
        if (!problem) continue;
        fprintf(stderr, "%s: cannot write: %s\n", buffer_text(path), problem);
        while (file > built_in_files) {
            if (is_wanted(--file)) disk_remove(path_for(file, folder, path));
        }
        return false;
    }
    return true;
}

int new_command(const Options *options) {
    const char *folder = options->folder;
    if (!*folder) {
        fputs("stance new: the folder's name is empty\n", stderr);
        return EXIT_USAGE;
    }
    Buffer path = {0};
    bool written = is_clear(folder, &path) && write_files(folder, &path);
    stance_buffer_free(&path);
    if (!written) return EXIT_FAULT;
    const char *quote = strchr(folder, ' ') ? "\"" : "";
    printf("Made a game in %s. Play it, and edit hero.lua as it runs:\n\n  stance run %s%s%s\n",
           folder, quote, folder, quote);
    return 0;
}
