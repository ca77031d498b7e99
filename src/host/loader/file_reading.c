#include "loader/file_reading.h"

#include "loader/file_names.h"
#include "loader/game_files.h"

static bool refuse(Text *why, const char *reason) {
    if (why) stance_text_add(why, "%s", reason);
    return false;
}

static bool make_room(Buffer *bytes, uint64_t size, size_t max_size, Text *why) {
    enum { MIB = 1 << 20 };
    if (size > max_size) {
        if (why) stance_text_add(why, "it is larger than %zu MiB", max_size / MIB);
        return false;
    }
    return buffer_has_room(bytes, (size_t)size + 1) || refuse(why, "out of memory");
}

/* ---- The nearest spelling ------------------------------------------------------------------- */

typedef struct NearestName {
    Spelling spelling;
    char best[GAME_PATH_LIMIT];
} NearestName;

static bool offer_name(void *context, const char *name) {
    NearestName *nearest = context;
    Spelling *spelling = &nearest->spelling;
    if (strlen(name) >= sizeof nearest->best || stance_path_is_passed_over(name)) return true;
    if (spelling->best && strcmp(spelling->best, spelling->wanted) == 0) return true;
    stance_spelling_offer(spelling, name);
    if (spelling->best == name || strcmp(name, spelling->wanted) == 0) {
        spelling->best = memcpy(nearest->best, name, strlen(name) + 1);
    }
    return true;
}

static bool refuse_missing(Text *why, const char *wanted, const char *nearest) {
    refuse(why, "there is no such file in the game's folder");
    if (!why || !nearest || strcmp(wanted, nearest) == 0) return false;
    if (same_but_for_case(wanted, nearest)) refuse(why, ", as letter case counts");
    stance_text_add_suggestion(why, &(Spelling){.best = nearest});
    return false;
}

/* Goes down the path, taking the nearest name in each folder. */
static bool refuse_missing_on_disk(const char *root, const char *path, Text *why) {
    char found[PATH_SIZE] = "";
    char full[PATH_SIZE];
    char real[PATH_SIZE];
    for (const char *rest = path; why && *rest;) {
        char wanted[GAME_PATH_LIMIT] = "";
        size_t length = strcspn(rest, "/");
        memcpy(wanted, rest, length);
        rest += length + (rest[length] == '/');
        NearestName nearest = {.spelling.wanted = wanted};
        if (stance_path_join(full, root, found) && stance_path_resolve_inside(root, full, real)) {
            (void)stance_system_list(full, offer_name, &nearest);
        }
        if (!nearest.spelling.best || !stance_path_join(found, found, nearest.best)) {
            return refuse_missing(why, path, NULL);
        }
    }
    return refuse_missing(why, path, found);
}

/* ---- Reading -------------------------------------------------------------------------------- */

static bool read_from_disk(const Folder *folder, const char *path, size_t max_size, Buffer *bytes,
                           Text *why) {
    char root[PATH_SIZE];
    char full[PATH_SIZE];
    char real[PATH_SIZE];
    const char *failure = stance_system_resolve(folder->path, root);
    if (failure) {
        refuse(why, "the game's folder cannot be read: ");
        return refuse(why, failure);
    }
    if (!stance_path_join(full, root, path)) return refuse(why, "its path is too long");
    Stamp stamp;
    (void)stance_system_stamp(full, &stamp);
    if (stamp.kind == FILE_MISSING || !stance_system_has_exact_case(root, path)) {
        return refuse_missing_on_disk(root, path, why);
    }
    if (!stance_path_resolve_inside(root, full, real)) {
        return refuse(why, "it links to outside the game's folder");
    }
    if (stamp.kind != FILE_PLAIN) return refuse(why, "it is not a file");
    /* If the read returns more than the stamp's size, the file has grown: try again. */
    for (uint64_t known = stamp.size; make_room(bytes, known, max_size, why);) {
        size_t size = 0;
        failure = stance_system_read(real, bytes->bytes, bytes->capacity, &size);
        if (failure) return refuse(why, failure);
        if (size <= known) {
            bytes->size = size;
            return true;
        }
        known = size;
    }
    return false;
}

static bool read_from_game(const stance_config *config, const char *path, size_t max_size,
                           Buffer *bytes, Text *why) {
    NearestName nearest = {.spelling.wanted = path};
    for (size_t i = 0; i < MAX_FOLDER_NAMES; i++) {
        const char *listed = config->list_file(config->context, i);
        if (!listed) break;
        if (strcmp(stance_path_unprefixed(listed), path) != 0) {
            if (why) offer_name(&nearest, stance_path_unprefixed(listed));
            continue;
        }
        const void *content = NULL;
        size_t size = 0;
        if (!config->read_file(config->context, listed, &content, &size) || (size && !content)) {
            return refuse(why, "the game's `read_file` cannot read it");
        }
        if (!make_room(bytes, size, max_size, why)) return false;
        stance_write_bytes(bytes, content, size);
        return true;
    }
    return refuse_missing(why, path, nearest.spelling.best);
}

bool stance_folder_read(const Folder *folder, const char *path, size_t max_size, Buffer *bytes,
                        Text *why) {
    stance_host *host = folder->host;
    if (!host->config.list_file) {
        return folder->path[0] ? read_from_disk(folder, path, max_size, bytes, why)
                               : refuse(why, "no game is loaded");
    }
    Callout callout = stance_callout_begin(host, "the file reader");
    bool was_read = read_from_game(&host->config, path, max_size, bytes, why);
    stance_callout_end(host, callout);
    return was_read;
}
