#include "windows/posix.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#include "windows/win32.h"

static const int64_t SECOND = 1000000000;

int posix_skip_test(void) {
    skip();
    return 0;
}

int posix_stat(const char *path, struct posix_stat *status) {
    Stamp stamp;
    if (stance_system_stamp(path, &stamp)) return -1;
    struct timespec time = {stamp.modified / SECOND, (long)(stamp.modified % SECOND)};
    *status = (struct posix_stat){.st_size = (long)stamp.size, .st_atim = time, .st_mtim = time};
    return 0;
}

int posix_set_times(const char *path, const struct timespec times[2]) {
    uint64_t steps = (uint64_t)(times[1].tv_sec * SECOND + times[1].tv_nsec) / 100 + STEPS_TO_1970;
    HANDLE file = open_shared(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, 0);
    bool is_set = SetFileTime(file, NULL, NULL, &(FILETIME){(DWORD)steps, (DWORD)(steps >> 32)});
    CloseHandle(file);
    return is_set ? 0 : -1;
}

int posix_rename(const char *from, const char *to) {
    return rename_over(from, to) ? -1 : 0;
}

int posix_remove(const char *path) {
    return unlink(path) == 0 ? 0 : rmdir(path);
}

/* Windows' own makes its file at the top of the drive. "D" removes it when it is closed. */
FILE *posix_tmpfile(void) {
    char *path = _tempnam(NULL, "stance");
    FILE *file = path ? fopen(path, "w+bD") : NULL;
    free(path);
    return file;
}

char *mkdtemp(char *pattern) {
    enum { LETTERS = 6, TRIES = 1000 };
    char *end = pattern + strlen(pattern) - LETTERS;
    for (unsigned tries = 0; tries < TRIES; tries++) {
        unsigned number = GetTickCount() + GetCurrentProcessId() * TRIES + tries;
        (void)snprintf(end, LETTERS + 1, "%06x", number & 0xffffff);
        if (mkdir(pattern, 0700) == 0) return pattern;
    }
    return NULL;
}

char *posix_strndup(const char *text, size_t length) {
    char *copy = calloc(length + 1, 1);
    return copy ? strncpy(copy, text, length) : NULL;
}
