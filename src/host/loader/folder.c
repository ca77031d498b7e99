#include "loader/folder.h"

#include <stdlib.h>

#include "heapsort.h"
#include "loader/file_names.h"

enum { MAX_ENTRIES = 20000 };

#define STAMP_LAG_SECONDS 0.004 /* fine stamps lag by up to one kernel tick */

typedef struct Scan {
    Folder *folder;
    Core *core;
    bool reread;
    double now;
    FolderEntries found;
    size_t listing; /* the entry whose names are being visited */
    size_t names;
    LIST(char) bytes;
    stance_status status;
    Text why;
} Scan;

/* ---- Entries --------------------------------------------------------------------------------- */

static int compare_to_path(const void *path, const void *entry) {
    return strcmp(path, ((const FolderEntry *)entry)->path);
}

static const FolderEntry *last_seen(const Scan *scan, const char *path) {
    const FolderEntries *old = &scan->folder->entries;
    return old->count ? bsearch(path, old->items, old->count, sizeof(FolderEntry), compare_to_path)
                      : NULL;
}

static void *run_out_of_memory(Scan *scan) {
    scan->status = STANCE_NO_MEMORY;
    return NULL;
}

static bool count_name(Scan *scan) {
    if (++scan->names <= MAX_FOLDER_NAMES && scan->found.count < MAX_ENTRIES) return true;
    scan->status = STANCE_LIMIT;
    stance_text_add(&scan->why,
                    "'%s' is too large to be a game: it holds over %d files, or %d scripts and "
                    "folders",
                    scan->folder->name, MAX_FOLDER_NAMES, MAX_ENTRIES);
    return false;
}

/* The pointer returned is valid only until the next entry is added. */
static FolderEntry *add_entry(Scan *scan, const char *path, const Stamp *stamp) {
    Symbol symbol = stance_core_symbol(scan->core, path);
    FolderEntry entry = {
        .path = core_text(scan->core, symbol), .parent = scan->listing, .stamp = *stamp};
    const FolderEntry *old = last_seen(scan, path);
    bool is_known = old && same_stamp(&old->stamp, stamp);
    entry.stamped_at = is_known ? old->stamped_at : stance_system_clock();
    entry.believed = scan->now - entry.stamped_at > stamp_tick(stamp);
    if (!symbol || !LIST_APPEND(scan->core->memory, scan->found, entry)) {
        return run_out_of_memory(scan);
    }
    return &scan->found.items[scan->found.count - 1];
}

static void set_source(Scan *scan, FolderEntry *entry, SourceKind kind, const char *text,
                       size_t size) {
    const FolderEntry *old = last_seen(scan, entry->path);
    Symbol file = stance_core_symbol(scan->core, entry->path);
    entry->source =
        stance_source_make(scan->core, old ? old->source : NULL, file, kind, text, size);
    if (!entry->source) run_out_of_memory(scan);
}

PRINTF_LIKE(4, 5)
static void set_flaw(Scan *scan, FolderEntry *entry, SourceKind kind, const char *format, ...) {
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&text, format, arguments);
    va_end(arguments);
    set_source(scan, entry, kind, buffer, text.length);
}

/* Makes room in `bytes` for a file, and one byte more. */
static bool make_room(Scan *scan, FolderEntry *entry, uint64_t size) {
    size_t limit = scan->folder->host->config.max_script_size;
    if (size > limit) {
        set_flaw(scan, entry, SOURCE_BROKEN,
                 "the file is too large: a script's size is at most %zu bytes (`max_script_size`)",
                 limit);
        return false;
    }
    return LIST_RESERVE(scan->core->memory, scan->bytes, (size_t)size + 1) ||
           run_out_of_memory(scan);
}

static void take_bytes(Scan *scan, FolderEntry *entry, SourceKind kind, size_t size) {
    const char *flaw = stance_source_clean(scan->bytes.items, &size);
    if (flaw) {
        set_flaw(scan, entry, SOURCE_BROKEN, "%s", flaw);
    } else {
        set_source(scan, entry, kind, scan->bytes.items, size);
    }
}

static void note_if_miscased(Scan *scan, const char *path, const Stamp *stamp) {
    if (scan->folder->of_tests || !stance_path_is_miscased_script(path)) return;
    FolderEntry *entry = add_entry(scan, path, stamp);
    if (!entry) return;
    set_flaw(scan, entry, SOURCE_SKIPPED, "a script's name must end in .lua, in small letters");
}

/* ---- From the game's reader ----------------------------------------------------------------- */

static void read_packed(Scan *scan, const char *listed) {
    const stance_config *config = &scan->folder->host->config;
    const char *path = stance_path_unprefixed(listed);
    note_if_miscased(scan, path, &(Stamp){0});
    FolderEntry *entry = stance_path_is_script(path, scan->folder->of_tests)
                             ? add_entry(scan, path, &(Stamp){0})
                             : NULL;
    if (!entry) return;
    const void *bytes = NULL;
    size_t size = 0;
    if (!config->read_file(config->context, listed, &bytes, &size) || (size && !bytes)) {
        set_flaw(scan, entry, SOURCE_BROKEN, "the game's `read_file` cannot read this file");
    } else if (make_room(scan, entry, size)) {
        if (size) memcpy(scan->bytes.items, bytes, size);
        take_bytes(scan, entry, SOURCE_SCRIPT, size);
    }
}

