/* stance_interrupt and stance_running, from the handler of a real timer. */
#include <signal.h>
#include <sys/time.h>

#include "game.h"

static stance_host *volatile watched;
static volatile sig_atomic_t is_patient;

/* A patient timer stops only the call that it has seen before. The other stops whatever it hits. */
static void on_tick(int number) {
    (void)number;
    static uint32_t last;
    uint32_t running = stance_running(watched);
    if (!is_patient || (running != 0 && running == last)) stance_interrupt(watched);
    last = running;
}

static void start_timer(Game *game, bool patient, int microseconds) {
    watched = game->host;
    is_patient = patient;
    struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_RESTART};
    assert_int_equal(sigaction(SIGALRM, &action, NULL), 0);
    struct itimerval timer = {{0, microseconds}, {0, microseconds}};
    assert_int_equal(setitimer(ITIMER_REAL, &timer, NULL), 0);
}

static void stop_timer(void) {
    assert_int_equal(setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL), 0);
    watched = NULL;
}

static Game *without_watchdog(void **state) {
    Game *game = *state;
    game->config.no_watchdog = true;
    game_restart(game);
    return game;
}

static void a_signal_stops_every_kind_of_loop(void **state) {
    static const char *const loops[] = {
        "while true do end",
        "::again:: goto again",
        "for _ = 1, math.huge do end",
        "local function again() return again() end again()",
        "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() while true do end end)",
        "local _ <close> = setmetatable({}, { __close = function() repeat until false end })",
        "table.sort({ 2, 1 }, function() while true do end end)",
        "string.gsub('a', 'a', function() while true do end end)",
        "error(setmetatable({}, { __tostring = function() while true do end end }))",
    };
    for (size_t i = 0; i < sizeof loops / sizeof *loops; i++) {
        Game *game = without_watchdog(state);
        game_write(game, "main.lua", "return machine 'main' { on('go', function() LOOP end) }");
        game_edit(game, "main.lua", "LOOP", loops[i]);
        assert_ok(game, game_load(game));
        stance_entity entity = game_spawn(game, "main");
        start_timer(game, true, 2000);
        stance_status status = game_dispatch(game, entity, "go");
        stop_timer();
        assert_fails(game, status, STANCE_SCRIPT_ERROR, "main.lua:1: runaway loop");
        assert_true(stance_inspect(game->host, entity)->held);
    }
}

static void a_signal_stops_a_file_and_its_fix_loads(void **state) {
    Game *game = without_watchdog(state);
    game_write(game, "main.lua", "while true do end");
    start_timer(game, true, 2000);
    stance_status status = game_load(game);
    stop_timer();
    assert_fails(game, status, STANCE_SCRIPT_ERROR, "main.lua:1: runaway loop");
    game_play(game, "return machine 'main' {}");
}

static size_t count_held(Game *game, const stance_entity *entities, size_t count) {
    size_t held = 0;
    for (size_t i = 0; i < count; i++) held += stance_inspect(game->host, entities[i])->held;
    return held;
}

/* The callbacks are short, so signals fall at every point of entering and leaving one. */
static void a_signal_at_any_moment_harms_only_the_callback_that_it_hits(void **state) {
    enum { CROWD = 400, HITS = 100 };
    Game *game = without_watchdog(state);
    game_write(
        game, "main.lua",
        LUA(return machine "main" {
        execute = function(self) self.bag = { tostring(self) } end,
        every(1, function(self) send(self, "tick", {}) end),
    }));
    assert_ok(game, game_load(game));
    stance_entity crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) crowd[i] = game_spawn(game, "main");
    start_timer(game, false, 200);
    while (count_held(game, crowd, CROWD) < HITS) (void)stance_update(game->host, 1);
    stop_timer();
    assert_error_has(game, "was interrupted");
    assert_ok(game, stance_update(game->host, 1));

    game_edit(game, "main.lua", "bag", "sack");
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, stance_update(game->host, 1));
    assert_int_equal(count_held(game, crowd, CROWD), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_signal_stops_every_kind_of_loop),
        GAME_TEST(a_signal_stops_a_file_and_its_fix_loads),
        GAME_TEST(a_signal_at_any_moment_harms_only_the_callback_that_it_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
