/* The committed saves of each version, which every later release must open. Never write one again:
 * a new version of the format gets a fixture of its own. */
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
    return (down ? stance_host_press : stance_host_release)(game->host, &input, 1);
}

/* How the fixture was made. */
static void play_to_the_save(Game *game) {
    saved_write_fixture_game(game, 1);
    assert_ok(game, game_load(game));
    game->main = game_spawn(game, "main");
    assert_ok(game, work_the_button(game, true));
    assert_fails(game, stance_update(game->host, 2.5), STANCE_SCRIPT_ERROR, "not mended");
    stance_field note = {NULL, stance_string("queued")};
    assert_ok(game,
              stance_send(game->host, game->main, stance_event_id(game->host, "letter"), &note, 1));
    game_forget_logs(game);
}

static void open_the_fixture(Game *game, const char *path) {
    assert_ok(game, game_load(game));
    Saved saved = saved_from_file(path);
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
    saved_write_fixture_game(game, 1);
    open_the_fixture(game, SAVED_FIXTURE);
    play_on(game);
    assert_printed(game, PLAYS_ON);
}

static void version_1_opens_under_mended_scripts(void **state) {
    Game *game = *state;
    saved_write_fixture_game(game, 1);
    game_edit(game, "faulty.lua", "MENDED = false", "MENDED = true");
    open_the_fixture(game, SAVED_FIXTURE);
    assert_printed(game, "enter again\tfall\necho\t1.5\n");
    play_on(game);
    assert_printed(game, PLAYS_ON);
}

/* ---- Version 2 ------------------------------------------------------------------------------ */

static const char SHOWN_2[] = "3\tjab\t1\t1\thealed\n"
                              "true\ttrue\n"
                              "true\tk\t4\n"
                              "30\t1\ttrue\n"
                              "80\t10\ttrue\t1\n";
static const char PLAYS_ON_2[] = "landed\t2\n"
                                 "3.0\tby post\n"
                                 "3.0\trest\n"
                                 "3.0\ttwo\n"
                                 "3.0\tleft\n"
                                 "4.0\tright\n"
                                 "5.0\tleft\n";

static void assert_version_2_plays_on(Game *game) {
    assert_ok(game, game_dispatch(game, game->main, "show"));
    assert_printed(game, SHOWN_2);
    assert_ok(game, stance_input(game->host, "jump", 2, false));
    assert_ok(game, stance_update(game->host, 3));
    assert_printed(game, PLAYS_ON_2);
    assert_log_count(game, STANCE_WARNING, 0);
}

/* The fixture was saved after the first update. */
static void the_second_game_plays_so_if_it_is_never_stopped(void **state) {
    Game *game = *state;
    saved_write_fixture_game(game, 2);
    assert_ok(game, game_load(game));
    game->main = game_spawn(game, "main");
    assert_ok(game, stance_input(game->host, "jump", 2, true));
    assert_ok(game, stance_update(game->host, 2.5));
    game_forget_logs(game);
    assert_version_2_plays_on(game);
}

static void version_2_opens_and_plays_on(void **state) {
    Game *game = *state;
    saved_write_fixture_game(game, 2);
    open_the_fixture(game, SAVED_FIXTURE_2);
    assert_version_2_plays_on(game);
}

static void version_2_opens_under_edited_scripts_and_data(void **state) {
    Game *game = *state;
    saved_write_fixture_game(game, 2);
    game_edit(game, "hero.lua", "speed = 60, hp = 10", "speed = 80, hp = 20");
    game_edit(game, "hero.lua", "say \"one\",", "say \"none\", say \"one\",");
    game_edit(game, "things.lua", "potions = {", "potions = { {},");
    game_edit(game, "things.lua", "math.abs", "2 * math.abs");
    game_edit(game, "foes.csv", "orc,30", "orc,40");
    game_edit(game, "map.json", "1", "7");
    open_the_fixture(game, SAVED_FIXTURE_2);
    game_edit(game, "hero.lua", "speed = 80", "speed = 50");
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, game_dispatch(game, game->main, "show"));
    assert_printed(
        game, "6\tjab\t1\t1\thealed\nfalse\tfalse\ntrue\tk\t4\n40\t7\ttrue\n80\t20\ttrue\t1\n");
    assert_log_count(game, STANCE_WARNING, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_game_plays_so_if_it_is_never_stopped),
        GAME_TEST(version_1_opens_and_plays_on),
        GAME_TEST(version_1_opens_under_mended_scripts),
        GAME_TEST(the_second_game_plays_so_if_it_is_never_stopped),
        GAME_TEST(version_2_opens_and_plays_on),
        GAME_TEST(version_2_opens_under_edited_scripts_and_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
