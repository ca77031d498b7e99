/* What an entity costs to keep, to make and to end, and how even frames are. */
#include <lua.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "stance_lua.h"

static size_t bytes_kept(const BenchFixture *fixture) {
    lua_gc(stance_lua(fixture->host), LUA_GCCOLLECT);
    return fixture->bytes;
}

/* A `self` like a toggler's, with its two fields. */
static size_t bytes_of_self(const BenchFixture *fixture) {
    lua_State *lua = stance_lua(fixture->host);
    size_t before = fixture->bytes;
    lua_createtable(lua, 0, 2);
    lua_pop(lua, 1);
    return fixture->bytes - before;
}

static void bench_capture(int count) {
    BenchFixture fixture;
    fixture_open(&fixture, BENCH_GAME, false);
    size_t empty = bytes_kept(&fixture);
    stance_field speed = {"speed", stance_integer(1)};
    for (int i = 0; i < count; i++) {
        require(stance_spawn(fixture.host, "toggler", NULL, &speed, 1), "a spawn failed");
    }
    size_t each = (bytes_kept(&fixture) - empty) / (size_t)count;
    each -= bytes_of_self(&fixture);

    enum { FRAMES = 20000 };
    double idle = 0;
    for (int run = 0; run < RUNS; run++) {
        double started = cpu_seconds();
        fixture_play(&fixture, FRAMES);
        keep_least(&idle, (cpu_seconds() - started) / FRAMES);
    }
    printf("%8d %10zu %10.0f", count, each, idle * 1e9);
    fixture_close(&fixture);
}

static void bench_turnover(int count) {
    static const char *const commands[] = {"fill", "empty", "promise", "withdraw",
                                           "fill", "pause", "pause",   "leave"};
    enum { SPAWN, DESPAWN, SEND, CANCEL, REFILL, PAUSE, RESUME, EXIT, ORDER_COUNT };
    double least[ORDER_COUNT] = {0};
    BenchFixture fixture;
    fixture_open(&fixture, BENCH_GAME, false);
    stance_entity extras = fixture_spawn(&fixture, "extras");
    for (int run = 0; run < RUNS; run++) {
        for (int i = 0; i < ORDER_COUNT; i++) {
            keep_least(&least[i],
                       fixture_time_event(&fixture, extras, commands[i], count) / count * 1e9);
        }
    }
    printf(" %8.0f %8.0f %8.0f %8.0f %8.0f\n", least[SPAWN], least[DESPAWN], least[CANCEL],
           least[PAUSE], least[EXIT]);
    fixture_close(&fixture);
}

static size_t steady_allocations(const char *workload) {
    BenchFixture fixture;
    fixture_open(&fixture, BENCH_GAME, false);
    fixture_order(&fixture, workload, USUAL_COUNT);
    fixture_play(&fixture, SPAWNING_FRAMES + 2);
    size_t before = fixture.allocations;
    fixture_play(&fixture, 100);
    size_t made = fixture.allocations - before;
    fixture_close(&fixture);
    return made;
}

void bench_costs(void) {
    printf("Bytes an entity apart from `self`, ns an idle update, and ns each to...\n"
           "%8s %10s %10s %8s %8s %8s %8s %8s\n",
           "entities", "bytes", "idle", "spawn", "despawn", "cancel", "pause", "exit");
    for (int count = USUAL_COUNT / 10; count <= USUAL_COUNT * 10; count *= 10) {
        bench_capture(count);
        bench_turnover(count);
    }
    printf("Allocations in 100 steady updates: execute %zu, timers %zu, lua-send %zu\n",
           steady_allocations("mover"), steady_allocations("cycler"), steady_allocations("poked"));
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Three stretches in a row, so that they hold whole cycles of the collector. */
enum { STRETCH = 600, STRETCHES = 3, BALLAST = 50 };

/* Returns the size of the Lua heap at the start, in MB. */
static int time_each_frame(double *least) {
    BenchFixture fixture;
    fixture_open(&fixture, BENCH_GAME, false);
    fixture_order(&fixture, "mover", USUAL_COUNT);
    fixture_play(&fixture, SPAWNING_FRAMES);
    stance_entity extras = fixture_spawn(&fixture, "extras");
    fixture_time_event(&fixture, extras, "add_ballast", BALLAST);
    fixture_time_event(&fixture, extras, "chatter", 0);
    int megabytes = lua_gc(stance_lua(fixture.host), LUA_GCCOUNT) / 1000;
    for (int frame = 0; frame < STRETCH * STRETCHES; frame++) {
        double started = cpu_seconds();
        fixture_play(&fixture, 1);
        keep_least(&least[frame], cpu_seconds() - started);
    }
    fixture_close(&fixture);
    return megabytes;
}

/* Each run does the same work in the same frame, so a frame's best time is free of noise. */
void bench_evenness(void) {
    double times[STRETCH * STRETCHES] = {0};
    int megabytes = 0;
    for (int run = 0; run < RUNS / 3; run++) megabytes = time_each_frame(times);
    printf("The worst of %d updates over the median, with a Lua heap of %d MB:", STRETCH,
           megabytes);
    for (size_t i = 0; i < STRETCHES; i++) {
        double *stretch = times + i * STRETCH;
        qsort(stretch, STRETCH, sizeof *stretch, compare_times);
        printf(" %.1f", stretch[STRETCH - 1] / stretch[STRETCH / 2]);
    }
    printf("\n");
}
