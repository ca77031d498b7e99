/* Several listeners to the trace and to the log at once. */
#include "game.h"

/* Each listener writes its letter in a shared record. */
typedef struct Ear {
    char letter;
    char *heard;
    stance_host *host;
    struct Ear *removes; /* when it next hears a step */
} Ear;

static void hear_step(void *context, const stance_step *step) {
    Ear *ear = context;
    assert_string_equal(step->event, "tick");
    strncat(ear->heard, &ear->letter, 1);
    if (ear->removes) stance_remove_trace(ear->host, hear_step, ear->removes);
}

static void hear_log(void *context, stance_level level, const char *text) {
    Ear *ear = context;
    assert_int_equal(level, STANCE_PRINT);
    assert_string_equal(text, "tock");
    strncat(ear->heard, &ear->letter, 1);
}

static void play(Game *game) {
    game_play(game, "return machine 'main' { on('tick', function() print('tock') end) }");
}

static void assert_tick_heard(Game *game, char *heard, const char *wanted) {
    *heard = '\0';
    assert_ok(game, game_dispatch(game, game->main, "tick"));
    assert_string_equal(heard, wanted);
}

static void traces_are_heard_once_each_in_the_order_added(void **state) {
    Game *game = *state;
    char heard[8];
    Ear a = {.letter = 'a', .heard = heard}, b = {.letter = 'b', .heard = heard};
    play(game);
    assert_ok(game, stance_add_trace(game->host, hear_step, &b));
    assert_ok(game, stance_add_trace(game->host, hear_step, &a));
    assert_ok(game, stance_add_trace(game->host, hear_step, &b));
    assert_tick_heard(game, heard, "ba");
    stance_remove_trace(game->host, hear_step, &b);
    stance_remove_trace(game->host, hear_step, &b);
    assert_tick_heard(game, heard, "a");
    assert_fails(game, stance_add_trace(game->host, NULL, NULL), STANCE_BAD_ARGUMENT, "listener");
}

static void set_trace_replaces_only_its_own_listener(void **state) {
    Game *game = *state;
    char heard[8];
    Ear a = {.letter = 'a', .heard = heard}, b = {.letter = 'b', .heard = heard};
    play(game);
    assert_ok(game, stance_add_trace(game->host, hear_step, &a));
    assert_ok(game, stance_set_trace(game->host, hear_step, &a));
    assert_ok(game, stance_set_trace(game->host, hear_step, &b));
    assert_tick_heard(game, heard, "ab");
    assert_ok(game, stance_set_trace(game->host, NULL, NULL));
    assert_tick_heard(game, heard, "a");
}

static void a_listener_removed_during_a_step_does_not_hear_it(void **state) {
    Game *game = *state;
    char heard[8];
    Ear ears[] = {{.letter = 'a', .heard = heard, .host = game->host, .removes = &ears[1]},
                  {.letter = 'b', .heard = heard},
                  {.letter = 'c', .heard = heard}};
    play(game);
    for (int i = 0; i < 3; i++) assert_ok(game, stance_add_trace(game->host, hear_step, &ears[i]));
    assert_tick_heard(game, heard, "ac");
}

static void muting_silences_the_games_log_and_no_other(void **state) {
    Game *game = *state;
    char heard[8];
    Ear a = {.letter = 'a', .heard = heard};
    play(game);
    assert_ok(game, stance_add_log(game->host, hear_log, &a));
    stance_mute_log(game->host, true);
    assert_tick_heard(game, heard, "a");
    assert_printed(game, "");

    stance_mute_log(game->host, false);
    stance_remove_log(game->host, hear_log, &a);
    assert_tick_heard(game, heard, "");
    assert_printed(game, "tock\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(traces_are_heard_once_each_in_the_order_added),
        GAME_TEST(set_trace_replaces_only_its_own_listener),
        GAME_TEST(a_listener_removed_during_a_step_does_not_hear_it),
        GAME_TEST(muting_silences_the_games_log_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
