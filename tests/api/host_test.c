/* The config, errors and the log, time, and clearing. */
#include <math.h>
#include <stdio.h>

#include "game.h"

static const char IDLE[] = LUA(return machine "main" { state "idle" {} });

static void assert_no_host(Game *game, stance_config config, const char *words) {
    game_stop(game);
    game_forget_logs(game);
    assert_null(stance_create(&config));
    assert_logged(game, STANCE_ERROR, words);
    assert_int_equal(game->memory.bytes, 0);
}

static stance_status interrupt(stance_call *call, void *context) {
    *(uint32_t *)context = stance_running(stance_call_host(call));
    stance_interrupt(stance_call_host(call));
    return STANCE_OK;
}

static void the_version_matches_its_parts(void **state) {
    (void)state;
    char parts[32];
    (void)snprintf(parts, sizeof parts, "%d.%d.%d", STANCE_VERSION_MAJOR, STANCE_VERSION_MINOR,
                   STANCE_VERSION_PATCH);
    assert_string_equal(stance_version(), parts);
}

static void a_null_config_means_the_defaults(void **state) {
    (void)state;
    stance_host *host = stance_create(NULL);
    assert_non_null(host);
    assert_string_equal(stance_error(host), "");
    assert_int_equal(stance_update(host, 1), STANCE_OK);
    stance_destroy(host);
}

static void an_older_config_is_read_only_as_far_as_its_size(void **state) {
    Game *game = *state;
    game->config.size = offsetof(stance_config, max_memory);
    game->config.max_memory = 1;
    game->config.watchdog_seconds = NAN;
    game_restart(game);
    assert_in(game, game_play(game, IDLE), "idle");
}

static void an_unsound_config_is_refused_and_the_log_told_why(void **state) {
    Game *game = *state;
    stance_config config = game->config;
    config.size = 0;
    assert_no_host(game, config, "start from STANCE_CONFIG_INIT");
    config.size = sizeof config + sizeof(size_t);
    assert_no_host(game, config, "as new as your stance.h");

    config = game->config;
    config.read_file = NULL;
    assert_no_host(game, config, "set both `list_file` and `read_file`");

    config = game->config;
    config.watchdog_seconds = -1;
    assert_no_host(game, config, "watchdog_seconds");
    config.watchdog_seconds = NAN;
    assert_no_host(game, config, "watchdog_seconds");

    config = game->config;
    for (config.max_memory = 1; config.max_memory < 30000; config.max_memory += 5000) {
        assert_no_host(game, config, "`max_memory` is too small");
    }
}

static void a_huge_chain_limit_still_stops_a_loop(void **state) {
    Game *game = *state;
    game->config.max_chain = UINT32_MAX;
    game_restart(game);
    game_play(game,
              LUA(return machine "main" { on("echo", function(self) send(self, "echo") end) }));
    assert_fails(game, game_dispatch(game, game->main, "echo"), STANCE_SCRIPT_ERROR, "echo");
}

static void the_limits_answer_with_their_own_status(void **state) {
    Game *game = *state;
    game->config.max_entities = 1;
    game->config.max_events = 1;
    game_restart(game);
    game_play(game, IDLE);
    assert_int_equal(stance_spawn(game->host, "main", NULL, NULL, 0), 0);
    assert_error_has(game, "entities");
    stance_event ping = stance_event_id(game->host, "ping");
    assert_ok(game, stance_send(game->host, game->main, ping, NULL, 0));
    assert_fails(game, stance_send(game->host, game->main, ping, NULL, 0), STANCE_LIMIT, "events");
    assert_ok(game, stance_update(game->host, 0));
    assert_ok(game, stance_send(game->host, game->main, ping, NULL, 0));
}

static const char BRITTLE[] =
    LUA(return machine "main" { execute = function(self) error(self.words or "broken") end });

static void a_failure_reaches_stance_error_with_no_log(void **state) {
    Game *game = *state;
    game->config.log = NULL;
    game_restart(game);
    game_play(game, BRITTLE);
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "main.lua:1: broken");
    assert_ok(game, stance_update(game->host, 1));
    assert_error_has(game, "broken");
}

static void a_repeated_fault_is_logged_once_but_fails_every_update_that_has_it(void **state) {
    Game *game = *state;
    for (game_play(game, BRITTLE); stance_time(game->host) < 2; game_spawn(game, "main")) {
        assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "broken");
    }
    assert_log_count(game, STANCE_ERROR, 1);
}

static void an_update_with_several_faults_tells_of_the_first(void **state) {
    Game *game = *state;
    game_play(game, BRITTLE);
    stance_field words = {"words", stance_string("later")};
    stance_spawn(game->host, "main", NULL, &words, 1);
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "broken");
    assert_log_count(game, STANCE_ERROR, 2);
}

static void the_last_error_may_be_passed_back_in(void **state) {
    Game *game = *state;
    stance_host *host = game->host;
    assert_fails(game, stance_update(host, -1), STANCE_BAD_ARGUMENT, "stance_update");
    assert_fails(game, stance_define(host, stance_error(host), interrupt, NULL),
                 STANCE_BAD_ARGUMENT, "could not call 'stance_update: `dt` must be");
}

static void debug_command_log(void *context, stance_level level, const char *text) {
    (void)level;
    Game *game = context;
    assert_false(stance_is_in(game->host, 0, "idle"));
    assert_non_null(strstr(text, "main.lua:1"));
    ++*(int *)game->user;
}

