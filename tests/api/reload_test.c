/* A reload as a whole. What it does to states and timers is in the core's tests. */
#include <stdio.h>

#include "api/last_failure.h"
#include "game.h"
#include "loader/load_hooks.h"
#include "save/changed_locals.h"

#define SPEAKER                                                                                    \
    "local WORD = 'old'\n"                                                                         \
    "return machine 'main' { on('say', function() print(WORD, math.extra) end) }"

static void assert_says(Game *game, const char *words) {
    assert_ok(game, game_dispatch(game, game->main, "say"));
    assert_printed(game, words);
}

static void nothing_runs_if_no_content_changed(void **state) {
    Game *game = *state;
    game_write(game, "a.lua", "print 'a'\n");
    game_play(game, SPEAKER);
    assert_printed(game, "a\n");
    game_write(game, "a.lua", "\xef\xbb\xbfprint 'a'\r\n");
    game_write(game, "a_test.lua", "");
    assert_ok(game, stance_reload(game->host));
    assert_printed(game, "");
    assert_int_equal(stance_revision(game->host), 1);
    assert_log_count(game, STANCE_INFO, 0);
}

static void every_file_runs_again_in_a_fresh_environment(void **state) {
    Game *game = *state;
    game_write(game, "a.lua", "print(math.extra) math.extra = 1");
    game_play(game, SPEAKER);
    game_edit(game, "main.lua", "old", "new");
    assert_ok(game, stance_reload(game->host));
    assert_says(game, "nil\nnil\nnew\t1\n");
    assert_int_equal(stance_revision(game->host), 2);
}

static void a_failed_reload_leaves_no_trace_in_the_old_code(void **state) {
    Game *game = *state;
    game_write(game, "a.lua",
               "math.extra = 'kept' function string.shout() return 'kept' end return 'kept'");
    game_play(game, LUA(return machine "main" { on("say", function() print(math.extra, require "a", ("x"):shout()) end) }));
    game_write(game, "a.lua",
               "math.extra = 'lost' function string.shout() return 'lost' end return 'lost'");
    game_write(game, "z.lua", "error()");
    assert_int_equal(stance_reload(game->host), STANCE_SCRIPT_ERROR);
    assert_says(game, "kept\tkept\tkept\n");
    game_remove(game, "z.lua");
    assert_ok(game, stance_reload(game->host));
    assert_says(game, "lost\tlost\tlost\n");
}

static void a_broken_game_fails_each_time_but_is_logged_once(void **state) {
    Game *game = *state;
    game_play(game, SPEAKER);
    game_edit(game, "main.lua", "end)", "ned)");
    for (int i = 0; i < 3; i++) {
        assert_fails(game, stance_reload(game->host), STANCE_SCRIPT_ERROR, "main.lua:2: ");
    }
    assert_log_count(game, STANCE_ERROR, 1);
    const stance_problem_info *fault = stance_host_load_fault(game->host);
    assert_string_equal(fault->file, "main.lua");
    assert_int_equal(fault->line, 2);
    assert_non_null(strstr(fault->source, "ned) }"));
    assert_says(game, "old\tnil\n");
}

static void undoing_a_broken_edit_clears_the_fault(void **state) {
    Game *game = *state;
    game_play(game, SPEAKER);
    for (int round = 1; round <= 2; round++) {
        game_edit(game, "main.lua", "end)", "ned)");
        assert_int_equal(stance_reload(game->host), STANCE_SCRIPT_ERROR);
        game_edit(game, "main.lua", "ned)", "end)");
        assert_ok(game, stance_reload(game->host));
        assert_null(stance_host_load_fault(game->host));
        assert_log_count(game, STANCE_ERROR, round);
    }
    assert_int_equal(stance_revision(game->host), 1);
    assert_logged(game, STANCE_INFO, "the edit that did not load is undone\n");
}

static stance_status do_nothing(stance_call *call, void *context) {
    (void)call;
    (void)context;
    return STANCE_OK;
}

static void defining_what_was_missing_rescues_a_load(void **state) {
    Game *game = *state;
    game_write(game, "a.lua", "beep()");
    assert_int_equal(game_load(game), STANCE_SCRIPT_ERROR);
    assert_ok(game, stance_define(game->host, "beep", do_nothing, NULL));
    assert_ok(game, stance_reload(game->host));
}

static void the_report_names_the_files(void **state) {
    Game *game = *state;
    game_write(game, "gone.lua", "");
    game_write(game, "same.lua", "");
    game_play(game, SPEAKER);
    game_remove(game, "gone.lua");
    game_write(game, "added.lua", "");
    game_edit(game, "main.lua", "old", "new");
    assert_ok(game, stance_reload(game->host));
    assert_logged(game, STANCE_INFO, "reloaded added.lua (new), main.lua, gone.lua (gone)\n");
}

