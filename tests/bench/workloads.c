/* Each workload as a Stance game and as plain Lua, in turns, with equal results checked. */
#include <lauxlib.h>
#include <lualib.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

extern char **environ;

typedef enum Sender { NO_SENDER, C_SENDS, C_DISPATCHES, LUA_SENDS } Sender;

typedef struct Workload {
    const char *name;
    const char *machine; /* and its twin in tests/bench/plain */
    Sender sender;
} Workload;

static const Workload workloads[] = {
    {"execute", "mover", NO_SENDER},         {"timers", "cycler", NO_SENDER},
    {"c-dispatch", "toggler", C_DISPATCHES}, {"c-send", "toggler", C_SENDS},
    {"lua-send", "toggler", LUA_SENDS},      {"mixed", "gunner", NO_SENDER}};

/* Each Lua state hashes strings its own way, which alone moves a time by several percent. */
enum { FRESH_STARTS = 3 };
enum { WORKLOAD_COUNT = sizeof workloads / sizeof *workloads };

static const char *order_for(const Workload *workload) {
    return workload->sender == LUA_SENDS ? "poked" : workload->machine;
}

/* ---- By hand -------------------------------------------------------------------------------- */

/* What a file of tests/bench/plain leaves on the stack. */
enum { UNITS = 1, ADD, UPDATE, POKE_ALL };

static void call_plain(lua_State *lua, int function, double number) {
    lua_pushvalue(lua, function);
    if (function == ADD) {
        lua_pushinteger(lua, (lua_Integer)number);
    } else {
        lua_pushnumber(lua, number);
    }
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK) require(false, lua_tostring(lua, -1));
}

/* Staggers the entities as the game's `main` does, which spawns one frame ahead. */
static lua_State *open_plain(const Workload *workload, int count) {
    char path[64];
    (void)snprintf(path, sizeof path, "tests/bench/plain/%s.lua", workload->machine);
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    if (luaL_dofile(lua, path)) require(false, lua_tostring(lua, -1));
    for (int frame = 1, id = 1; frame <= SPAWNING_FRAMES; frame++) {
        for (; id <= count * frame / SPAWNING_FRAMES; id++) call_plain(lua, ADD, id % 7 + 1);
        call_plain(lua, UPDATE, FRAME);
    }
    return lua;
}

static double time_plain(lua_State *lua, const Workload *workload, int frames) {
    double started = cpu_seconds();
    for (int i = 0; i < frames; i++) call_plain(lua, workload->sender ? POKE_ALL : UPDATE, FRAME);
    return (cpu_seconds() - started) / frames;
}

static double plain_score(lua_State *lua, int index) {
    lua_rawgeti(lua, UNITS, index + 1);
    lua_getfield(lua, -1, "score");
    double score = lua_tonumber(lua, -1);
    lua_pop(lua, 2);
    return score;
}

static double best_plain(const Workload *workload) {
    double least = 0;
    for (int start = 0; start < FRESH_STARTS; start++) {
        lua_State *lua = open_plain(workload, USUAL_COUNT);
        for (int run = 0; run < RUNS; run++) keep_least(&least, time_plain(lua, workload, 32));
        lua_close(lua);
    }
    return least;
}

double plain_pass_seconds(void) {
    return best_plain(&workloads[0]);
}

/* ---- In the library ------------------------------------------------------------------------- */

typedef struct Crowd {
    BenchFixture fixture;
    stance_entity *entities;
    int count;
} Crowd;

static double time_stance(const Crowd *crowd, Sender sender, int frames) {
    stance_host *host = crowd->fixture.host;
    stance_event toggle = stance_event_id(host, "toggle");
    double started = cpu_seconds();
    for (int frame = 0; frame < frames; frame++) {
        for (int i = 0; sender == C_SENDS && i < crowd->count; i++) {
            stance_send(host, crowd->entities[i], toggle, NULL, 0);
        }
        for (int i = 0; sender == C_DISPATCHES && i < crowd->count; i++) {
            stance_dispatch(host, crowd->entities[i], toggle, NULL, 0);
        }
        fixture_play(&crowd->fixture, 1);
    }
    return (cpu_seconds() - started) / frames;
}

typedef struct Race {
    double stance, plain; /* seconds a frame */
} Race;

