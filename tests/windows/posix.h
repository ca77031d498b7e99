/* The POSIX calls of the C suites, for Windows. The build puts this before every file of a suite.
 * A call that asks for what Windows lacks, or what Wine cannot make, skips its test. */
#ifndef STANCE_TESTS_POSIX_H
#define STANCE_TESTS_POSIX_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int posix_skip_test(void);

#define symlink(target, path) ((void)(target), (void)(path), posix_skip_test())
#define mkfifo(path, mode) ((void)(path), posix_skip_test())
#define chmod(path, mode) ((void)(path), posix_skip_test())
#define system(command) ((void)(command), posix_skip_test())

struct posix_stat {
    long st_size;
    struct timespec st_atim, st_mtim;
    int no_mode[1];
};

#define st_mode no_mode[posix_skip_test()]

int posix_stat(const char *path, struct posix_stat *status);
int posix_set_times(const char *path, const struct timespec times[2]);
int posix_rename(const char *from, const char *to);
int posix_remove(const char *path);
FILE *posix_tmpfile(void);
char *mkdtemp(char *pattern);
char *posix_strndup(const char *text, size_t length);

#undef stat
#define stat posix_stat
#define utimensat(folder, path, times, flags) posix_set_times(path, times)
#define rename posix_rename
#define remove posix_remove
#define tmpfile posix_tmpfile
#define strndup posix_strndup
#define mkdir(path, mode) mkdir(path)
#define setenv(name, value, replace) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")

#endif
