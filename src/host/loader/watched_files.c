#include "loader/watched_files.h"

#include "hash.h"
#include "loader/file_names.h"
#include "loader/file_reading.h"
#include "loader/game_files.h"
#include "loader/loader.h"

enum { MAX_WATCHED_FILES = 20000, MAX_DATA_SIZE = 64 << 20 };

_Static_assert((int)DATA_PATH_SIZE == (int)GAME_PATH_LIMIT, "data files have the game's paths");

static Core *core_of(const WatchedFiles *files) {
    return &files->folder->host->core;
}

static WatchedFile *find(const WatchedFiles *files, Symbol file) {
    uint32_t place = file ? stance_index_map_get(&files->places, file) : 0;
    return place ? &files->list.items[place - 1] : NULL;
}

static WatchedFile *find_or_add(WatchedFiles *files, const char *path) {
    Core *core = core_of(files);
    Symbol file = stance_core_symbol(core, path);
    if (find(files, file)) return find(files, file);
    if (!file || !LIST_RESERVE(core->memory, files->list, files->list.count + 1) ||
        !stance_index_map_put(&files->places, core->memory, file,
                              (uint32_t)files->list.count + 1)) {
        return NULL;
    }
    files->list.items[files->list.count] = (WatchedFile){.file = file};
    files->must_poll |= stance_path_is_passed_over(path);
    return &files->list.items[files->list.count++];
}

/* A word at a time, as a level may be large. Never 0. */
static uint64_t hash_content(const Buffer *bytes) {
    uint64_t hash = hash_number(HASH_START, bytes->size);
    size_t whole = bytes->size - bytes->size % WORD_SIZE;
    for (size_t i = 0; i < whole; i += WORD_SIZE) {
        hash = hash_number(hash, word_at((const uint8_t *)bytes->bytes + i));
    }
    hash = hash_bytes(hash, bytes->bytes + whole, bytes->size - whole);
    return hash ? hash : 1;
}

/* ---- Looking -------------------------------------------------------------------------------- */

/* The game's own reader has no stamps, so its files are read on every check. */
static void take_stamp(WatchedFiles *files, WatchedFile *file) {
    const Folder *folder = files->folder;
    if (folder->host->config.list_file) {
        file->is_settled = false;
        return;
    }
    char full[PATH_SIZE];
    Stamp stamp = {.kind = FILE_MISSING};
    if (stance_path_join(full, folder->path, core_text(core_of(files), file->file))) {
        (void)stance_system_stamp(full, &stamp);
    }
    files->must_poll |= stamp.is_link;
    if (same_stamp(&stamp, &file->stamp)) return;
    file->stamp = stamp;
    file->stamped_at = stance_system_clock();
    file->is_settled = false;
}

/* Another save within the file system's tick may get the same stamp. */
static bool can_believe_stamp(const WatchedFile *file) {
    return file->stamp.kind == FILE_MISSING ||
           stance_system_clock() - file->stamped_at > stamp_tick(&file->stamp) ||
           stance_system_age(&file->stamp) > COARSE_STAMP_SECONDS;
}

static bool read_file(WatchedFiles *files, WatchedFile *file, Buffer *bytes, Text *why) {
    bool is_believed = can_believe_stamp(file);
    bool was_read = stance_folder_read(files->folder, core_text(core_of(files), file->file),
                                       file->max_size, bytes, why);
    file->is_settled = is_believed && !bytes->no_memory;
    file->is_unread = bytes->no_memory;
    files->is_unsettled |= !file->is_settled;
    uint64_t hash = was_read ? hash_content(bytes) : 0;
    if (bytes->no_memory || (file->version && hash == file->hash)) return was_read;
    files->data_changed |= file->is_data && file->version;
    files->changes += file->version > 0;
    file->version++;
    file->hash = hash;
    return was_read;
}

static void reread(WatchedFiles *files, WatchedFile *file) {
    Buffer bytes = {.memory = file->memory};
    read_file(files, file, &bytes, NULL);
    stance_buffer_free(&bytes);
}

void stance_watched_files_look(WatchedFiles *files) {
    files->is_unsettled = false;
    for (size_t i = 0; i < files->list.count; i++) {
        WatchedFile *file = &files->list.items[i];
        take_stamp(files, file);
        if (file->is_settled) continue;
        if (stance_system_clock() - file->stamped_at < SETTLE_SECONDS) {
            files->is_unsettled = true;
        } else {
            reread(files, file);
        }
    }
}

void stance_watched_files_reread_data(WatchedFiles *files) {
    for (size_t i = 0; i < files->list.count; i++) {
        if (!files->list.items[i].is_data) continue;
        take_stamp(files, &files->list.items[i]);
        reread(files, &files->list.items[i]);
    }
}

bool stance_watched_files_differs(const WatchedFiles *files, const DataRead *read) {
    const WatchedFile *file = find(files, read->file);
    return file && (file->is_unread || file->hash != read->hash);
}

void stance_watched_files_free(WatchedFiles *files) {
    LIST_FREE(core_of(files)->memory, files->list);
    stance_index_map_free(&files->places, core_of(files)->memory);
}

/* ---- Asking for a file ---------------------------------------------------------------------- */

static WatchedFile *watch_file(WatchedFiles *files, const char *path, Buffer *bytes, Text *why) {
    Symbol known = stance_symbols_find(&core_of(files)->symbols, path, strlen(path));
    if (files->list.count == MAX_WATCHED_FILES && !find(files, known)) {
        stance_text_add(why, "the game has asked for more than %d files", MAX_WATCHED_FILES);
        return NULL;
    }
    WatchedFile *file = find_or_add(files, path);
    if (!file) {
        bytes->no_memory = true;
        stance_text_add(why, "out of memory");
    }
    return file;
}

static bool read_watched(WatchedFiles *files, WatchedFile *file, size_t max_size, Buffer *bytes,
                         Text *why) {
    file->max_size = max_size;
    file->memory = bytes->memory;
    take_stamp(files, file);
    return read_file(files, file, bytes, why);
}

static bool tidy_data_path(const char *path, char tidy[DATA_PATH_SIZE], Text *why) {
    if (!stance_files_tidy_path(path, tidy, why)) return false;
    if (strchr(tidy, '?')) {
        stance_text_add(why, "a file's name may not hold '?', which Windows forbids");
    } else if (stance_path_is_passed_over(tidy)) {
        stance_text_add(why, "hidden files and backups are no part of the game");
    }
    return why->length == 0;
}

static uint64_t read_data_file(void *context, const char *path, Buffer *bytes, Text *why) {
    WatchedFile *file = watch_file(context, path, bytes, why);
    if (!file) return 0;
    file->is_data = true;
    return read_watched(context, file, MAX_DATA_SIZE, bytes, why) ? file->hash : 0;
}

DataReader stance_watched_files_reader(WatchedFiles *files) {
    return (DataReader){files, tidy_data_path, read_data_file};
}

bool stance_files_read(stance_host *host, const char *tidy, size_t max_size, Buffer *bytes,
                       Text *why) {
    WatchedFiles *files = &host->loader->files;
    WatchedFile *file = watch_file(files, tidy, bytes, why);
    return file && read_watched(files, file, max_size, bytes, why);
}

uint64_t stance_files_version(const stance_host *host, const char *tidy) {
    const WatchedFile *file =
        find(&host->loader->files, stance_symbols_find(&host->core.symbols, tidy, strlen(tidy)));
    return file ? file->version : 0;
}

uint64_t stance_files_changes(const stance_host *host) {
    return host->loader->files.changes;
}
