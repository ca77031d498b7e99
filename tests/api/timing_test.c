/* What callbacks cost: told to a listener, and in the warning about a frame that takes seconds. */
#include <stdio.h>

#include "game.h"
#include "host.h"

static double fake_seconds;

static double fake_clock(void) {
    return fake_seconds;
}

static stance_status work(stance_call *call, void *context) {
    (void)context;
    fake_seconds += stance_call_number(call, 0);
    return STANCE_OK;
}

/* Time then passes only when a script calls work(seconds). */
static void fake_the_clock(Game *game) {
    game->host->runtime->config.clock = game->host->runtime->config.work_clock = fake_clock;
    assert_ok(game, stance_define(game->host, "work", work, NULL));
}

static void print_timing(void *context, const stance_timing *timing) {
    Game *game = context;
    char line[128];
    (void)snprintf(line, sizeof line, "%s|%s|%s %s:%d %.0f s", timing->machine, timing->state,
                   timing->callback, timing->file, timing->line, timing->seconds);
    game->config.log(game, STANCE_PRINT, line);
}

static void each_callback_is_told_with_its_state_its_place_and_its_time(void **state) {
    Game *game = *state;
    fake_the_clock(game);
    game_play(game, "return machine 'main' { execute = function() work(1) end,\n"
                    "  state 'a' { state 'b' {"
                    "when(function() work(2) return now() > 0 end, 'c') } },\n"
                    "  state 'c' { enter = function() work(3) error 'late' end } }");
    assert_ok(game, stance_add_timing(game->host, print_timing, game));
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "late");
    assert_printed(game, "main||execute main.lua:1 1 s\n"
                         "main|a.b|condition main.lua:2 2 s\n"
                         "main|c|enter main.lua:3 3 s\n");
}

static void remove_itself(void *context, const stance_timing *timing) {
    Game *game = context;
    print_timing(game, timing);
    assert_fails(game, stance_despawn(game->host, game->main), STANCE_BUSY, "a timing listener");
    stance_remove_timing(game->host, remove_itself, game);
}

static void a_listener_changes_nothing_and_once_it_is_gone_nothing_is_timed(void **state) {
    Game *game = *state;
    fake_the_clock(game);
    game_play(game, "return machine 'main' { execute = function() end }");
    game_spawn(game, "main");
    assert_fails(game, stance_add_timing(game->host, NULL, game), STANCE_BAD_ARGUMENT, "listener");
    assert_ok(game, stance_add_timing(game->host, remove_itself, game));
    assert_ok(game, stance_update(game->host, 1));
    assert_printed(game, "main||execute main.lua:1 0 s\n");
    assert_false(call_timing_is_on(&game->host->runtime->timing));
}

static void a_frame_that_takes_seconds_names_its_costliest_callback_as_it_runs(void **state) {
    Game *game = *state;
    fake_the_clock(game);
    game_write(game, "bat.lua", "return machine 'bat' { execute = function() work(0.0001) end }");
    game_write(game, "orc.lua",
               "\nreturn machine 'orc' { state 'hunt' { execute = function() work(0.0009) end } }");
    game_play(game, "return machine 'main' { enter = function()\n"
                    "  for _ = 1, 4000 do spawn 'bat' spawn 'orc' end end }");
    assert_ok(game, stance_update(game->host, 1));
    assert_log_count(game, STANCE_WARNING, 1);
    assert_logged(game, STANCE_WARNING, "orc.lua:2: a frame has taken 2 s so far");
    assert_logged(game, STANCE_WARNING, "90% of the time");
    assert_logged(game, STANCE_WARNING, "machine 'orc', state 'hunt', in execute");
}

static void many_short_frames_are_no_slow_one(void **state) {
    Game *game = *state;
    fake_the_clock(game);
    game_play(game, "return machine 'main' { execute = function() work(0.01) end }");
    for (int frame = 0; frame < 1000; frame++) assert_ok(game, stance_update(game->host, 1));
    assert_log_count(game, STANCE_WARNING, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_callback_is_told_with_its_state_its_place_and_its_time),
        GAME_TEST(a_listener_changes_nothing_and_once_it_is_gone_nothing_is_timed),
        GAME_TEST(a_frame_that_takes_seconds_names_its_costliest_callback_as_it_runs),
        GAME_TEST(many_short_frames_are_no_slow_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
