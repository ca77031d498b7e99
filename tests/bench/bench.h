/* What the parts of the benchmark share. It runs from the project's root. See
 * docs/performance.md. */
#ifndef STANCE_TESTS_BENCH_H
#define STANCE_TESTS_BENCH_H

#include "stance.h"

#define BENCH_GAME "tests/bench/game"
#define TEMPORARY_PATH "/tmp/stance-bench-XXXXXX"
/* Exact both in ticks and as a float, so that hand-written countdowns give the same results. */
#define FRAME (1.0 / 64)

enum { SPAWNING_FRAMES = 768, RUNS = 9, USUAL_COUNT = 10000 };

/* A host on the benchmark's game, and its use of the allocator. It may not move. */
typedef struct BenchFixture {
    stance_host *host;
    size_t bytes, allocations;
} BenchFixture;

double cpu_seconds(void);

/* Ends the program, with these words, unless `holds`. */
void require(bool holds, const char *what);

void fixture_open(BenchFixture *fixture, const char *folder, bool has_watchdog);
void fixture_close(BenchFixture *fixture);
void fixture_check(const BenchFixture *fixture, stance_status status);
stance_entity fixture_spawn(const BenchFixture *fixture, const char *machine);
void fixture_play(const BenchFixture *fixture, int frames);

/* Has `main` start to spawn a workload's entities, which takes SPAWNING_FRAMES or `frames`. */
void fixture_order(const BenchFixture *fixture, const char *workload, int count);
void fixture_order_over(const BenchFixture *fixture, const char *workload, int count, int frames);

/* The same orders as an input file for the player. `path` starts as TEMPORARY_PATH. */
void write_order(char *path, const char *workload, int count);
void write_order_over(char *path, const char *workload, int count, int frames);

/* Starts a Markdown table, given its first line. */
void print_heading(const char *line);

/* Dispatches an event with a number, and returns the seconds that took. */
double fixture_time_event(const BenchFixture *fixture, stance_entity to, const char *event,
                          int number);

static inline void keep_least(double *least, double seconds) {
    if (*least == 0 || seconds < *least) *least = seconds;
}

/* The sections. `only` names one workload, or is NULL. */
void bench_workloads(const char *only);
void bench_costs(void);
void bench_evenness(void);
void bench_reloading(void);
void bench_timeline(void);
void bench_sprites(void);
void bench_members(void);
void bench_exploring(void);
void bench_debug_library(void);

#endif