static void a_callback_that_fails_meanwhile_leaves_the_reload_standing(void **state) {
    Game *game = *state;
    game_play(game, "return machine 'main' { state 'a' {} }");
    game_edit(game, "main.lua", "'a' {}", "'b' { enter = function() error 'oops' end }");
    assert_ok(game, stance_reload(game->host));
    assert_logged(game, STANCE_ERROR, "oops");
    assert_non_null(stance_host_play_fault(game->host));
    assert_true(stance_inspect(game->host, game->main)->held);
    game_edit(game, "main.lua", "error", "print");
    assert_ok(game, stance_reload(game->host));
    assert_null(stance_host_play_fault(game->host));
    assert_printed(game, "oops\n");
}

static void reentering_takes_the_machines_last_edited(void **state) {
    Game *game = *state;
    game_write(game, "part.lua", "return state 's' { enter = function() print 'part' end }");
    game_write(game, "orc.lua", "return machine 'orc' { require 'part' }");
    game_play(game, "return machine 'main' { state 's' { enter = function() print 'old' end } }");
    game_spawn(game, "orc");
    assert_ok(game, stance_reenter(game->host));
    assert_printed(game, "old\npart\n");
    game_edit(game, "main.lua", "old", "new");
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, stance_reenter(game->host));
    assert_printed(game, "new\n");
    game_edit(game, "part.lua", "'part'", "'piece'");
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, stance_reenter(game->host));
    assert_printed(game, "piece\n");
}

static void reentering_takes_the_users_of_an_edited_module_or_data_file(void **state) {
    Game *game = *state;
    game_write(game, "cry.txt", "ugh");
    game_write(game, "voice.lua", "return { loud = '!' }");
    game_write(game, "speech.lua", "return read_data 'cry.txt' .. require('voice').loud");
    game_write(game, "bat.lua", "return machine 'bat' { state 's' { enter = print } }");
    game_play(game, "local cry = require 'speech'\n"
                    "return machine 'main' { state 's' { enter = function() print(cry) end } }");
    game_spawn(game, "bat");
    const char *const edits[][4] = {{"voice.lua", "!", "?", "ugh?\n"},
                                    {"cry.txt", "ugh", "grr", "grr?\n"}};
    for (size_t i = 0; i < 2; i++) {
        game_edit(game, edits[i][0], edits[i][1], edits[i][2]);
        assert_ok(game, stance_reload(game->host));
        game_forget_logs(game);
        assert_ok(game, stance_reenter(game->host));
        assert_logged(game, STANCE_INFO, "entered afresh the states of main\n");
        assert_printed(game, edits[i][3]);
    }
}

static void reentering_says_why_it_entered_nothing(void **state) {
    static const char *const edits[][3] = {
        {"spare.lua", "return 1", "no machine uses what was edited"},
        {"bat.lua", "return machine 'bat' {}", "no entity of an edited machine is running"}};
    Game *game = *state;
    game_play(game, "return machine 'main' { state 's' {} }");
    assert_ok(game, stance_reenter(game->host));
    assert_logged(game, STANCE_INFO, "nothing to enter afresh: no file has been edited");
    for (size_t i = 0; i < 2; i++) {
        game_write(game, edits[i][0], edits[i][1]);
        assert_ok(game, stance_reload(game->host));
        assert_ok(game, stance_reenter(game->host));
        assert_logged(game, STANCE_INFO, edits[i][2]);
    }
}

static void the_fix_of_a_broken_first_load_is_logged(void **state) {
    Game *game = *state;
    game_write(game, "main.lua", "return machine 'main' {");
    assert_int_equal(game_load(game), STANCE_SCRIPT_ERROR);
    game_edit(game, "main.lua", "{", "{}");
    assert_ok(game, stance_reload(game->host));
    assert_logged(game, STANCE_INFO, "the scripts are fixed, and loaded");
}

static void a_script_with_a_miscased_name_or_another_encoding_is_named(void **state) {
    Game *game = *state;
    game_write(game, "orc.LUA", "return machine 'orc' {}");
    game_write(game, "Conf.lua", "return {}");
    game_write(game, "cafe.lua", "\nreturn 'caf\xe9'");
    for (int on_disk = 0; on_disk <= 1; on_disk++) {
        if (on_disk) game_use_disk(game);
        assert_ok(game, game_load(game));
        assert_logged(game, STANCE_WARNING, "orc.LUA:1: passed over");
        assert_logged(game, STANCE_WARNING, "Conf.lua:1: ");
        assert_logged(game, STANCE_WARNING, "cafe.lua:2: this line is not UTF-8");
    }
}