static void a_failure_inside_the_log_spoils_neither_its_text_nor_the_error(void **state) {
    Game *game = *state;
    int entries = 0;
    game->user = &entries;
    game->config.log = debug_command_log;
    game_restart(game);
    game_play(game, BRITTLE);
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "broken");
    game_write(game, "main.lua", "return return");
    assert_fails(game, stance_reload(game->host), STANCE_SCRIPT_ERROR, "main.lua:1");
    assert_int_equal(entries, 2);
}

static void frames_add_up_exactly(void **state) {
    Game *game = *state;
    for (int frame = 0; frame < 600; frame++) assert_ok(game, stance_update(game->host, 1.0 / 60));
    assert_true(stance_time(game->host) == 10);
}

static void a_time_scale_lasts_unless_it_is_given_seconds(void **state) {
    Game *game = *state;
    stance_entity entity = game_play(game, IDLE);
    assert_ok(game, stance_set_time_scale(game->host, entity, 0.5, 0));
    assert_ok(game, stance_update(game->host, 2));
    assert_true(stance_inspect(game->host, entity)->now == 1);
    assert_ok(game, stance_set_time_scale(game->host, entity, 0, 1));
    assert_true(stance_inspect(game->host, entity)->time_scale == 0);
    assert_ok(game, stance_update(game->host, 3));
    assert_true(stance_inspect(game->host, entity)->now == 2);
}

static void draw_runs_by_depth_and_reports_a_failure(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" { draw = function(self) print(self.z + 0) end }));
    stance_field front = {"z", stance_integer(2)}, back = {"z", stance_integer(1)};
    stance_spawn(game->host, "main", NULL, &front, 1);
    stance_spawn(game->host, "main", NULL, &back, 1);
    assert_fails(game, stance_draw(game->host), STANCE_SCRIPT_ERROR, "field 'z'");
    assert_printed(game, "1\n2\n");
}

static void a_cleared_host_plays_as_a_new_one_would(void **state) {
    Game *game = *state;
    game_play(
        game,
        LUA(return machine "main" {
        enter = function(self)
            print(self, next(world), math.random(1000000), send(self, "late", nil, 5))
            world.seen = true
            send(self, "queued")
        end,
        exit = function() print "exit" end,
        on("late", function() print "late" end),
    }));
    char first[100];
    (void)snprintf(first, sizeof first, "%s", game_log(game, STANCE_PRINT));
    assert_ok(game, stance_update(game->host, 1));
    game_forget_logs(game);

    assert_ok(game, stance_clear(game->host));
    assert_true(stance_time(game->host) == 0);
    assert_int_equal(stance_entities(game->host, NULL, NULL, 0), 0);
    game_spawn(game, "main");
    assert_ok(game, stance_update(game->host, 4.5));
    assert_printed(game, first);
    assert_false(stance_alive(game->host, game->main));
}

static void clearing_again_and_again_takes_no_more_memory(void **state) {
    Game *game = *state;
    game->config.max_memory = 4 << 20;
    game_restart(game);
    game_play(game, LUA(return machine "main" {
        enter = function(self) self.load = ("x"):rep(10000); send(self, "late", { self }, 5) end,
    }));
    for (int round = 0; round < 1000; round++) {
        assert_ok(game, stance_clear(game->host));
        game_spawn(game, "main");
    }
    assert_log_count(game, STANCE_ERROR, 0);
}

static void an_interrupt_stops_only_the_script_that_is_running(void **state) {
    Game *game = *state;
    game->config.no_watchdog = true;
    game_restart(game);
    uint32_t running = 0;
    assert_ok(game, stance_define(game->host, "interrupt", interrupt, &running));
    stance_interrupt(game->host);
    game_play(game, LUA(return machine "main" {
        enter = function() print "entered" end,
        on("spin", function() interrupt() while true do end end),
    }));
    assert_fails(game, game_dispatch(game, game->main, "spin"), STANCE_SCRIPT_ERROR, "main.lua:1");
    assert_int_not_equal(running, 0);
    assert_int_equal(stance_running(game->host), 0);
    game_spawn(game, "main");
    assert_printed(game, "entered\nentered\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_version_matches_its_parts),
        GAME_TEST(a_null_config_means_the_defaults),
        GAME_TEST(an_older_config_is_read_only_as_far_as_its_size),
        GAME_TEST(an_unsound_config_is_refused_and_the_log_told_why),
        GAME_TEST(a_huge_chain_limit_still_stops_a_loop),
        GAME_TEST(the_limits_answer_with_their_own_status),
        GAME_TEST(a_failure_reaches_stance_error_with_no_log),
        GAME_TEST(a_repeated_fault_is_logged_once_but_fails_every_update_that_has_it),
        GAME_TEST(an_update_with_several_faults_tells_of_the_first),
        GAME_TEST(the_last_error_may_be_passed_back_in),
        GAME_TEST(a_failure_inside_the_log_spoils_neither_its_text_nor_the_error),
        GAME_TEST(frames_add_up_exactly),
        GAME_TEST(a_time_scale_lasts_unless_it_is_given_seconds),
        GAME_TEST(draw_runs_by_depth_and_reports_a_failure),
        GAME_TEST(a_cleared_host_plays_as_a_new_one_would),
        GAME_TEST(clearing_again_and_again_takes_no_more_memory),
        GAME_TEST(an_interrupt_stops_only_the_script_that_is_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
