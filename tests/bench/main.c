/* `bench` runs every section, and `bench SECTION` one. `bench workloads NAME` runs one workload.
 * Each prints a table of docs/performance.md. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

static void bench_all_workloads(void) {
    bench_workloads(NULL);
}

static const struct {
    const char *name;
    void (*run)(void);
} sections[] = {
    {"workloads", bench_all_workloads}, {"costs", bench_costs},
    {"evenness", bench_evenness},       {"reloading", bench_reloading},
    {"timeline", bench_timeline},       {"debug", bench_debug_library},
    {"sprites", bench_sprites},         {"members", bench_members},
    {"exploring", bench_exploring},
};

enum { SECTION_COUNT = sizeof sections / sizeof *sections };

/* In a process of its own, so that none inherits another's heap. */
static void run_apart(void (*run)(void)) {
    pid_t child = fork();
    if (child == 0) {
        run();
        _exit(0);
    }
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0, "a section failed");
}

int main(int count, char **arguments) {
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    if (count > 2 && strcmp(arguments[1], "workloads") == 0) {
        bench_workloads(arguments[2]);
        return 0;
    }
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        if (count == 1) {
            if (i > 0) printf("\n");
            run_apart(sections[i].run);
        } else if (strcmp(arguments[1], sections[i].name) == 0) {
            sections[i].run();
            return 0;
        }
    }
    if (count == 1) return 0;
    (void)fprintf(stderr, "bench: the sections are:");
    for (size_t i = 0; i < SECTION_COUNT; i++) (void)fprintf(stderr, " %s", sections[i].name);
    (void)fprintf(stderr, "\n");
    return 1;
}