static void scan_pack(Scan *scan) {
    stance_host *host = scan->folder->host;
    Callout callout = stance_callout_begin(host, "the file reader");
    for (size_t i = 0; scan->status == STANCE_OK && count_name(scan); i++) {
        const char *path = host->config.list_file(host->config.context, i);
        if (!path) break;
        read_packed(scan, path);
    }
    stance_callout_end(host, callout);
}

/* ---- From the disk -------------------------------------------------------------------------- */

static void read_script(Scan *scan, FolderEntry *entry, const char *full, SourceKind kind) {
    const FolderEntry *old = last_seen(scan, entry->path);
    if (!scan->reread && old && old->believed && same_stamp(&old->stamp, &entry->stamp) &&
        old->source && old->source->kind == kind) {
        set_source(scan, entry, kind, old->source->text, old->source->size);
        return;
    }
    size_t size = 0;
    /* If the read returns more than the stamp's size, the file has grown: try again. */
    for (uint64_t known = entry->stamp.size; make_room(scan, entry, known); known = size) {
        const char *failure =
            stance_system_read(full, scan->bytes.items, scan->bytes.capacity, &size);
        if (failure) {
            set_flaw(scan, entry, SOURCE_BROKEN, "cannot read the file: %s", failure);
            entry->believed = false;
            return;
        }
        if (size <= known) {
            take_bytes(scan, entry, kind, size);
            return;
        }
    }
}

static bool is_its_own_ancestor(const Scan *scan, const FolderEntry *entry) {
    for (const FolderEntry *outer = entry; outer != scan->found.items;) {
        outer = &scan->found.items[outer->parent];
        if (outer->stamp.device == entry->stamp.device &&
            outer->stamp.inode == entry->stamp.inode) {
            return true;
        }
    }
    return false;
}

static void examine(Scan *scan, FolderEntry *entry, const char *full) {
    char buffer[PATH_SIZE];
    entry->via_link = entry->stamp.is_link || scan->found.items[entry->parent].via_link;
    const char *real = entry->via_link
                           ? stance_path_resolve_inside(scan->folder->root, full, buffer)
                           : entry->path;
    if (!real) {
        set_flaw(scan, entry, SOURCE_SKIPPED, "it is a symbolic link out of the game's folder");
    } else if (entry->stamp.kind == FILE_SPECIAL) {
        set_flaw(scan, entry, SOURCE_SKIPPED, "it is a pipe, a socket or a device, not a file");
    } else if (entry->stamp.kind == FILE_PLAIN) {
        bool is_alias = entry->via_link && stance_path_is_script(real, scan->folder->of_tests) &&
                        !path_is_library(real);
        read_script(scan, entry, full, is_alias ? SOURCE_ALIAS : SOURCE_SCRIPT);
    } else if (is_its_own_ancestor(scan, entry)) {
        set_flaw(scan, entry, SOURCE_SKIPPED, "it is a symbolic link into a cycle");
    }
}

static bool visit_name(void *context, const char *name) {
    Scan *scan = context;
    char path[PATH_SIZE];
    char full[PATH_SIZE];
    if (!count_name(scan)) return false;
    if (stance_path_is_passed_over(name) ||
        !stance_path_join(path, scan->found.items[scan->listing].path, name) ||
        !stance_path_join(full, scan->folder->root, path)) {
        return true;
    }
    Stamp stamp;
    const char *failure = stance_system_stamp(full, &stamp);
    if (stamp.kind != FILE_FOLDER && !stance_path_is_script(name, scan->folder->of_tests)) {
        note_if_miscased(scan, path, &stamp);
        return scan->status == STANCE_OK;
    }
    FolderEntry *entry = add_entry(scan, path, &stamp);
    if (entry && failure) {
        set_flaw(scan, entry, SOURCE_SKIPPED, "%s: %s",
                 stamp.is_link ? "it is a symbolic link to nothing" : "it cannot be read", failure);
    } else if (entry) {
        examine(scan, entry, full);
    }
    return scan->status == STANCE_OK;
}

static const char *add_root(Scan *scan) {
    Folder *folder = scan->folder;
    char root[PATH_SIZE];
    if (!folder->path[0]) stance_folder_set_name(folder, folder->name);
    const char *failure = stance_system_resolve(folder->path, root);
    if (failure) return failure;
    memcpy(folder->root, root, strlen(root) + 1);
    Stamp stamp;
    failure = stance_system_stamp(folder->root, &stamp);
    if (failure) return failure;
    if (stamp.kind != FILE_FOLDER) return "it is a file, not a folder";
    add_entry(scan, "", &stamp);
    return NULL;
}

