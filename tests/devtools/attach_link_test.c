/* How a viewer finds a game, and that no viewer can do one harm. */
#include <stdio.h>
#include <sys/stat.h>

#include "embed_fixture.h"
#include "system.h"

static EmbedFixture *attach_and_rewind(void **state) {
    EmbedFixture *fixture = embed_start(state, true);
    embed_run(fixture, 10);
    viewer_attach(fixture);
    viewer_press(fixture, STANCE_DEBUG_KEY_HOME);
    assert_int_equal(embed_run(fixture, 3), 0);
    assert_float_equal(fixture->bodies[1].x, 0, 0);
    return fixture;
}

/* In the present, at full speed, and with nobody attached. */
static void assert_plays_on(EmbedFixture *fixture) {
    assert_int_equal(embed_run(fixture, 5), 5);
    assert_float_equal(fixture->bodies[1].x, fixture->live_frames, 0);
    assert_int_equal(fixture->debug->server.viewer_count, 0);
}

static stance_debug *open_named(EmbedFixture *fixture, const char *name) {
    return stance_debug_open(
        fixture->host, &(stance_debug_config){.size = sizeof(stance_debug_config), .name = name});
}

static bool connect_to(GameLink *link, const char *name) {
    game_link_free(link);
    game_link_init(link, name);
    return game_link_connect(link);
}

static bool news_has(GameLink *link, const char *words) {
    return strstr(buffer_text(&link->news), words) != NULL;
}

/* ---- Finding a game ------------------------------------------------------------------------- */

static void a_game_can_be_found_only_while_the_library_is_open(void **state) {
    EmbedFixture *fixture = *state;
    assert_false(game_link_connect(&fixture->link));
    assert_true(news_has(&fixture->link, "no game is running"));
    stance_debug *debug = open_named(fixture, "vault");
    assert_true(connect_to(&fixture->link, NULL));
    stance_debug_close(debug);
    assert_false(connect_to(&fixture->link, NULL));
    fixture->debug = stance_debug_open(
        fixture->host, &(stance_debug_config){sizeof(stance_debug_config), .no_attach = true});
    assert_false(connect_to(&fixture->link, NULL));
}

static void the_socket_is_in_a_folder_that_is_the_users_alone(void **state) {
    EmbedFixture *fixture = *state;
    char path[PATH_SIZE];
    struct stat status;
    snprintf(path, sizeof path, "%s/stance", fixture->folder.path);
    stance_debug_close(open_named(fixture, "vault"));
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0700);
    assert_int_equal(chmod(path, 0770), 0);
    embed_start(state, false);
    assert_null(fixture->debug->server.listener);
    assert_false(game_link_connect(&fixture->link));
    assert_true(news_has(&fixture->link, "not this user's alone"));
    assert_plays_on(fixture);
}

static void several_games_are_listed_and_taken_by_name(void **state) {
    EmbedFixture *fixture = *state;
    GameLink *link = &fixture->link;
    stance_debug *games[] = {open_named(fixture, "vault"), open_named(fixture, "crypt"),
                             open_named(fixture, "crypt")};
    char second[64];
    snprintf(second, sizeof second, "crypt:%lu.2", (unsigned long)stance_system_process_id());
    assert_false(game_link_connect(link));
    assert_true(link->is_hopeless && news_has(link, "\n  vault:") && news_has(link, second));
    assert_true(connect_to(link, "vault"));
    assert_string_equal(link->address.name, "vault");
    assert_false(connect_to(link, "crypt"));
    assert_true(news_has(link, "as in: stance attach crypt:"));
    assert_true(connect_to(link, second));
    assert_int_equal(link->address.serial, 1);
    assert_false(connect_to(link, "tomb"));
    assert_true(news_has(link, "no game named 'tomb'") && news_has(link, "\n  vault:"));
    for (size_t i = 0; i < 3; i++) stance_debug_close(games[i]);
}

static void a_viewer_finds_its_game_again_and_no_other(void **state) {
    EmbedFixture *fixture = embed_start(state, true);
    Reader message;
    viewer_attach(fixture);
    stance_debug_close(fixture->debug);
    stance_debug *other = open_named(fixture, "other");
    while (game_link_next(&fixture->link, MESSAGE_PICTURE, &message)) continue;
    assert_false(game_link_connect(&fixture->link));
    assert_true(!fixture->link.is_hopeless && news_has(&fixture->link, "'test' has ended"));
    fixture->debug = open_named(fixture, "test");
    viewer_attach(fixture);
    assert_shows(fixture, "This game keeps no past.*");
    stance_debug_close(other);
}

static void a_list_has_a_line_for_each_entity(void **state) {
    EmbedFixture *fixture = embed_start(state, false);
    embed_edit(fixture, "state 'asleep' {}",
               "state 'alert' { parallel = true, state 'chasing' {}, state 'armed' {} }");
    stance_force(fixture->host, stance_spawn(fixture->host, "orc", fixture->bodies, NULL, 0),
                 "alert");
    assert_true(game_link_connect(&fixture->link));
    message_write_empty(&fixture->link.connection.out, MESSAGE_LIST);
    connection_flush(&fixture->link.connection);
    assert_int_equal(embed_run(fixture, 3), 3);
    Reader message;
    assert_true(game_link_next(&fixture->link, MESSAGE_ENTITIES, &message));
    message_read_text(&message, &fixture->printed);
    assert_string_equal(buffer_text(&fixture->printed), "orc#1 walking\norc#2 chasing, armed\n");
}

