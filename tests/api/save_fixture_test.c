/* The committed save of version 1, which every later release must open. Never write it again: a
 * new version of the format gets a fixture of its own. */
#include "api/presses.h"
#include "saved.h"

static const char PLAYS_ON[] = "2.5\tletter\tqueued\n"
                               "true\ttrue\ttrue\n"
                               "1\t1.0\t-inf\t-9223372036854775808\tinf\tminus\thalf\n"
                               "yes\tno\t100\n"
                               "true\tused\ta bag with a sword of 5\n"
                               "false\tboo\ttrue\n"
                               "true\t10\n"
                               "false\t20\n"
                               "693\t299\t7\ttrue\n"
                               "3.0\tletter\tfirst\n"
                               "3.0\tfaded\tnil\n"
                               "3.0\tverse\treel\n"
                               "3.25\thands\that\n"
                               "3.25\thands\t2\n"
                               "3.5\tletter\tsecond\n"
                               "3.75\tverse\treel\n"
                               "4.0\tdrum\tnil\n"
                               "4.0\tlevel resumes\tnil\n"
                               "order\thalt\n"
                               "input.fire.released\tnil\n"
                               "4.5\tbar\tnil\n"
                               "4.5\tverse\treel\n"
                               "4.5\tencore\tnil\n"
                               "5.0\tlevel timer\tnil\n"
                               "6.0\tdrum\tnil\n"
                               "guard walked\t1.0\n";

static stance_status work_the_button(Game *game, bool down) {
    stance_press input = {
        .event = stance_event_id(game->host, down ? "input.fire" : "input.fire.released"),
        .button = stance_event_id(game->host, "fire")};
    return (down ? stance_tools_press : stance_tools_release)(game->host, &input, 1);
}

/* How the fixture was made. */
static void play_to_the_save(Game *game) {
    saved_write_fixture_game(game);
    assert_ok(game, game_load(game));
    game->main = game_spawn(game, "main");
    assert_ok(game, work_the_button(game, true));
    assert_fails(game, stance_update(game->host, 2.5), STANCE_SCRIPT_ERROR, "not mended");
    stance_field note = {NULL, stance_string("queued")};
    assert_ok(game,
              stance_send(game->host, game->main, stance_event_id(game->host, "letter"), &note, 1));
    game_forget_logs(game);
}

static void open_the_fixture(Game *game) {
    assert_ok(game, game_load(game));
    Saved saved = saved_from_file(SAVED_FIXTURE);
    assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
    saved_free(saved);
    assert_int_equal(stance_entities(game->host, "main", &game->main, 1), 1);
}

static void play_on(Game *game) {
    assert_ok(game, work_the_button(game, false));
    assert_ok(game, game_dispatch(game, game->main, "show"));
    assert_ok(game, stance_update(game->host, 5));
}

static void the_game_plays_so_if_it_is_never_stopped(void **state) {
    Game *game = *state;
    play_to_the_save(game);
    play_on(game);
    assert_printed(game, PLAYS_ON);
}

static void version_1_opens_and_plays_on(void **state) {
    Game *game = *state;
    saved_write_fixture_game(game);
    open_the_fixture(game);
    play_on(game);
    assert_printed(game, PLAYS_ON);
}

static void version_1_opens_under_mended_scripts(void **state) {
    Game *game = *state;
    saved_write_fixture_game(game);
    game_edit(game, "faulty.lua", "MENDED = false", "MENDED = true");
    open_the_fixture(game);
    assert_printed(game, "enter again\tfall\necho\t1.5\n");
    play_on(game);
    assert_printed(game, PLAYS_ON);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_game_plays_so_if_it_is_never_stopped),
        GAME_TEST(version_1_opens_and_plays_on),
        GAME_TEST(version_1_opens_under_mended_scripts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
