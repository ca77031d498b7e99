#include "assets/asset_files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

enum { LARGEST_FILE_MB = 256 };

static bool refuse(AssetError *error, const char *why) {
    SET_ASSET_ERROR(error, "%s", why);
    return false;
}

bool folder_tidy_path(const char *path, char tidy[ASSET_PATH_SIZE], AssetError *error) {
    if (strlen(path) >= ASSET_PATH_SIZE) return refuse(error, "its path is too long");
    if (*path == '/') return refuse(error, "its path must start in the game's folder");
    if (strchr(path, '\\')) return refuse(error, "write / between folders, not \\");
    size_t size = 0;
    while (*path) {
        size_t length = strcspn(path, "/");
        if (length == 2 && memcmp(path, "..", 2) == 0)
            return refuse(error, "its path must start in the game's folder, and hold no '..'");
        if (length > 1 || (length == 1 && *path != '.')) {
            if (size) tidy[size++] = '/';
            memcpy(tidy + size, path, length);
            size += length;
        }
        path += length + (path[length] == '/');
    }
    tidy[size] = '\0';
    return size > 0 || refuse(error, "its path names no file");
}

AssetStamp folder_stamp(const char *folder, const char *path) {
    char full[PATH_MAX];
    struct stat status;
    SDL_snprintf(full, sizeof full, "%s/%s", folder, path);
    if (stat(full, &status) != 0) return 0;
    const Uint64 parts[] = {(Uint64)status.st_ino, (Uint64)status.st_size,
                            (Uint64)status.st_ctim.tv_sec, (Uint64)status.st_ctim.tv_nsec};
    AssetStamp stamp = 0;
    for (size_t i = 0; i < SDL_arraysize(parts); i++)
        stamp = (stamp ^ parts[i]) * 0x9e3779b97f4a7c15U;
    return stamp ? stamp : 1;
}

/* ---- The nearest spelling ------------------------------------------------------------------- */

/* How many letters must change, whatever their case. `wanted` is shorter than ASSET_PATH_SIZE. */
static size_t distance(const char *wanted, size_t length, const char *name) {
    size_t row[ASSET_PATH_SIZE];
    for (size_t i = 0; i <= length; i++) row[i] = i;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t changed = diagonal + (SDL_strncasecmp(&wanted[i - 1], name, 1) != 0);
            diagonal = row[i];
            row[i] = SDL_min(changed, SDL_min(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

/* Appends to `found`, a folder, its entry that is most like `wanted`. */
static bool append_nearest(char found[PATH_MAX], const char *wanted, size_t length) {
    DIR *folder = opendir(found);
    if (!folder) return false;
    char best[ASSET_PATH_SIZE] = "";
    size_t least = SDL_max(length / 2, 1);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        const char *name = entry->d_name;
        size_t away = distance(wanted, length, name);
        /* A tie goes by name, as the order of a folder differs between machines. */
        if (*name == '.' || away > least || (away == least && *best && strcmp(name, best) > 0))
            continue;
        least = away;
        SDL_strlcpy(best, name, sizeof best);
    }
    closedir(folder);
    SDL_strlcat(found, "/", PATH_MAX);
    return *best && SDL_strlcat(found, best, PATH_MAX) < PATH_MAX;
}

static bool lies_within(const char *root, const char *real) {
    size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return strncmp(root, real, length) == 0 && real[length] == '/';
}

static bool refuse_missing(const char *root, const char *path, AssetError *error) {
    char found[PATH_MAX];
    char real[PATH_MAX];
    SDL_strlcpy(found, root, sizeof found);
    refuse(error, "there is no such file in the game's folder");
    while (*path) {
        size_t length = strcspn(path, "/");
        if (!append_nearest(found, path, length) || !realpath(found, real) ||
            !lies_within(root, real))
            return false;
        path += length + (path[length] == '/');
    }
    SET_ASSET_ERROR(error, "there is no such file in the game's folder; did you mean '%s'?",
                    found + strlen(root) + 1);
    return false;
}

/* ---- Reading -------------------------------------------------------------------------------- */

static bool read_open_file(int file, AssetBytes *bytes, AssetError *error) {
    struct stat status;
    if (fstat(file, &status) != 0) return refuse(error, strerror(errno));
    if (!S_ISREG(status.st_mode)) return refuse(error, "it is not a file");
    if (status.st_size == 0) return refuse(error, "the file is empty");
    if (status.st_size > (off_t)LARGEST_FILE_MB << 20) {
        SET_ASSET_ERROR(error, "it is larger than %d MB", LARGEST_FILE_MB);
        return false;
    }
    size_t size = (size_t)status.st_size;
    Uint8 *data = malloc(size);
    if (!data) return refuse(error, "out of memory");
    for (size_t filled = 0; filled < size;) {
        ssize_t count = read(file, data + filled, size - filled);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) {
            refuse(error, count ? strerror(errno) : "it changed while it was read");
            free(data);
            return false;
        }
        filled += (size_t)count;
    }
    *bytes = (AssetBytes){data, size};
    return true;
}

bool folder_read_system_file(const char *path, AssetBytes *bytes, AssetError *error) {
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return refuse(error, strerror(errno));
    bool was_read = read_open_file(file, bytes, error);
    close(file);
    return was_read;
}

bool folder_read(const char *folder, const char *path, AssetBytes *bytes, AssetError *error) {
    char root[PATH_MAX];
    char full[PATH_MAX];
    char real[PATH_MAX];
    if (!realpath(folder, root)) return refuse(error, strerror(errno));
    if (SDL_snprintf(full, sizeof full, "%s/%s", root, path) >= PATH_MAX)
        return refuse(error, "its path is too long");
    if (!realpath(full, real))
        return errno == ENOENT ? refuse_missing(root, path, error) : refuse(error, strerror(errno));
    if (!lies_within(root, real)) return refuse(error, "it links to outside the game's folder");
    return folder_read_system_file(real, bytes, error);
}