/* The entries found so far are the queue of folders to list. */
static void scan_disk(Scan *scan) {
    char full[PATH_SIZE];
    const char *failure = add_root(scan);
    for (size_t i = 0; !failure && scan->status == STANCE_OK && i < scan->found.count; i++) {
        if (scan->found.items[i].source) continue;
        scan->listing = i;
        if (!stance_path_join(full, scan->folder->root, scan->found.items[i].path)) continue;
        failure = stance_system_list(full, visit_name, scan);
        if (!failure || i == 0) continue;
        set_flaw(scan, &scan->found.items[i], SOURCE_SKIPPED, "it cannot be read: %s", failure);
        failure = NULL;
    }
    if (!failure) return;
    scan->status = STANCE_NOT_FOUND;
    stance_text_add(&scan->why, "cannot read the game's folder '%s': %s", scan->folder->name,
                    failure);
}

/* ---- The folder ----------------------------------------------------------------------------- */

static void free_entries(Memory *memory, FolderEntries *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        stance_source_release(memory, entries->items[i].source);
    }
    LIST_FREE(memory, *entries);
}

static bool precedes(const void *context, const void *left, const void *right) {
    (void)context;
    return compare_to_path(((const FolderEntry *)left)->path, right) < 0;
}

/* A reader may list a file twice. */
static Sources gather_sources(Scan *scan) {
    Sources sources = {0};
    if (scan->status != STANCE_OK) return sources;
    if (!LIST_RESERVE(scan->core->memory, sources, scan->found.count)) {
        run_out_of_memory(scan);
        return sources;
    }
    stance_heapsort(scan->found.items, scan->found.count, sizeof(FolderEntry), precedes, NULL);
    for (size_t i = 0; i < scan->found.count; i++) {
        const FolderEntry *entry = &scan->found.items[i];
        if (!entry->source || (i > 0 && entry->path == entry[-1].path)) continue;
        entry->source->references++;
        sources.items[sources.count++] = entry->source;
    }
    return sources;
}

bool stance_folder_scan(Folder *folder, bool reread) {
    Core *core = &folder->host->core;
    Scan scan = {.folder = folder,
                 .core = core,
                 .reread = reread,
                 .now = stance_system_clock(),
                 .why = stance_text_over(folder->why, sizeof folder->why)};
    if (folder->host->config.list_file) {
        scan_pack(&scan);
    } else {
        scan_disk(&scan);
    }
    LIST_FREE(core->memory, scan.bytes);
    Sources sources = gather_sources(&scan);
    if (scan.status != STANCE_OK) folder->root[0] = '\0';
    if (scan.status != STANCE_OK) free_entries(core->memory, &scan.found);
    bool changed =
        scan.status != folder->status || !stance_sources_same(&sources, &folder->sources);
    stance_folder_free(folder);
    folder->entries = scan.found;
    folder->sources = sources;
    folder->status = scan.status;
    return changed;
}

void stance_folder_set_name(Folder *folder, const char *name) {
    char working[PATH_SIZE];
    memmove(folder->name, name, strlen(name) + 1);
    bool has_drive = name[0] && name[1] == ':' && (name[2] == '/' || name[2] == '\\');
    bool is_relative = name[0] && name[0] != '/' && name[0] != '\\' && !has_drive;
    if (!is_relative || folder->host->config.list_file || stance_system_resolve(".", working) ||
        !stance_path_join(folder->path, working, name)) {
        memcpy(folder->path, name, strlen(name) + 1);
    }
}

bool stance_folder_is_in_place(const Folder *folder) {
    if (folder->host->config.list_file || folder->status != STANCE_OK) return false;
    Stamp stamp;
    (void)stance_system_stamp(folder->path, &stamp);
    stamp.is_link = false;
    return same_stamp(&stamp, &folder->entries.items[0].stamp);
}

bool stance_folder_is_current(const Folder *folder) {
    if (!stance_folder_is_in_place(folder)) return false;
    for (size_t i = 0; i < folder->entries.count; i++) {
        const FolderEntry *entry = &folder->entries.items[i];
        char full[PATH_SIZE];
        Stamp stamp;
        if (!entry->believed || !stance_path_join(full, folder->root, entry->path)) return false;
        (void)stance_system_stamp(full, &stamp);
        if (!same_stamp(&stamp, &entry->stamp)) return false;
    }
    return true;
}

double stance_folder_quiet_for(const Folder *folder, double most) {
    const Stamp *newest = NULL;
    for (size_t i = 0; i < folder->entries.count; i++) {
        const Stamp *stamp = &folder->entries.items[i].stamp;
        if (!newest || stamp->changed > newest->changed) newest = stamp;
    }
    if (!newest || stamp_is_coarse(newest)) return 0;
    double quiet = stance_system_age(newest) - STAMP_LAG_SECONDS;
    return quiet > 0 && quiet < most ? quiet : 0;
}

void stance_folder_free(Folder *folder) {
    free_entries(&folder->host->memory, &folder->entries);
    stance_sources_free(&folder->host->memory, &folder->sources);
}