static void race_once(const Workload *workload, int count, bool has_watchdog, Race *best) {
    Crowd crowd = {.entities = calloc((size_t)count, sizeof(stance_entity)), .count = count};
    require(crowd.entities, "out of memory");
    fixture_open(&crowd.fixture, BENCH_GAME, has_watchdog);
    stance_host *host = crowd.fixture.host;
    fixture_order(&crowd.fixture, order_for(workload), count);
    fixture_play(&crowd.fixture, SPAWNING_FRAMES);
    size_t spawned = stance_entities(host, workload->machine, crowd.entities, (size_t)count);
    require(spawned == (size_t)count, "the game spawned the wrong number of entities");
    lua_State *lua = open_plain(workload, count);

    int frames = count <= USUAL_COUNT ? 64 * USUAL_COUNT / count : 16;
    for (int run = 0; run < RUNS / FRESH_STARTS; run++) {
        keep_least(&best->stance, time_stance(&crowd, workload->sender, frames));
        keep_least(&best->plain, time_plain(lua, workload, frames));
    }
    stance_key score = stance_key_id(host, "score");
    for (int i = 0; i < count; i++) {
        require(stance_get_number(host, crowd.entities[i], score, -1) == plain_score(lua, i),
                "Stance and the hand-written Lua gave different results");
    }
    lua_close(lua);
    fixture_close(&crowd.fixture);
    free(crowd.entities);
}

static Race race(const Workload *workload, int count, bool has_watchdog) {
    Race best = {0};
    for (int i = 0; i < FRESH_STARTS; i++) race_once(workload, count, has_watchdog, &best);
    return best;
}

void bench_workloads(const char *only) {
    printf("Stance's time over that of hand-written Lua\n"
           "%-11s %8s %8s %8s %10s   ns an entity at 10,000\n",
           "entities", "1,000", "10,000", "100,000", "watchdog");
    for (const Workload *workload = workloads; workload < workloads + WORKLOAD_COUNT; workload++) {
        if (only && strcmp(only, workload->name) != 0) continue;
        Race few = race(workload, USUAL_COUNT / 10, false);
        Race usual = race(workload, USUAL_COUNT, false);
        Race many = race(workload, USUAL_COUNT * 10, false);
        Race watched = race(workload, USUAL_COUNT, true);
        printf("%-11s %8.3f %8.3f %8.3f %10.3f   %.1f against %.1f\n", workload->name,
               few.stance / few.plain, usual.stance / usual.plain, many.stance / many.plain,
               watched.stance / watched.plain, usual.stance / USUAL_COUNT * 1e9,
               usual.plain / USUAL_COUNT * 1e9);
    }
}

/* ---- In the player -------------------------------------------------------------------------- */

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static double time_player(char *input, int frames) {
    char *player = getenv("STANCE");
    require(player, "set STANCE to the player's path, as `make bench` does");
    char count[16];
    (void)snprintf(count, sizeof count, "%d", SPAWNING_FRAMES + frames);
    char *arguments[] = {player,     "run", BENCH_GAME, "--headless", "--dt", "1/64",
                         "--frames", count, "--input",  input,        NULL};
    pid_t child = 0;
    int status = 0;
    struct rusage usage = {0};
    require(posix_spawn(&child, player, NULL, NULL, arguments, environ) == 0 &&
                wait4(child, &status, 0, &usage) == child && status == 0,
            "the player failed");
    return seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
}

/* A run's time, less that of one that stops when all have spawned. */
static double player_frame_seconds(const Workload *workload, int frames) {
    char input[] = TEMPORARY_PATH;
    write_order(input, order_for(workload), USUAL_COUNT);
    double with = 0;
    double without = 0;
    for (int run = 0; run < RUNS / 2; run++) {
        keep_least(&with, time_player(input, frames));
        keep_least(&without, time_player(input, 0));
    }
    unlink(input);
    return (with - without) / frames;
}

void bench_player(void) {
    printf("The same in `stance run --headless`, at 10,000\n");
    for (const Workload *workload = workloads; workload < workloads + WORKLOAD_COUNT; workload++) {
        if (workload->sender == C_SENDS || workload->sender == C_DISPATCHES) continue;
        int frames = strcmp(workload->name, "timers") == 0 ? 50000 : 500;
        printf("%-11s %17.3f\n", workload->name,
               player_frame_seconds(workload, frames) / best_plain(workload));
    }
}