/* ---- Viewers that misbehave ----------------------------------------------------------------- */

static void a_viewer_that_hangs_up_leaves_the_game_playing_in_the_present(void **state) {
    EmbedFixture *fixture = attach_and_rewind(state);
    connection_close(&fixture->link.connection);
    assert_plays_on(fixture);
}

static void so_does_one_that_falls_silent(void **state) {
    EmbedFixture *fixture = attach_and_rewind(state);
    fixture->debug->server.viewers[0]->last_heard -= VIEWER_TIMEOUT_SECONDS;
    assert_plays_on(fixture);
}

static void so_does_one_that_sends_rubbish(void **state) {
    static const struct {
        const char *bytes;
        size_t size;
    } kinds[] = {{"GET / HTTP/1.1\r\n", 16}, {"\0\0\0\0", 4}, /* an empty message */
                 {"\1\0\0\0\x7f", 5},                         /* of no known kind */
                 {"\2\0\0\0\6\1", 6},                         /* a mouse with no y */
                 {"\4\0\0\0\10\x7f\0\0", 8},                  /* no such key */
                 {"\3\0\0\0\11\x7fx", 7}};                    /* a text longer than its message */
    EmbedFixture *fixture = embed_start(state, true);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        viewer_attach(fixture);
        viewer_press(fixture, STANCE_DEBUG_KEY_HOME);
        buffer_add(&fixture->link.connection.out, kinds[i].bytes, kinds[i].size);
        connection_flush(&fixture->link.connection);
        assert_plays_on(fixture);
    }
}

static void a_viewer_that_leaves_takes_its_breakpoints_and_its_slow_motion(void **state) {
    EmbedFixture *fixture = embed_start(state, false);
    viewer_attach(fixture);
    viewer_click(fixture, "jumping");
    viewer_click(fixture, "Pause on entry");
    viewer_press(fixture, STANCE_DEBUG_KEY_F9);
    connection_close(&fixture->link.connection);
    fixture->jump = true;
    assert_int_equal(embed_run(fixture, 5), 5);
    assert_states(fixture, "jumping");
}

static void a_pause_ends_with_the_viewer_that_made_it_though_another_stays(void **state) {
    EmbedFixture *fixture = embed_start(state, false);
    viewer_attach(fixture);
    Connection first = fixture->link.connection;
    fixture->link.connection = (Connection){0};
    viewer_attach(fixture);
    viewer_press(fixture, STANCE_DEBUG_KEY_F6);
    assert_int_equal(embed_run(fixture, 3), 0);
    connection_close(&fixture->link.connection);
    assert_int_equal(embed_run(fixture, 3), 3);
    assert_int_equal(fixture->debug->server.viewer_count, 1);
    connection_close(&first);
}

static void a_viewer_that_never_reads_is_owed_one_picture_at_most(void **state) {
    EmbedFixture *fixture = embed_start(state, false);
    viewer_attach(fixture);
    const AttachedViewer *viewer = fixture->debug->server.viewers[0];
    for (int i = 0; viewer->connection.out.size == 0; i++) {
        assert_in_range(i, 0, 5000);
        assert_int_equal(embed_run(fixture, 1), 1);
    }
    assert_int_equal(embed_run(fixture, 100), 100);
    assert_int_equal(viewer->connection.out.size, viewer->session.last_picture.size);
    viewer_look(fixture);
    assert_shows(fixture, "Live");
}

static void a_viewer_of_another_version_is_told_so(void **state) {
    EmbedFixture *fixture = embed_start(state, false);
    GameLink *link = &fixture->link;
    assert_true(game_link_connect(link));
    link->connection.out.bytes[link->connection.out.size - 1] = PROTOCOL_VERSION + 1;
    viewer_look(fixture);
    assert_true(link->is_hopeless && news_has(link, "built with Stance " STANCE_VERSION));
    assert_plays_on(fixture);
}

static void one_viewer_too_many_is_told_so(void **state) {
    EmbedFixture *fixture = embed_start(state, false);
    GameLink links[MAX_VIEWERS];
    for (size_t i = 0; i < MAX_VIEWERS; i++) {
        game_link_init(&links[i], NULL);
        assert_true(game_link_connect(&links[i]));
        embed_run(fixture, 1);
    }
    viewer_attach(fixture);
    assert_true(news_has(&fixture->link, "too many viewers"));
    for (size_t i = 0; i < MAX_VIEWERS; i++) game_link_free(&links[i]);
    assert_plays_on(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EMBED_TEST(a_game_can_be_found_only_while_the_library_is_open),
        EMBED_TEST(the_socket_is_in_a_folder_that_is_the_users_alone),
        EMBED_TEST(several_games_are_listed_and_taken_by_name),
        EMBED_TEST(a_viewer_finds_its_game_again_and_no_other),
        EMBED_TEST(a_list_has_a_line_for_each_entity),
        EMBED_TEST(a_viewer_that_hangs_up_leaves_the_game_playing_in_the_present),
        EMBED_TEST(so_does_one_that_falls_silent),
        EMBED_TEST(so_does_one_that_sends_rubbish),
        EMBED_TEST(a_viewer_that_leaves_takes_its_breakpoints_and_its_slow_motion),
        EMBED_TEST(a_pause_ends_with_the_viewer_that_made_it_though_another_stays),
        EMBED_TEST(a_viewer_that_never_reads_is_owed_one_picture_at_most),
        EMBED_TEST(a_viewer_of_another_version_is_told_so),
        EMBED_TEST(one_viewer_too_many_is_told_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
