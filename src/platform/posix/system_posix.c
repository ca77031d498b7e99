/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "system.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "path_parts.h"

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#include <xlocale.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

#ifdef __linux__
#include <sys/inotify.h>
#include <sys/vfs.h>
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
#ifdef __EMSCRIPTEN__
    return stance_system_clock();
#else
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
#endif
}

uint32_t stance_system_process_id(void) {
    return (uint32_t)getpid();
}

const char *stance_system_program_path(char path[PATH_SIZE]) {
#ifdef __APPLE__
    char name[PATH_SIZE];
    if (_NSGetExecutablePath(name, &(uint32_t){sizeof name}) != 0) return reason(ENAMETOOLONG);
    return stance_system_resolve(name, path);
#else
    return stance_system_resolve("/proc/self/exe", path);
#endif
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

const char *stance_system_write(const char *path, const void *bytes, size_t size) {
    char draft[PATH_SIZE];
    if (snprintf(draft, sizeof draft, "%s.part", path) >= PATH_SIZE) return reason(ENAMETOOLONG);
    for (char *end = strchr(draft + 1, '/'); end; end = strchr(end + 1, '/')) {
        *end = '\0';
        mkdir(draft, 0777);
        *end = '/';
    }
    int file =
        open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0) return reason(errno);
    bool is_whole = write(file, bytes, size) == (ssize_t)size;
    if (close(file) == 0 && is_whole && rename(draft, path) == 0) return NULL;
    unlink(draft);
    return reason(EIO);
}

/* ---- Letter case ---------------------------------------------------------------------------- */

typedef struct NameSearch {
    const char *name;
    bool found;
} NameSearch;

static bool compare_name(void *context, const char *name) {
    NameSearch *search = context;
    search->found = strcmp(name, search->name) == 0;
    return !search->found;
}

static void swap_case(char *name) {
    for (; *name; name++) {
        if ((*name | 0x20) >= 'a' && (*name | 0x20) <= 'z') *name ^= 0x20;
    }
}

/* `name` is the last part of `path`. Listing a folder is slow, so it is done only if the name is
 * found in the opposite case too. */
static bool is_listed_as(char *path, char *name) {
    struct stat status;
    if (lstat(path, &status) != 0) return true;
    swap_case(name);
    bool ignores_case = lstat(path, &status) == 0;
    swap_case(name);
    if (!ignores_case) return true;
    NameSearch search = {.name = name};
    name[-1] = '\0';
    bool unlisted = stance_system_list(*path ? path : "/", compare_name, &search) != NULL;
    name[-1] = '/';
    return unlisted || search.found;
}

bool stance_system_has_exact_case(const char *folder, const char *path) {
    return each_part_passes(folder, path, is_listed_as);
}

/* ---- Change notification -------------------------------------------------------------------- */

#ifdef __linux__

/* Others, such as network drives and a virtual machine's shares, change with no word to inotify. */
static bool is_on_local_disk(const char *folder) {
    static const uint32_t local[] = {0xef53 /* ext */,      0x9123683e /* btrfs */,
                                     0x58465342 /* xfs */,  0x01021994 /* tmpfs */,
                                     0xf2f52010 /* f2fs */, 0x794c7630 /* overlay */,
                                     0x2fc12fc1 /* zfs */,  0xca451a4e /* bcachefs */};
    struct statfs status;
    if (statfs(folder, &status) != 0) return false;
    for (size_t i = 0; i < sizeof local / sizeof *local; i++) {
        if ((uint32_t)status.f_type == local[i]) return true;
    }
    return false;
}

bool stance_system_notify_of(ChangeNotifier *notifier, const char *folder) {
    const uint32_t changes = IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_MOVE | IN_CREATE |
                             IN_DELETE | IN_DELETE_SELF | IN_MOVE_SELF;
    if (!is_on_local_disk(folder)) return false;
    if (!notifier->is_open) {
        notifier->handle = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
        notifier->is_open = notifier->handle >= 0;
    }
    return notifier->is_open && inotify_add_watch(notifier->handle, folder, changes) >= 0;
}

#else

bool stance_system_notify_of(ChangeNotifier *notifier, const char *folder) {
    (void)notifier, (void)folder;
    return false;
}

#endif

bool stance_system_was_notified(ChangeNotifier *notifier) {
    enum { MAX_READS = 64 }; /* so that a busy writer cannot keep us here */
    char events[PATH_SIZE];
    int reads = 0;
    while (notifier->is_open && reads < MAX_READS &&
           read(notifier->handle, events, sizeof events) > 0)
        reads++;
    return reads > 0;
}

void stance_system_close_notifier(ChangeNotifier *notifier) {
    if (notifier->is_open) close(notifier->handle);
    *notifier = (ChangeNotifier){0};
}

#endif
