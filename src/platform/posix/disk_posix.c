#include "disk_backend.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const char *disk_read(const char *path, Buffer *bytes) {
    bytes->size = 0;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return strerror(errno);
    const char *problem = NULL;
    for (ssize_t got = 1; got != 0 && !problem;) {
        got = read(file, buffer_extend(bytes, READ_SIZE), READ_SIZE);
        bytes->size -= READ_SIZE - (size_t)(got > 0 ? got : 0);
        if (got < 0 && errno != EINTR) problem = strerror(errno);
        if (bytes->size > LARGEST_FILE) problem = TOO_LARGE;
    }
    close(file);
    return problem;
}

/* Returns an errno. */
static int write_and_close(int file, const char *bytes, size_t size) {
    int error = 0;
    while (size > 0 && !error) {
        ssize_t written = write(file, bytes, size);
        if (written < 0) {
            error = errno == EINTR ? 0 : errno;
            continue;
        }
        bytes += written;
        size -= (size_t)written;
    }
    /* Pipes and some file systems have no fsync. */
    if (!error && fsync(file) != 0 && errno != EINVAL && errno != ENOTSUP) error = errno;
    if (close(file) != 0 && !error) error = errno;
    return error;
}

/* Makes a rename last through a loss of power. If it cannot, the old file is still whole. */
static void sync_folder_of(const char *path) {
    Buffer name = {0};
    int folder = open(disk_folder_of(path, &name), O_RDONLY | O_CLOEXEC);
    stance_buffer_free(&name);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

/* `old` is NULL for a new file. Returns an errno. */
static int replace(const char *path, const struct stat *old, const void *bytes, size_t size) {
    Buffer draft = {0};
    const char *draft_path = disk_draft_for(path, &draft);
    unlink(draft_path); /* left by a killed process that had this number */
    int file = open(draft_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0 && old) fchmod(file, old->st_mode & 0777);
    if (file >= 0) flock(file, LOCK_EX | LOCK_NB); /* for disk_draft_is_in_use */
    int error = file < 0 ? errno : write_and_close(file, bytes, size);
    if (!error && rename(draft_path, path) != 0) error = errno;
    if (error) {
        unlink(draft_path);
    } else {
        sync_folder_of(path);
    }
    stance_buffer_free(&draft);
    return error;
}

const char *disk_write(const char *path, const void *bytes, size_t size) {
    struct stat old;
    char target[PATH_MAX];
    int error;
    if (stat(path, &old) != 0) {
        error = replace(path, NULL, bytes, size);
    } else if (S_ISREG(old.st_mode)) {
        error = replace(realpath(path, target) ? target : path, &old, bytes, size);
    } else {
        /* A pipe or a device is written to, never replaced. */
        int file = open(path, O_WRONLY | O_CLOEXEC);
        error = file < 0 ? errno : write_and_close(file, bytes, size);
    }
    return error ? strerror(error) : NULL;
}

const char *disk_create(const char *path, const void *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) return strerror(errno);
    int error = write_and_close(file, bytes, size);
    if (error) unlink(path);
    return error ? strerror(error) : NULL;
}

const char *disk_check_writable(const char *path) {
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return S_ISDIR(old.st_mode) ? strerror(EISDIR) : NULL;
    Buffer folder = {0};
    const char *problem = access(disk_folder_of(path, &folder), W_OK) != 0 ? strerror(errno) : NULL;
    stance_buffer_free(&folder);
    return problem;
}

const char *disk_make_folders_for(const char *path) {
    Buffer folder = {0};
    const char *problem = NULL;
    for (const char *end = strchr(path + 1, '/'); end && !problem; end = strchr(end + 1, '/')) {
        folder.size = 0;
        buffer_add(&folder, path, (size_t)(end - path));
        if (mkdir(buffer_text(&folder), 0777) != 0 && errno != EEXIST) problem = strerror(errno);
    }
    stance_buffer_free(&folder);
    return problem;
}

bool disk_may_exist(const char *path) {
    struct stat found;
    return lstat(path, &found) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

bool disk_has(const char *path) {
    struct stat found;
    return lstat(path, &found) == 0;
}

const char *disk_remove(const char *path) {
    return remove(path) == 0 ? NULL : strerror(errno);
}

/* Opening one of these anew would write over what has been printed to a file. */
FILE *disk_open_stream(const char *path) {
    if (strcmp(path, "/dev/stdout") == 0 || disk_is_same_file(path, "/dev/stdout"))
        return fdopen(dup(STDOUT_FILENO), "w");
    if (strcmp(path, "/dev/stderr") == 0 || disk_is_same_file(path, "/dev/stderr"))
        return fdopen(dup(STDERR_FILENO), "w");
    return fopen(path, "w");
}

static bool is_locked_by_another(int file) {
    return flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

/* A run in another container has a number that means nothing here, but its lock shows. */
bool disk_draft_is_in_use(const char *path, uint32_t writer) {
    if (kill((pid_t)writer, 0) == 0 || errno == EPERM) return true;
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0) return true;
    bool in_use = is_locked_by_another(file);
    close(file);
    return in_use;
}

bool disk_try_lock(const char *folder, DiskLock *lock) {
    int handle = open(folder, O_RDONLY | O_CLOEXEC);
    if (handle < 0) return true;
    if (is_locked_by_another(handle)) {
        close(handle);
        return false;
    }
    *lock = (DiskLock){.is_held = true, .handle = handle};
    return true;
}

void disk_unlock(DiskLock *lock) {
    if (lock->is_held) close((int)lock->handle);
    *lock = (DiskLock){0};
}

#endif
