#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "bench.h"

double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void require(bool holds, const char *what) {
    if (holds) return;
    (void)fprintf(stderr, "bench: %s\n", what);
    exit(EXIT_FAILURE);
}

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    BenchFixture *fixture = context;
    fixture->bytes += new_size - old_size;
    fixture->allocations += new_size > old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

void fixture_open(BenchFixture *fixture, const char *folder, bool has_watchdog) {
    stance_config config = STANCE_CONFIG_INIT;
    config.context = fixture;
    config.allocate = allocate;
    config.no_watchdog = !has_watchdog;
    *fixture = (BenchFixture){0};
    fixture->host = stance_create(&config);
    require(fixture->host, "no host could be made");
    fixture_check(fixture, stance_load(fixture->host, folder));
}

void fixture_close(BenchFixture *fixture) {
    stance_destroy(fixture->host);
}

void fixture_check(const BenchFixture *fixture, stance_status status) {
    if (status != STANCE_OK) require(false, stance_error(fixture->host));
}

stance_entity fixture_spawn(const BenchFixture *fixture, const char *machine) {
    stance_entity entity = stance_spawn(fixture->host, machine, NULL, NULL, 0);
    if (!entity) require(false, stance_error(fixture->host));
    return entity;
}

void fixture_play(const BenchFixture *fixture, int frames) {
    for (int i = 0; i < frames; i++) fixture_check(fixture, stance_update(fixture->host, FRAME));
}

void fixture_order(const BenchFixture *fixture, const char *workload, int count) {
    fixture_order_over(fixture, workload, count, SPAWNING_FRAMES);
}

void fixture_order_over(const BenchFixture *fixture, const char *workload, int count, int frames) {
    char order[64];
    (void)snprintf(order, sizeof order, "%s %d %d", workload, count, frames);
    stance_field text = {NULL, stance_string(order)};
    stance_event typed = stance_event_id(fixture->host, "key.text");
    fixture_check(fixture,
                  stance_dispatch(fixture->host, fixture_spawn(fixture, "main"), typed, &text, 1));
}

void write_order(char *path, const char *workload, int count) {
    write_order_over(path, workload, count, SPAWNING_FRAMES);
}

void write_order_over(char *path, const char *workload, int count, int frames) {
    int file = mkstemp(path);
    require(file >= 0 && dprintf(file, "0 type %s %d %d\n", workload, count, frames) > 0,
            "cannot write an input file");
    close(file);
}

double fixture_time_event(const BenchFixture *fixture, stance_entity to, const char *event,
                          int number) {
    stance_field payload = {NULL, stance_integer(number)};
    stance_event id = stance_event_id(fixture->host, event);
    double started = cpu_seconds();
    fixture_check(fixture, stance_dispatch(fixture->host, to, id, &payload, 1));
    return cpu_seconds() - started;
}

void print_heading(const char *line) {
    printf("%s\n|", line);
    for (const char *bar = line; (bar = strchr(bar + 1, '|')) != NULL;) printf(" --- |");
    printf("\n");
}
