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
    Rig *rig = context;
    rig->bytes += new_size - old_size;
    rig->allocations += new_size > old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

void rig_open(Rig *rig, const char *folder, bool has_watchdog) {
    stance_config config = STANCE_CONFIG_INIT;
    config.context = rig;
    config.allocate = allocate;
    config.no_watchdog = !has_watchdog;
    *rig = (Rig){0};
    rig->host = stance_create(&config);
    require(rig->host, "no host could be made");
    rig_check(rig, stance_load(rig->host, folder));
}

void rig_close(Rig *rig) {
    stance_destroy(rig->host);
}

void rig_check(const Rig *rig, stance_status status) {
    if (status != STANCE_OK) require(false, stance_error(rig->host));
}

stance_entity rig_spawn(const Rig *rig, const char *machine) {
    stance_entity entity = stance_spawn(rig->host, machine, NULL, NULL, 0);
    if (!entity) require(false, stance_error(rig->host));
    return entity;
}

void rig_play(const Rig *rig, int frames) {
    for (int i = 0; i < frames; i++) rig_check(rig, stance_update(rig->host, FRAME));
}

void rig_order(const Rig *rig, const char *workload, int count) {
    char order[64];
    (void)snprintf(order, sizeof order, "%s %d", workload, count);
    stance_field text = {NULL, stance_string(order)};
    stance_event typed = stance_event_id(rig->host, "key.text");
    rig_check(rig, stance_dispatch(rig->host, rig_spawn(rig, "main"), typed, &text, 1));
}

void write_order(char *path, const char *workload, int count) {
    int file = mkstemp(path);
    require(file >= 0 && dprintf(file, "0 type %s %d\n", workload, count) > 0,
            "cannot write an input file");
    close(file);
}

double rig_time_event(const Rig *rig, stance_entity to, const char *event, int number) {
    stance_field payload = {NULL, stance_integer(number)};
    stance_event id = stance_event_id(rig->host, event);
    double started = cpu_seconds();
    rig_check(rig, stance_dispatch(rig->host, to, id, &payload, 1));
    return cpu_seconds() - started;
}
