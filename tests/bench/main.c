/* `bench` runs every section, and `bench SECTION` one. `bench workloads NAME` runs one workload. */
#include <stdio.h>

#include "bench.h"

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        void (*run)(void);
    } sections[] = {{"player", bench_player},      {"costs", bench_costs},
                    {"evenness", bench_evenness},  {"reloading", bench_reloading},
                    {"saving", bench_saving},      {"timeline", bench_timeline},
                    {"debug", bench_debug_library}};
    const char *only = count > 1 ? arguments[1] : NULL;
    (void)setvbuf(stdout, NULL, _IOLBF, 0);

    bool has_run = !only || strcmp(only, "workloads") == 0;
    if (has_run) bench_workloads(count > 2 ? arguments[2] : NULL);
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        if (only && strcmp(only, sections[i].name) != 0) continue;
        if (has_run) printf("\n");
        sections[i].run();
        has_run = true;
    }
    require(has_run, "the sections are workloads, player, costs, evenness, reloading, saving, "
                     "timeline and debug");
    return 0;
}
