/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <xlocale.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

_Static_assert(PATH_MAX <= PATH_SIZE, "realpath writes up to PATH_MAX bytes");

/* strerror follows the locale, and may share its buffer between threads. */
static const char *reason(int error) {
    switch (error) {
    case ENOENT: return "it does not exist";
    case ENOTDIR: return "part of its path is not a folder";
    case EACCES:
    case EPERM: return "permission is denied";
    case ELOOP: return "its symbolic links form a cycle";
    case ENAMETOOLONG: return "its path is too long";
    case EMFILE:
    case ENFILE: return "too many files are open";
    case ENOMEM: return "the system is out of memory";
    default: return "the system reports an input or output error";
    }
}

static double seconds_on(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double stance_system_clock(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double stance_system_work_clock(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

Locale *stance_system_plain_locale(void) {
    return (Locale *)newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

Locale *stance_system_use_locale(Locale *locale) {
    return (Locale *)uselocale((locale_t)locale);
}

void stance_system_free_locale(Locale *locale) {
    if (locale) freelocale((locale_t)locale);
}

/* Wraps for absurd dates, which is harmless: stamps are only compared. */
static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

static FileKind kind_of(mode_t mode) {
    if (S_ISREG(mode)) return FILE_PLAIN;
    return S_ISDIR(mode) ? FILE_FOLDER : FILE_SPECIAL;
}

const char *stance_system_stamp(const char *path, Stamp *stamp) {
    struct stat status;
    *stamp = (Stamp){.kind = FILE_MISSING};
    if (lstat(path, &status) != 0) return reason(errno);
    stamp->is_link = S_ISLNK(status.st_mode);
    if (stamp->is_link && stat(path, &status) != 0) return reason(errno);
    stamp->kind = kind_of(status.st_mode);
    stamp->device = (uint64_t)status.st_dev;
    stamp->inode = (uint64_t)status.st_ino;
    stamp->size = (uint64_t)status.st_size;
    stamp->modified = nanoseconds(status.st_mtim);
    stamp->changed = nanoseconds(status.st_ctim);
    return NULL;
}

double stance_system_age(const Stamp *stamp) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return ((double)nanoseconds(now) - (double)stamp->changed) * 1e-9;
}

const char *stance_system_resolve(const char *path, char resolved[PATH_SIZE]) {
    return realpath(path, resolved) ? NULL : reason(errno);
}

const char *stance_system_list(const char *path, bool (*visit)(void *context, const char *name),
                               void *context) {
    DIR *folder = opendir(path);
    if (!folder) return reason(errno);
    const struct dirent *entry = NULL;
    do {
        errno = 0;
        entry = readdir(folder); /* NOLINT(concurrency-mt-unsafe): the stream is not shared */
    } while (entry && visit(context, entry->d_name));
    int error = entry ? 0 : errno;
    closedir(folder);
    return error ? reason(error) : NULL;
}

static const char *read_open_file(int file, char *bytes, size_t capacity, size_t *size) {
    struct stat status;
    if (fstat(file, &status) != 0) return reason(errno);
    if (!S_ISREG(status.st_mode)) return "it is not a plain file";
    while (*size < capacity) {
        ssize_t count = read(file, bytes + *size, capacity - *size);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return reason(errno);
        if (count > 0) *size += (size_t)count;
    }
    return NULL;
}

const char *stance_system_read(const char *path, char *bytes, size_t capacity, size_t *size) {
    *size = 0;
    int file = -1;
    do {
        file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    } while (file < 0 && errno == EINTR);
    if (file < 0) return reason(errno);
    const char *failure = read_open_file(file, bytes, capacity, size);
    close(file);
    return failure;
}
