/* Each workload as a Stance game and as plain Lua, in turns, with equal results checked. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"

typedef enum EventSource { NO_EVENTS, C_SENDS, C_DISPATCHES, LUA_SENDS } EventSource;

typedef struct Workload {
    const char *name;
    const char *machine; /* and its twin in tests/bench/plain */
    EventSource source;
    int spawning_frames; /* enough to spread its timers evenly */
    int frames;          /* that are timed at once */
    const char *title, *twin, *goal;
} Workload;

static const Workload workloads[] = {
    {"execute", "mover", NO_EVENTS, 1, 16, "`execute` adds to a field",
     "calls `e.state.execute(e, dt)`", "1.15; 1.1 off"},
    {"timers", "cycler", NO_EVENTS, 768, 64, "States of 2 and 4 s, each with an `enter`",
     "counts down in its loop", "0.03"},
    {"c-send", "toggler", C_SENDS, 1, 4, "An event for each entity, by `stance_send`",
     "a flat table of rules", "0.95"},
    {"c-dispatch", "toggler", C_DISPATCHES, 1, 4, "The same, by `stance_dispatch`", "the same",
     "0.95"},
    {"lua-send", "toggler", LUA_SENDS, 1, 4, "The same, by `send` in Lua", "the same", "1.2"},
    {"when", "sleeper", NO_EVENTS, 16, 8, "An `execute` and a `when`", "the same two calls", "1.2"},
    {"pairs", "counter", NO_EVENTS, 1, 2, "`pairs` over eight fields", "Lua's own `pairs`", "1.3"},
    {"mixed", "gunner", NO_EVENTS, 64, 32, "Mixed: regions, `when`, a sequence, spawns, payloads",
     "conditions written into `execute`", "1.2; 1.4 at 100,000"}};

enum { WORKLOAD_COUNT = sizeof workloads / sizeof *workloads };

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
    for (int frame = 1, id = 1; frame <= workload->spawning_frames; frame++) {
        for (; id <= count * frame / workload->spawning_frames; id++)
            call_plain(lua, ADD, id % 7 + 1);
        call_plain(lua, UPDATE, FRAME);
    }
    return lua;
}

static double time_plain(lua_State *lua, const Workload *workload, int frames) {
    double started = cpu_seconds();
    for (int i = 0; i < frames; i++) call_plain(lua, workload->source ? POKE_ALL : UPDATE, FRAME);
    return (cpu_seconds() - started) / frames;
}

static double plain_score(lua_State *lua, int index) {
    lua_rawgeti(lua, UNITS, index + 1);
    lua_getfield(lua, -1, "score");
    double score = lua_tonumber(lua, -1);
    lua_pop(lua, 2);
    return score;
}

/* ---- In the library ------------------------------------------------------------------------- */

typedef struct Crowd {
    BenchFixture fixture;
    stance_entity *entities;
    int count;
} Crowd;

static double time_stance(const Crowd *crowd, EventSource source, int frames) {
    stance_host *host = crowd->fixture.host;
    stance_event toggle = stance_event_id(host, "toggle");
    double started = cpu_seconds();
    for (int frame = 0; frame < frames; frame++) {
        for (int i = 0; source == C_SENDS && i < crowd->count; i++) {
            stance_send(host, crowd->entities[i], toggle, NULL, 0);
        }
        for (int i = 0; source == C_DISPATCHES && i < crowd->count; i++) {
            stance_dispatch(host, crowd->entities[i], toggle, NULL, 0);
        }
        fixture_play(&crowd->fixture, 1);
    }
    return (cpu_seconds() - started) / frames;
}

/* ---- Both in turns -------------------------------------------------------------------------- */

typedef struct Race {
    int count;
    bool has_watchdog;
    /* Each Lua state hashes strings its own way, which alone moves a time by several percent. */
    int fresh_starts;
    int turns;            /* after each */
    double stance, plain; /* the best seconds for a frame */
} Race;

static void race_once(const Workload *workload, Race *race) {
    int count = race->count;
    Crowd crowd = {.entities = calloc((size_t)count, sizeof(stance_entity)), .count = count};
    require(crowd.entities, "out of memory");
    fixture_open(&crowd.fixture, BENCH_GAME, race->has_watchdog);
    stance_host *host = crowd.fixture.host;
    fixture_order_over(&crowd.fixture, workload->source == LUA_SENDS ? "poked" : workload->machine,
                       count, workload->spawning_frames);
    fixture_play(&crowd.fixture, workload->spawning_frames);
    size_t spawned = stance_entities(host, workload->machine, crowd.entities, (size_t)count);
    require(spawned == (size_t)count, "the game spawned the wrong number of entities");
    lua_State *lua = open_plain(workload, count);

    int frames = count > USUAL_COUNT ? workload->frames / 2 : workload->frames;
    for (int turn = 0; turn < race->turns; turn++) {
        keep_least(&race->stance, time_stance(&crowd, workload->source, frames));
        keep_least(&race->plain, time_plain(lua, workload, frames));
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

static void print_ratio(const Workload *workload, Race race) {
    for (int i = 0; i < race.fresh_starts; i++) race_once(workload, &race);
    double ratio = race.stance / race.plain;
    printf(" %.*f |", ratio < 0.1 ? 3 : 2, ratio);
}

void bench_workloads(const char *only) {
    print_heading("| Workload | The twin | 10,000 | 100,000 | 10,000, watchdog off | Goal |");
    for (const Workload *workload = workloads; workload < workloads + WORKLOAD_COUNT; workload++) {
        if (only && strcmp(only, workload->name) != 0) continue;
        printf("| %s | %s |", workload->title, workload->twin);
        print_ratio(workload, (Race){USUAL_COUNT, true, .fresh_starts = 5, .turns = 8});
        print_ratio(workload, (Race){10 * USUAL_COUNT, true, .fresh_starts = 2, .turns = 3});
        print_ratio(workload, (Race){USUAL_COUNT, false, .fresh_starts = 5, .turns = 8});
        printf(" %s |\n", workload->goal);
    }
}
