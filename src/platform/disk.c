#include "disk_backend.h"

#include <stdlib.h>

#include "program.h"
#include "system.h"

#define DRAFT_START ".stance-"
#define DRAFT_END ".part"
#define SECONDS_BETWEEN_TRIES 0.002

const char *disk_name_of(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(PATH_SEPARATORS, name[-1])) name--;
    return name;
}

const char *disk_folder_of(const char *path, Buffer *folder) {
    size_t length = (size_t)(disk_name_of(path) - path);
    folder->size = 0;
    buffer_add(folder, length ? path : "./", length ? length : 2);
    return buffer_text(folder);
}

bool disk_is_same_file(const char *path, const char *other) {
    Stamp a, b;
    return other && !stance_system_stamp(path, &a) && !stance_system_stamp(other, &b) &&
           a.kind == FILE_PLAIN && a.device == b.device && a.inode == b.inode;
}

/* ---- Listing -------------------------------------------------------------------------------- */

static bool add_name(void *names, const char *name) {
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
        buffer_add(names, name, strlen(name) + 1);
    return true;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

const char *disk_list(const char *folder, Buffer *names) {
    Buffer found = {0};
    LIST(const char *) sorted = {0};
    const char *problem = stance_system_list(folder, add_name, &found);
    for (const char *name = NULL; (name = names_next(&found, name));) LIST_PUSH(sorted, name);
    if (sorted.count) qsort(sorted.items, sorted.count, LIST_ITEM_SIZE(sorted), compare_names);
    names->size = 0;
    for (size_t i = 0; i < sorted.count; i++) add_name(names, sorted.items[i]);
    LIST_FREE(NULL, sorted);
    stance_buffer_free(&found);
    return problem;
}

/* ---- Drafts --------------------------------------------------------------------------------- */

const char *disk_draft_for(const char *path, Buffer *draft) {
    disk_folder_of(path, draft);
    buffer_print(draft, DRAFT_START "%lu" DRAFT_END, (unsigned long)stance_system_process_id());
    return buffer_text(draft);
}

/* The process that wrote a draft of this name, or 0 if it is no draft's. */
static uint32_t writer_of(const char *name) {
    if (strncmp(name, DRAFT_START, strlen(DRAFT_START)) != 0) return 0;
    const char *digits = name + strlen(DRAFT_START);
    size_t count = strspn(digits, "0123456789");
    if (count > 10 || strcmp(digits + count, DRAFT_END) != 0) return 0;
    unsigned long long writer = strtoull(digits, NULL, 10);
    return writer <= INT32_MAX ? (uint32_t)writer : 0;
}

static bool remove_if_stale(void *folder, const char *name) {
    uint32_t writer = writer_of(name);
    if (!writer) return true;
    Buffer path = {0};
    buffer_print(&path, "%s%s", buffer_text(folder), name);
    if (writer == stance_system_process_id() || !disk_draft_is_in_use(buffer_text(&path), writer))
        disk_remove(buffer_text(&path));
    stance_buffer_free(&path);
    return true;
}

void disk_remove_stale_drafts(const char *path) {
    Buffer folder = {0};
    char target[PATH_SIZE];
    /* The draft of a link lies beside what it leads to. */
    Stamp stamp;
    if (!stance_system_stamp(path, &stamp) && stamp.is_link && stamp.kind == FILE_PLAIN &&
        !stance_system_resolve(path, target))
        path = target;
    stance_system_list(disk_folder_of(path, &folder), remove_if_stale, &folder);
    stance_buffer_free(&folder);
}

/* ---- Locks ---------------------------------------------------------------------------------- */

bool disk_lock_folder_of(const char *path, double seconds, DiskLock *lock) {
    Buffer folder = {0};
    double deadline = stance_system_clock() + seconds;
    bool locked;
    *lock = (DiskLock){0};
    while (!(locked = disk_try_lock(disk_folder_of(path, &folder), lock)) &&
           stance_system_clock() < deadline)
        program_sleep(SECONDS_BETWEEN_TRIES);
    stance_buffer_free(&folder);
    return locked;
}