static void a_local_that_callbacks_changed_is_warned_of(void **state) {
    Game *game = *state;
    game_write(game, "score.lua",
               "local M = { best = {} }\nfunction M.add() M.best[1] = 1 end return M");
    game_play(game,
              "local LIMITS, NAN = { 1, { 2.5 } }, 0 / 0\n"
              "local idle, count = 0, 0\n"
              "local function bump() count = count + idle + LIMITS[1] + NAN end\n"
              "return machine 'main' { on('x', function() bump() require('score').add() end) }");
    game_write(game, "a.lua", "");
    assert_ok(game, stance_reload(game->host));
    assert_log_count(game, STANCE_WARNING, 0);
    LocalReport changed[MAX_LOCAL_REPORTS];
    assert_int_equal(stance_changed_locals(game->host, changed), 0);
    assert_ok(game, game_dispatch(game, game->main, "x"));
    assert_int_equal(stance_changed_locals(game->host, changed), 2);
    assert_string_equal(changed[0].name, "count");
    assert_int_equal(changed[0].line, 2);
    assert_string_equal(changed[1].file, "score.lua");
    assert_true(changed[1].is_inside);
    game_remove(game, "a.lua");
    assert_ok(game, stance_reload(game->host));
    assert_logged(game, STANCE_WARNING, "main.lua:2: callbacks changed the local 'count'");
    assert_logged(game, STANCE_WARNING, "score.lua:1: callbacks changed a table in the local 'M'");
    assert_log_count(game, STANCE_WARNING, 2);
}

static void write_version(Game *game, int version) {
    char script[512];
    (void)snprintf(script, sizeof script,
                   "local Bag = register('Bag', { size = %d })\n"
                   "return machine 'main' { data = { n = %d, bag = setmetatable({}, Bag) },\n"
                   "  on('say', function(self) print(self.n, getmetatable(self.bag).size) end),\n"
                   "  state 's%d' { sequence { wait(1), print } } }",
                   version, version, version % 2);
    game_write(game, "main.lua", script);
}

/* The collector makes memory rise and fall, so this compares the troughs. One can be over a
 * hundred reloads from the next. */
static size_t least_memory_over(Game *game, int first, int count) {
    size_t least = SIZE_MAX;
    for (int version = first; version < first + count; version++) {
        write_version(game, version);
        game_write(game, "z.lua", version % 10 ? "" : "error()");
        assert_int_equal(stance_reload(game->host), version % 10 ? STANCE_OK : STANCE_SCRIPT_ERROR);
        game_forget_logs(game);
        if (game->memory.bytes < least) least = game->memory.bytes;
    }
    return least;
}

static void memory_stays_flat_over_a_thousand_reloads(void **state) {
    Game *game = *state;
    write_version(game, 0);
    assert_ok(game, game_load(game));
    game->main = game_spawn(game, "main");
    size_t early = least_memory_over(game, 1, 300);
    least_memory_over(game, 301, 400);
    assert_in_range(least_memory_over(game, 701, 299), 0, early + early / 4);
    assert_says(game, "999\t999\n");
}

static void a_reload_without_memory_changes_nothing(void **state) {
    Game *game = *state;
    write_version(game, 1);
    game_write(game, "conf.lua", "return { input = { jump = 'space' } }");
    for (size_t granted = 0, refusals = 1; refusals > 0; granted++) {
        write_version(game, 1);
        game_restart(game);
        assert_ok(game, game_load(game));
        game->main = game_spawn(game, "main");
        write_version(game, 2);
        refusals = game->memory.refusals;
        game_refuse_memory(game, granted, 2);
        stance_status status = stance_reload(game->host);
        refusals = game->memory.refusals - refusals;
        game_grant_memory(game);
        if (status != STANCE_OK) {
            assert_fails(game, status, STANCE_NO_MEMORY, "memory");
            assert_says(game, "1\t1\n");
            assert_ok(game, stance_reload(game->host));
            assert_says(game, "2\t2\n");
        }
        assert_in(game, game->main, "s0");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(nothing_runs_if_no_content_changed),
        GAME_TEST(every_file_runs_again_in_a_fresh_environment),
        GAME_TEST(a_failed_reload_leaves_no_trace_in_the_old_code),
        GAME_TEST(a_broken_game_fails_each_time_but_is_logged_once),
        GAME_TEST(undoing_a_broken_edit_clears_the_fault),
        GAME_TEST(defining_what_was_missing_rescues_a_load),
        GAME_TEST(the_report_names_the_files),
        GAME_TEST(a_callback_that_fails_meanwhile_leaves_the_reload_standing),
        GAME_TEST(reentering_takes_the_machines_last_edited),
        GAME_TEST(reentering_takes_the_users_of_an_edited_module_or_data_file),
        GAME_TEST(reentering_says_why_it_entered_nothing),
        GAME_TEST(the_fix_of_a_broken_first_load_is_logged),
        GAME_TEST(a_script_with_a_miscased_name_or_another_encoding_is_named),
        GAME_TEST(a_local_that_callbacks_changed_is_warned_of),
        GAME_TEST(memory_stays_flat_over_a_thousand_reloads),
        GAME_TEST(a_reload_without_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
