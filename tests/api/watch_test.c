/* stance_watch. The tests wait as long as it takes, and so hold on a slow machine. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

#include "game.h"
#include "system.h"

enum { PATIENCE = 5000, A_WHILE = 150 }; /* in naps */

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

/* Watches until a reload is tried, or for that many naps. */
static stance_status watch_for(Game *game, int naps) {
    uint64_t revision = stance_revision(game->host);
    stance_status status = STANCE_OK;
    for (; naps > 0 && status == STANCE_OK && stance_revision(game->host) == revision; naps--) {
        nap();
        status = stance_watch(game->host);
    }
    return status;
}

static void assert_reload_prints(Game *game, const char *text) {
    assert_ok(game, watch_for(game, PATIENCE));
    assert_printed(game, text);
}

static void start_on_disk(Game *game) {
    game_write(game, "a/say.lua", "print 'one'");
    game_use_disk(game);
    assert_ok(game, game_load(game));
    assert_ok(game, watch_for(game, A_WHILE));
    assert_printed(game, "one\n");
}

static void a_save_that_keeps_the_size_and_the_date_is_caught(void **state) {
    Game *game = *state;
    start_on_disk(game);
    struct stat before;
    assert_int_equal(stat(game_path(game, "a/say.lua").text, &before), 0);
    const struct timespec dates[] = {before.st_atim, before.st_mtim};
    game_edit(game, "a/say.lua", "one", "two");
    assert_int_equal(utimensat(AT_FDCWD, game_path(game, "a/say.lua").text, dates, 0), 0);
    assert_reload_prints(game, "two\n");
}

static void a_save_right_after_a_load_is_caught(void **state) {
    Game *game = *state;
    start_on_disk(game);
    game_edit(game, "a/say.lua", "one", "two");
    assert_ok(game, stance_reload(game->host));
    game_edit(game, "a/say.lua", "two", "six");
    assert_reload_prints(game, "two\nsix\n");
}

static void a_save_by_rename_is_caught(void **state) {
    Game *game = *state;
    start_on_disk(game);
    game_write(game, "a/.swap", "print 'two'");
    assert_int_equal(rename(game_path(game, "a/.swap").text, game_path(game, "a/say.lua").text), 0);
    game_write(game, "a/.swap", "");
    assert_reload_prints(game, "two\n");
}

static void new_and_removed_files_are_caught(void **state) {
    Game *game = *state;
    start_on_disk(game);
    game_write(game, "a/b/c/new.lua", "print 'new'");
    assert_reload_prints(game, "new\none\n");
    game_remove(game, "a/say.lua");
    assert_reload_prints(game, "new\n");
}

static void a_data_file_is_watched_once_it_is_asked_for(void **state) {
    Game *game = *state;
    game_write(game, "words/say.txt", "one");
    game_write(game, "say.lua", "print(read_data 'words/say.txt')");
    game_use_disk(game);
    assert_ok(game, game_load(game));
    assert_ok(game, watch_for(game, A_WHILE));
    game_edit(game, "words/say.txt", "one", "two");
    assert_reload_prints(game, "one\ntwo\n");
    game_remove(game, "words/say.txt");
    assert_fails(game, watch_for(game, PATIENCE), STANCE_SCRIPT_ERROR, "no such file");
    game_write(game, "words/say.txt", "six");
    assert_reload_prints(game, "six\n");
}

static void move(const Game *game, const char *from, const char *to) {
    assert_int_equal(rename(game_path(game, from).text, game_path(game, to).text), 0);
}

/* Assets are read and watched as data files are. */
static void scripts_and_data_follow_a_folder_that_is_swapped_for_another(void **state) {
    Game *game = *state;
    game_write(game, "live/say.lua", "print('old', read_data 'say.txt')");
    game_write(game, "live/say.txt", "old");
    game_write(game, "next/say.lua", "print('new', read_data 'say.txt')");
    game_write(game, "next/say.txt", "new");
    game_use_disk(game);
    assert_ok(game, stance_load(game->host, game_path(game, "live").text));
    assert_ok(game, watch_for(game, A_WHILE));
    move(game, "live", "spare");
    move(game, "next", "live");
    assert_reload_prints(game, "old\told\nnew\tnew\n");
    assert_ok(game, watch_for(game, A_WHILE));
    game_write(game, "live/say.txt", "newer");
    assert_reload_prints(game, "new\tnewer\n");
    move(game, "live", "next");
    move(game, "spare", "live");
    assert_reload_prints(game, "old\told\n");
}

static void a_file_that_was_only_touched_is_no_edit(void **state) {
    Game *game = *state;
    start_on_disk(game);
    game_write(game, "a/say.lua", "print 'one'");
    game_write(game, "a/notes.txt", "");
    assert_ok(game, watch_for(game, A_WHILE));
    assert_int_equal(stance_revision(game->host), 1);
}

static void a_file_that_keeps_changing_is_not_loaded(void **state) {
    Game *game = *state;
    start_on_disk(game);
    for (int i = 0; i < A_WHILE; i++) {
        char half[64];
        (void)snprintf(half, sizeof half, "print(%d", i);
        nap();
        double written = stance_system_clock();
        game_write(game, "a/say.lua", half);
        stance_status status = stance_watch(game->host);
        bool stalled = stance_system_clock() - written > 0.02; /* so the file may have settled */
        if (!stalled) assert_ok(game, status);
    }
    game_write(game, "a/say.lua", "print 'whole'");
    assert_reload_prints(game, "whole\n");
}

static void a_broken_edit_fails_one_call_and_shows_until_it_is_undone(void **state) {
    Game *game = *state;
    start_on_disk(game);
    game_write(game, "a/say.lua", "(");
    assert_fails(game, watch_for(game, PATIENCE), STANCE_SCRIPT_ERROR, "a/say.lua:1: ");
    assert_ok(game, watch_for(game, A_WHILE));
    assert_non_null(stance_problem(game->host));
    game_write(game, "a/say.lua", "print 'one'");
    for (int naps = 0; naps < PATIENCE && stance_problem(game->host); naps++) {
        assert_ok(game, watch_for(game, 1));
    }
    assert_null(stance_problem(game->host));
    assert_log_count(game, STANCE_ERROR, 1);
}

static void a_file_reader_is_watched_too(void **state) {
    Game *game = *state;
    game_write(game, "say.lua", "(");
    assert_int_equal(game_load(game), STANCE_SCRIPT_ERROR);
    assert_ok(game, watch_for(game, A_WHILE));
    game_write(game, "say.lua", "print 'fixed'");
    assert_reload_prints(game, "fixed\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_save_that_keeps_the_size_and_the_date_is_caught),
        GAME_TEST(a_save_right_after_a_load_is_caught),
        GAME_TEST(a_save_by_rename_is_caught),
        GAME_TEST(new_and_removed_files_are_caught),
        GAME_TEST(a_data_file_is_watched_once_it_is_asked_for),
        GAME_TEST(scripts_and_data_follow_a_folder_that_is_swapped_for_another),
        GAME_TEST(a_file_that_was_only_touched_is_no_edit),
        GAME_TEST(a_file_that_keeps_changing_is_not_loaded),
        GAME_TEST(a_broken_edit_fails_one_call_and_shows_until_it_is_undone),
        GAME_TEST(a_file_reader_is_watched_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
