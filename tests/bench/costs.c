/* What an entity costs to keep, to make and to end, and how even frames are. */
#include <lauxlib.h>
#include <lualib.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"
#include "stance_lua.h"

extern char **environ;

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

typedef enum Cost { BYTES, IDLE, SPAWN, DESPAWN, CANCEL, PAUSE, EXIT, UNSHOWN } Cost;

enum { SIZES = 3 };

static void measure_keeping(int count, double *costs) {
    BenchFixture fixture;
    fixture_open(&fixture, BENCH_GAME, true);
    size_t empty = bytes_kept(&fixture);
    stance_field speed = {"speed", stance_integer(1)};
    for (int i = 0; i < count; i++) {
        require(stance_spawn(fixture.host, "toggler", NULL, &speed, 1), "a spawn failed");
    }
    costs[BYTES] = (double)(bytes_kept(&fixture) - empty) / count;
    costs[BYTES] -= (double)bytes_of_self(&fixture);

    enum { FRAMES = 20000 };
    for (int run = 0; run < RUNS; run++) {
        double started = cpu_seconds();
        fixture_play(&fixture, FRAMES);
        keep_least(&costs[IDLE], (cpu_seconds() - started) / FRAMES * 1e9);
    }
    fixture_close(&fixture);
}

static void measure_turnover(int count, double *costs) {
    static const struct {
        const char *event;
        Cost cost;
    } orders[] = {{"fill", SPAWN},   {"empty", DESPAWN}, {"promise", UNSHOWN}, {"withdraw", CANCEL},
                  {"fill", UNSHOWN}, {"pause", PAUSE},   {"pause", UNSHOWN},   {"leave", EXIT}};
    BenchFixture fixture;
    fixture_open(&fixture, BENCH_GAME, true);
    stance_entity extras = fixture_spawn(&fixture, "extras");
    for (int run = 0; run < (count > USUAL_COUNT ? RUNS / 3 : RUNS); run++) {
        for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
            double seconds = fixture_time_event(&fixture, extras, orders[i].event, count);
            keep_least(&costs[orders[i].cost], seconds / count * 1e9);
        }
    }
    fixture_close(&fixture);
}

static size_t steady_allocations(const char *workload) {
    BenchFixture fixture;
    fixture_open(&fixture, BENCH_GAME, true);
    fixture_order_over(&fixture, workload, USUAL_COUNT / 10, 1);
    fixture_play(&fixture, SPAWNING_FRAMES + 2);
    size_t before = fixture.allocations;
    fixture_play(&fixture, 200);
    size_t made = fixture.allocations - before;
    fixture_close(&fixture);
    return made;
}

/* A child's peak starts at its parent's, so this comes before anything that takes memory. */
static double player_peak_bytes(int count) {
    char input[] = TEMPORARY_PATH;
    write_order_over(input, "blinker", count, 64);
    char *player = getenv("STANCE");
    require(player, "set STANCE to the player's path, as `make bench` does");
    char *arguments[] = {player, "run",     BENCH_GAME, "--headless", "--frames",
                         "64",   "--input", input,      NULL};
    pid_t child = 0;
    int status = 0;
    struct rusage usage = {0};
    require(posix_spawn(&child, player, NULL, NULL, arguments, environ) == 0 &&
                wait4(child, &status, 0, &usage) == child && status == 0,
            "the player failed");
    unlink(input);
    return (double)usage.ru_maxrss * 1024;
}

/* What the system counts for one more entity that is written by hand. */
static double plain_resident_bytes(int count) {
    enum { ADD = 2 };
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    require(luaL_dofile(lua, "tests/bench/plain/cycler.lua") == LUA_OK, "the twin did not load");
    struct rusage usage[2];
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < count; i++) {
            lua_pushvalue(lua, ADD);
            lua_pushinteger(lua, 1);
            lua_call(lua, 1, 0);
        }
        getrusage(RUSAGE_SELF, &usage[half]);
    }
    lua_close(lua);
    return (double)(usage[1].ru_maxrss - usage[0].ru_maxrss) * 1024 / count;
}

void bench_costs(void) {
    static const char *const titles[] = {
        [BYTES] = "Bytes allocated, apart from `self`, in a chart of five states",
        [IDLE] = "A whole update in which none has anything to do, ns",
        [SPAWN] = "`spawn`, with two fields and an `enter`, ns",
        [DESPAWN] = "`despawn`, with its `ended` event, ns",
        [CANCEL] = "`cancel`, among that many delayed events, ns",
        [PAUSE] = "Pausing a scene, for each member, ns",
        [EXIT] = "Exiting a scene, for each member, ns"};
    double resident = player_peak_bytes(20 * USUAL_COUNT) - player_peak_bytes(10 * USUAL_COUNT);
    resident = resident / (10 * USUAL_COUNT) - plain_resident_bytes(10 * USUAL_COUNT);
    double costs[SIZES][UNSHOWN + 1] = {0};
    for (int size = 0, count = USUAL_COUNT / 10; size < SIZES; size++, count *= 10) {
        measure_keeping(count, costs[size]);
        measure_turnover(count, costs[size]);
    }
    print_heading("| Among so many entities | 1,000 | 10,000 | 100,000 |");
    for (Cost cost = BYTES; cost < UNSHOWN; cost++) {
        printf("| %s | %.0f | %.0f | %.0f |\n", titles[cost], costs[0][cost], costs[1][cost],
               costs[2][cost]);
    }
    printf(
        "| Bytes beyond a hand-written table, as the system counts them (goal: 400) | | | %.0f |\n",
        resident);
    printf("| Allocations in 200 updates of `execute`, timers, `when` and events | %zu | | |\n",
           steady_allocations("mover") + steady_allocations("cycler") +
               steady_allocations("sleeper") + steady_allocations("poked"));
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Three stretches in a row, so that they hold whole cycles of the collector. */
enum { STRETCH = 600, STRETCHES = 3, BALLAST = 50 };

/* Returns the memory in use at the start, in MB. */
static int time_each_frame(double *least) {
    BenchFixture fixture;
    fixture_open(&fixture, BENCH_GAME, true);
    fixture_order_over(&fixture, "mover", USUAL_COUNT, 1);
    fixture_play(&fixture, 1);
    stance_entity extras = fixture_spawn(&fixture, "extras");
    fixture_time_event(&fixture, extras, "add_ballast", BALLAST);
    fixture_time_event(&fixture, extras, "chatter", 0);
    int megabytes = (int)(fixture.bytes / 1000000);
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
    double median = 0, ratio = 0;
    for (size_t i = 0; i < STRETCHES; i++) {
        double *stretch = times + i * STRETCH;
        qsort(stretch, STRETCH, sizeof *stretch, compare_times);
        if (stretch[STRETCH - 1] / stretch[STRETCH / 2] < ratio) continue;
        median = stretch[STRETCH / 2];
        ratio = stretch[STRETCH - 1] / median;
    }
    print_heading("| Memory in use | The median update | The worst of 600, over that |");
    printf("| %d MB | %.2f ms | %.1f |\n", megabytes, median * 1e3, ratio);
}
