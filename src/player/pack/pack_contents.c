#include "pack/pack_contents.h"

#include "disk.h"
#include "loader/file_names.h"
#include "pack/pack_report.h"
#include "pack/portable_names.h"
#include "system.h"
#include "utf8.h"

typedef struct FileWalk {
    const PackSearch *search;
    char root[PATH_SIZE];
    Buffer path;  /* the root, a slash, and the path within it */
    size_t start; /* of the path within it */
    Buffer *found;
} FileWalk;

/* A folder that is being listed, and those around it. */
typedef struct OpenFolder {
    const struct OpenFolder *outer;
    Stamp stamp;
} OpenFolder;

/* What editors, systems and earlier packs leave behind. A folder of such a name may hold scripts.
 */
static bool is_litter(const char *name) {
    static const char *const extensions[] = {".bak", ".backup", ".old",  ".orig", ".rej",   ".swp",
                                             ".swo", ".tmp",    ".part", ".zip",  ".blend1"};
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < sizeof extensions / sizeof *extensions; i++)
        if (names_collide(extension, extensions[i])) return true;
    return names_collide(name, "Thumbs.db") || names_collide(name, "desktop.ini");
}

static bool is_left_out(const char *name, FileKind kind) {
    return stance_path_is_passed_over(name) ||
           (kind != FILE_FOLDER && (stance_path_is_script(name, true) || is_litter(name)));
}

static const char *path_in_game(FileWalk *walk) {
    return buffer_text(&walk->path) + walk->start;
}

static bool leads_outside(FileWalk *walk) {
    char real[PATH_SIZE];
    return !stance_path_resolve_inside(walk->root, buffer_text(&walk->path), real);
}

static const char *why_unusable(FileWalk *walk, const OpenFolder *folder, const Stamp *stamp) {
    if (stamp->kind == FILE_MISSING) return "it is a symbolic link to nothing";
    if (stamp->is_link && leads_outside(walk))
        return "it is a symbolic link out of the game's folder";
    if (stamp->kind == FILE_SPECIAL) return "it is a pipe, a socket or a device, not a file";
    for (; folder; folder = folder->outer) {
        if (folder->stamp.device == stamp->device && folder->stamp.inode == stamp->inode)
            return "it is a symbolic link into a cycle";
    }
    const char *path = path_in_game(walk);
    return stance_utf8_valid_length(path, strlen(path)) < strlen(path) ? "its name is not UTF-8"
                                                                       : NULL;
}

static bool fits_windows(FileWalk *walk, const Buffer *siblings, const char *name) {
    const char *fault = name_fault_on_windows(name);
    if (fault) return pack_error("%s: rename it for Windows: %s", path_in_game(walk), fault);
    for (const char *other = names_next(siblings, NULL); other != name;
         other = names_next(siblings, other)) {
        if (names_collide(name, other))
            return pack_error("%s: rename it for Windows: only letter case tells it from '%s'",
                              path_in_game(walk), other);
    }
    return true;
}

static bool walk_folder(FileWalk *walk, const OpenFolder *folder);

static bool walk_entry(FileWalk *walk, const OpenFolder *folder, const Buffer *siblings,
                       const char *name) {
    OpenFolder inner = {.outer = folder};
    const char *problem = stance_system_stamp(buffer_text(&walk->path), &inner.stamp);
    if (is_left_out(name, inner.stamp.kind)) return true;
    if (problem && !inner.stamp.is_link)
        return pack_error("%s: cannot read: %s", path_in_game(walk), problem);
    if (disk_is_same_file(buffer_text(&walk->path), walk->search->output)) return true;
    const char *unusable = why_unusable(walk, folder, &inner.stamp);
    if (unusable) {
        pack_warning("%s is left out: %s", path_in_game(walk), unusable);
        return true;
    }
    if (walk->search->for_windows && !fits_windows(walk, siblings, name)) return false;
    if (inner.stamp.kind == FILE_FOLDER) return walk_folder(walk, &inner);
    buffer_add(walk->found, path_in_game(walk), walk->path.size - walk->start + 1);
    return true;
}

static bool walk_folder(FileWalk *walk, const OpenFolder *folder) {
    Buffer names = {0};
    size_t size = walk->path.size;
    const char *problem = disk_list(buffer_text(&walk->path), &names);
    bool sound = !problem || pack_error("%s: cannot read: %s", buffer_text(&walk->path), problem);
    for (const char *name = NULL; sound && (name = names_next(&names, name));) {
        buffer_print(&walk->path, "/%s", name);
        sound = walk_entry(walk, folder, &names, name);
        walk->path.size = size;
    }
    stance_buffer_free(&names);
    return sound;
}

bool pack_contents_find(const PackSearch *search, Buffer *paths) {
    FileWalk walk = {.search = search, .found = paths};
    OpenFolder top = {0};
    const char *problem = stance_system_resolve(search->folder, walk.root);
    if (!problem) problem = stance_system_stamp(walk.root, &top.stamp);
    if (problem) return pack_error("%s: cannot read: %s", search->folder, problem);
    buffer_print(&walk.path, "%s", walk.root);
    walk.start = walk.path.size + 1;
    bool sound = walk_folder(&walk, &top);
    stance_buffer_free(&walk.path);
    return sound;
}
