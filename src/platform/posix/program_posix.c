/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "program.h"

#ifndef _WIN32

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define DATA_IN_HOME "/Library/Application Support"
#else
#define DATA_IN_HOME "/.local/share"
#endif

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows changes them */
void program_start(int *count, char ***words) {
    (void)count, (void)words;
    signal(SIGXFSZ, SIG_IGN);
}

int program_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

void program_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

bool program_has_terminal(void) {
    return isatty(STDERR_FILENO);
}

bool program_add_variable(Buffer *text, const char *name) {
    const char *value = getenv(name);
    if (!value || !*value) return false;
    buffer_print(text, "%s", value);
    return true;
}

bool program_add_data_folder(Buffer *path) {
    const char *chosen = getenv("XDG_DATA_HOME");
    if (chosen && *chosen == '/') return program_add_variable(path, "XDG_DATA_HOME");
    if (!program_add_variable(path, "HOME")) return false;
    buffer_print(path, DATA_IN_HOME);
    return true;
}

#endif
