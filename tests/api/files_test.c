/* Which files make up a game, and how they reach each other. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "game.h"

#define SAYS_HELLO "return machine 'main' { enter = function() print 'hello' end }"

static void link_in(const Game *game, const char *name, const char *target) {
    assert_int_equal(symlink(target, game_path(game, name).text), 0);
}

static void unlink_in(const Game *game, const char *name) {
    assert_int_equal(unlink(game_path(game, name).text), 0);
}

static void hidden_files_backups_tests_and_libraries_do_not_run(void **state) {
    Game *game = *state;
    const char *names[] = {".hidden.lua", ".git/a.lua", "a/.#b.lua", "#a.lua",     "a.lua~",
                           "a~.lua",      "old~/a.lua", "a.lua.bak", "a_test.lua", "lib/a.lua"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) game_write(game, names[i], "error()");
    game_write(game, "a/lib/runs.lua", "print(...)");
    assert_ok(game, game_load(game));
    assert_printed(game, "a.lib.runs\ta/lib/runs.lua\n");
    game_use_disk(game);
    assert_ok(game, game_load(game));
    assert_printed(game, "a.lib.runs\ta/lib/runs.lua\n");
}

static void files_run_once_in_order_of_path_after_conf(void **state) {
    Game *game = *state;
    game_write(game, "z.lua", "print 'z' return false");
    game_write(game, "b/init.lua", "print 'b'");
    game_write(game, "m.lua", "print 'm'");
    game_write(game, "a.lua", "print(require 'z', require 'z', require 'b', require 'b/init')");
    game_write(game, "conf.lua", "print 'conf' return {}");
    assert_ok(game, game_load(game));
    assert_printed(game, "conf\nz\nb\nfalse\tfalse\ttrue\ttrue\nm\n");
}

static void the_way_a_file_was_saved_makes_no_difference(void **state) {
    Game *game = *state;
    const char *forms[] = {
        "\xef\xbb\xbf--\nprint [[a\nb]]\nerror 'x'", "--\r\nprint [[a\r\nb]]\r\nerror 'x'\r\n",
        "--\rprint [[a\rb]]\rerror 'x'\r", "#!/usr/bin/lua\nprint [[a\nb]]\n\terror 'x'",
        "\xef\xbb\xbf#!lua\r\nprint [[a\nb]]\r\nerror 'x'"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        game_write(game, "ärger im wald/ü.lua", forms[i]);
        assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "ärger im wald/ü.lua:4: x");
        assert_printed(game, "a\nb\n");
    }
}

static void a_common_slip_of_syntax_comes_with_advice(void **state) {
    static const struct {
        const char *code, *words;
    } slips[] = {
        {"local a = 1\nif a != 2 then end", "Lua writes ~= for !="},
        {"local a = 1\nif !a then end", "Lua writes 'not' for !"},
        {"local a = 1\nreturn a && a", "Lua writes 'and' for &&"},
        {"local a = '!' a += 1", "Lua has no +="},
        {"return {\n a = 1 -- one\n\n b = 2 }", "comma or a } missing at the end of line 2?"},
    };
    Game *game = *state;
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
        game_write(game, "a.lua", slips[i].code);
        assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, slips[i].words);
    }
    game_write(game, "a.lua", "return {\n a = '+=',\n b c } -- !");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "near 'c'");
    assert_null(strchr(stance_error(game->host), ';'));
}

static void a_missing_return_and_a_called_callback_come_with_advice(void **state) {
    Game *game = *state;
    game_write(game, "view.lua", "local view = {}");
    game_write(game, "a.lua", "local view = require 'view' return view.hero");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "lacks its `return`");
    game_write(game, "a.lua", "local view = require 'view' ;(function() return view.hero end)()");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "lacks its `return`");
    game_write(game, "a.lua", "local target = false return target.x");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "(local 'target')\n");
    game_write(game, "a.lua", "local function f(self) self.x = 1 end return { enter = f() }");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "does not call it");
}

static void a_file_that_is_no_text_is_named_for_what_it_is(void **state) {
    static const struct {
        char bytes[8];
        const char *words;
    } files[] = {{"\xff\xfer\0e\0t", "UTF-16"}, {"\xfe\xff\0r\0e\0t", "UTF-16"},
                 {"r\0e\0t\0u", "UTF-16"},      {"\xff\xfe\0\0r\0\0", "UTF-32"},
                 {"\x1bLuaT\0\0", "bytecode"},  {"x=\xe2\x80\x9chi ", "curly quote"}};
    Game *game = *state;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        game_write_bytes(game, "a.lua", files[i].bytes, sizeof files[i].bytes);
        assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, files[i].words);
        assert_error_has(game, "a.lua:1: ");
    }
}

static void a_script_may_be_as_large_as_the_limit(void **state) {
    Game *game = *state;
    game->config.max_script_size = 8;
    game_use_disk(game);
    game_write(game, "a.lua", "return 1");
    assert_ok(game, game_load(game));
    game_write(game, "a.lua", "return 12");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "a.lua:1: the file is too large");
}

static void a_syntax_error_names_a_long_path_in_full(void **state) {
    Game *game = *state;
    char path[80] = "";
    char wanted[120];
    for (int length = 50; length < 62; length++) {
        (void)snprintf(path, sizeof path, "%0*d.lua", length, 0);
        (void)snprintf(wanted, sizeof wanted, "%s:2: unexpected symbol", path);
        game_write(game, path, "\n)");
        assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, wanted);
        game_remove(game, path);
    }
}

static void require_says_why_it_finds_nothing(void **state) {
    static const char *const calls[][2] = {
        {"require 'enemies.ork'", "did you mean 'enemies.orc'?"},
        {"require 'orc'", "did you mean 'enemies.orc'?"},
        {"require 'vector'", "did you mean 'lib.vector'?"},
        {"require '../secret'", "inside the game's folder"},
        {"require '/etc/passwd'", "inside the game's folder"},
        {"require 'enemies..orc'", "inside the game's folder"},
        {"require 'enemies.orc\\0x'", "a NUL"},
        {"require()", "not nil"},
    };
    Game *game = *state;
    game_write(game, "enemies/orc.lua", "");
    game_write(game, "lib/vector.lua", "");
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        game_write(game, "main.lua", calls[i][0]);
        assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, calls[i][1]);
        assert_error_has(game, "main.lua:1: ");
    }
}

static void a_cycle_of_requires_is_shown_once(void **state) {
    Game *game = *state;
    game_write(game, "a.lua", "require 'b'");
    game_write(game, "b.lua", "require 'c'");
    game_write(game, "c.lua", "\nrequire 'b'");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "b.lua -> c.lua -> b.lua");
    assert_error_has(game, "c.lua:2: ");
    assert_log_count(game, STANCE_ERROR, 1);
}

static void a_broken_module_is_blamed_and_not_those_who_need_it(void **state) {
    Game *game = *state;
    game_write(game, "a.lua", "require 'shared'");
    game_write(game, "z.lua", "require 'shared'");
    game_write(game, "shared.lua", "print 'ran' error 'oops'");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "shared.lua:1: oops");
    assert_log_count(game, STANCE_ERROR, 1);
    assert_printed(game, "ran\n");
}

static void a_runaway_module_is_stopped_and_blamed(void **state) {
    Game *game = *state;
    game->config.watchdog_seconds = 0.02;
    game_restart(game);
    game_write(game, "a.lua", "while true do pcall(require, 'spin') end");
    game_write(game, "spin.lua", "\nwhile true do end");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "spin.lua:2: ");
}

static void libraries_share_globals_that_the_game_cannot_see(void **state) {
    Game *game = *state;
    game_write(game, "lib/tween/init.lua", "require 'tween.easing' return Easing");
    game_write(game, "lib/tween/easing.lua", "Easing = Easing or 'smooth'");
    game_write(game, "main.lua", "print(require 'lib.tween') print(Easing)");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR,
                 "main.lua:1: undefined global 'Easing'");
    assert_printed(game, "smooth\n");
}

static void require_gives_the_standard_libraries_that_scripts_have(void **state) {
    Game *game = *state;
    game_write(game, "lib/url.lua", "return require 'string' == string");
    game_write(game, "main.lua",
               "print(require 'lib.url', require 'math' == math, (pcall(require, 'os')))");
    assert_ok(game, game_load(game));
    assert_printed(game, "true\ttrue\tfalse\n");
}

static void a_callback_may_require_but_the_file_cannot_change_the_game(void **state) {
    Game *game = *state;
    game_write(game, "lib/late.lua", "print 'runs' return 7");
    game_write(game, "lib/rude.lua", "\nspawn 'main'");
    game_play(game, LUA(return machine "main" {
        on("late", function() print(require "lib.late", require "lib.late"); raise "still playing" end),
        on("rude", function() require "lib.rude" end) }));
    game_write(game, "lib/late.lua", "return 'not reloaded yet'");
    assert_ok(game, game_dispatch(game, game->main, "late"));
    assert_printed(game, "runs\n7\t7\n");
    assert_fails(game, game_dispatch(game, game->main, "rude"), STANCE_SCRIPT_ERROR,
                 "lib/rude.lua:2: ");
    assert_int_equal(stance_entities(game->host, NULL, NULL, 0), 1);
}

static void two_machines_cannot_share_a_name(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua", "return machine 'orc' {}");
    game_write(game, "alias.lua", "return require 'orc'");
    assert_ok(game, game_load(game));
    assert_string_equal(stance_machine_at(game->host, 0)->file, "orc.lua");
    game_write(game, "orc copy.lua", "return machine 'orc' {}");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR,
                 "two machines are named 'orc': orc copy.lua returns this one, and orc.lua");
}

static void a_machine_that_is_not_returned_draws_a_warning(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua", "\nmachine 'orc' {}");
    assert_ok(game, game_load(game));
    assert_logged(game, STANCE_WARNING, "orc.lua:2: the machine 'orc' is not in the game");
    assert_null(stance_machine_at(game->host, 0));
}

static void a_missing_folder_is_named_and_may_appear_later(void **state) {
    Game *game = *state;
    game_use_disk(game);
    assert_fails(game, stance_reload(game->host), STANCE_NOT_FOUND, "call stance_load first");
    game_write(game, "plain", "");
    assert_fails(game, stance_load(game->host, game_path(game, "plain").text), STANCE_NOT_FOUND,
                 "a file, not a folder");
    assert_fails(game, stance_load(game->host, game_path(game, "later").text), STANCE_NOT_FOUND,
                 "later': it does not exist");
    game_write(game, "later/main.lua", SAYS_HELLO);
    assert_ok(game, stance_reload(game->host));
    game_spawn(game, "main");
    assert_printed(game, "hello\n");
}

static void links_out_of_the_folder_are_never_followed(void **state) {
    Game *game = *state;
    game_write(game, "game-private/secret.lua", "print 'secret'");
    game_write(game, "game/main.lua",
               "print(pcall(require, 'file')) print((pcall(require, 'folder.secret')))");
    game_use_disk(game);
    link_in(game, "game/file.lua", "../game-private/secret.lua");
    link_in(game, "game/folder", "../game-private");
    assert_ok(game, stance_load(game->host, game_path(game, "game").text));
    assert_printed(game,
                   "false\trequire cannot use file.lua: it is a symbolic link out of the game's "
                   "folder\nfalse\n");
    assert_log_count(game, STANCE_WARNING, 2);
    unlink_in(game, "game/file.lua");
    unlink_in(game, "game/folder");
}

static void cycles_of_links_and_pipes_are_passed_over(void **state) {
    Game *game = *state;
    game_write(game, "a/main.lua", SAYS_HELLO);
    game_write(game, "b/module.lua", "");
    game_write(game, ".store/orc.lua", "return machine 'orc' {}");
    game_use_disk(game);
    const char *links[][2] = {{"a/to_b", "../b"}, {"b/to_a", "../a"},
                              {"again", "."},     {"self.lua", "self.lua"},
                              {"lost.lua", "x"},  {"orc.lua", ".store/orc.lua"}};
    for (size_t i = 0; i < sizeof links / sizeof *links; i++)
        link_in(game, links[i][0], links[i][1]);
    assert_int_equal(mkfifo(game_path(game, "pipe.lua").text, 0600), 0);
    assert_ok(game, game_load(game));
    game_spawn(game, "main");
    game_spawn(game, "orc");
    assert_logged(game, STANCE_WARNING,
                  "again:1: passed over, as it is a symbolic link into a cycle");
    assert_logged(game, STANCE_WARNING, "pipe.lua:1: passed over, as it is a pipe");
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) unlink_in(game, links[i][0]);
    unlink_in(game, "pipe.lua");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(hidden_files_backups_tests_and_libraries_do_not_run),
        GAME_TEST(files_run_once_in_order_of_path_after_conf),
        GAME_TEST(the_way_a_file_was_saved_makes_no_difference),
        GAME_TEST(a_file_that_is_no_text_is_named_for_what_it_is),
        GAME_TEST(a_common_slip_of_syntax_comes_with_advice),
        GAME_TEST(a_missing_return_and_a_called_callback_come_with_advice),
        GAME_TEST(a_script_may_be_as_large_as_the_limit),
        GAME_TEST(a_syntax_error_names_a_long_path_in_full),
        GAME_TEST(require_says_why_it_finds_nothing),
        GAME_TEST(a_cycle_of_requires_is_shown_once),
        GAME_TEST(a_broken_module_is_blamed_and_not_those_who_need_it),
        GAME_TEST(a_runaway_module_is_stopped_and_blamed),
        GAME_TEST(libraries_share_globals_that_the_game_cannot_see),
        GAME_TEST(require_gives_the_standard_libraries_that_scripts_have),
        GAME_TEST(a_callback_may_require_but_the_file_cannot_change_the_game),
        GAME_TEST(two_machines_cannot_share_a_name),
        GAME_TEST(a_machine_that_is_not_returned_draws_a_warning),
        GAME_TEST(a_missing_folder_is_named_and_may_appear_later),
        GAME_TEST(links_out_of_the_folder_are_never_followed),
        GAME_TEST(cycles_of_links_and_pipes_are_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
