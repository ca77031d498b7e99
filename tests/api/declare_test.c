/* Game functions with a signature, and the definitions that the host writes of them. */
#include <stdio.h>

#include "game.h"
#include "saved.h"

#define DEFINITIONS ".stance/definitions/c_game.lua"

/* Counts its calls, and returns the stance_type of its first argument. */
static stance_status count_call(stance_call *call, void *calls) {
    ++*(int *)calls;
    return stance_call_return(call, stance_integer(stance_call_argument(call, 0).type));
}

/* Runs `code` in an entity whose `user` is `user`. Returns how often `act` was called. */
static int run(Game *game, const char *signature, const char *code, void *user) {
    static int calls;
    calls = 0;
    game_restart(game);
    assert_ok(game, stance_declare(game->host, "act", signature, count_call, &calls));
    game_write(game, "main.lua", "return machine 'main' { enter = function(self) CODE end }");
    game_edit(game, "main.lua", "CODE", code);
    assert_ok(game, game_load(game));
    stance_spawn(game->host, "main", user, NULL, 0);
    return calls;
}

static void each_type_takes_its_own_values_and_no_others(void **state) {
    static const char *const cases[][4] = {
        {"(a: number)", "act(1.5)", "act('1')", "must be a number, not a string"},
        {"(a: integer)", "act(2.0)", "act(2.5)", "must be a whole number, not 2.5"},
        {"(a: string)", "act('')", "act(1)", "must be a string, not 1"},
        {"(a: boolean)", "act(false)", "act()", "must be true or false, not nil"},
        {"(a: table)", "act({})", "act(print)", "must be a table, not a function"},
        {"(a: entity)", "act(self)", "act({})", "must be an entity, not a table"},
        {"(a: function)", "act(print)", "act(true)", "must be a function, not a boolean"},
        {"(a?: number)", "act(nil)", "act('')", "must be a number, not a string"},
        {"(a: number?)", "act()", "act('')", "must be a number, not a string"},
    };
    Game *game = *state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(run(game, cases[i][0], cases[i][1], NULL), 1);
        assert_log_count(game, STANCE_ERROR, 0);
        assert_int_equal(run(game, cases[i][0], cases[i][2], NULL), 0);
        assert_logged(game, STANCE_ERROR, "main.lua:1: act: argument 1 (a) ");
        assert_logged(game, STANCE_ERROR, cases[i][3]);
    }
}

static void any_and_extra_arguments_are_let_through(void **state) {
    Game *game = *state;
    assert_int_equal(run(game, "(a: any)", "act() act({}) act(1, 2, 3)", NULL), 3);
    assert_int_equal(run(game, "(a: number, ...): any -- Acts.", "act(1, 'b', {})", NULL), 1);
}

static void a_whole_float_arrives_as_an_integer(void **state) {
    Game *game = *state;
    char wanted[8];
    snprintf(wanted, sizeof wanted, "%d\n", STANCE_INTEGER);
    run(game, "(a: integer)", "print(act(2.0))", NULL);
    assert_printed(game, wanted);
}

static void user_is_no_argument_and_must_be_there(void **state) {
    Game *game = *state;
    assert_int_equal(run(game, "(user, a: number)", "act(1)", game), 1);
    assert_int_equal(run(game, "(user, a: number)", "act(1)", NULL), 0);
    assert_logged(game, STANCE_ERROR, "act: main#1 has no body");

    game_write(game, "main.lua", "act(1)");
    assert_fails(game, stance_reload(game->host), STANCE_SCRIPT_ERROR, "while a file loads");
}

static void a_signature_that_does_not_parse_says_where(void **state) {
    static const char *const cases[][2] = {
        {"a: number", "expected '(' at 'a: number'"},
        {"(a)", "expected ':' and a type at ')'"},
        {"(a: float)", "at 'float)'"},
        {"(a: number, user)", "expected ':' and a type"},
        {"(a: number", "expected ')' at its end"},
        {"(..., a: number)", "expected ')'"},
        {"() number", "expected ':' or '--'"},
        {"() -- two\nlines", "it must be one line"},
    };
    Game *game = *state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(game, stance_declare(game->host, "act", cases[i][0], count_call, NULL),
                     STANCE_BAD_ARGUMENT, cases[i][1]);
    }
    game_play(game, "print(pcall(function() return act end) == false) return machine 'main' {}");
    assert_printed(game, "true\n");
}

static void a_games_own_name_wins_over_a_newer_word(void **state) {
    static const char *const names[] = {"has_tag", "read_data", "set_player", "input.down"};
    Game *game = *state;
    int calls = 0;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_ok(game, stance_define(game->host, names[i], count_call, &calls));
    }
    game_play(game, "has_tag() read_data() set_player() input.down() return machine 'main' {}");
    assert_int_equal(calls, 4);
}

/* ---- The definitions ------------------------------------------------------------------------ */

typedef struct Ship {
    struct {
        float x;
    } at;
    int hp;
} Ship;

static void declare_ship(Game *game) {
    static const stance_member members[] = {
        STANCE_MEMBER(Ship, at.x, STANCE_C_FLOAT),
        STANCE_MEMBER(Ship, hp, STANCE_C_INT | STANCE_READ_ONLY),
    };
    game_write(game, "main.lua", "return machine 'main' {}");
    game_use_disk(game);
    assert_ok(game, stance_bind(game->host, "body", members, 2));
    assert_ok(game, stance_declare(game->host, "gun.fire",
                                   "(user, speed: number, kind?: string): boolean -- Fires.",
                                   count_call, NULL));
}

static void assert_defined(Game *game, const char *words) {
    Saved file = saved_from_file(game_path(game, DEFINITIONS).text);
    char text[4096];
    snprintf(text, sizeof text, "%.*s", (int)file.size, (const char *)file.bytes);
    saved_free(file);
    if (!strstr(text, words)) fail_msg("wanted \"%s\" in:\n%s", words, text);
}

static bool has_definitions(const Game *game) {
    FILE *file = fopen(game_path(game, DEFINITIONS).text, "r");
    if (file) fclose(file);
    return file != NULL;
}

static void a_load_writes_the_definitions_and_a_watch_keeps_them_current(void **state) {
    Game *game = *state;
    declare_ship(game);
    assert_ok(game, game_load(game));
    assert_defined(game, "--- Fires.\n---@param speed number\n---@param kind? string\n"
                         "---@return boolean\nfunction gun.fire(speed, kind) end\n");
    assert_defined(game, "---@class c.body.at\n---@field x number");
    assert_defined(game, "---@field at c.body.at\n---@field hp integer C type: int. Read-only.\n");

    assert_ok(game, stance_declare(game->host, "land", "()", count_call, NULL));
    assert_ok(game, stance_watch(game->host));
    assert_defined(game, "function land() end\n");
    assert_ok(game, stance_reload(game->host));
    assert_int_equal(stance_revision(game->host), 1);
}

static void they_are_written_even_if_the_scripts_do_not_load(void **state) {
    Game *game = *state;
    declare_ship(game);
    game_write(game, "main.lua", "return (");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "main.lua:1");
    assert_true(has_definitions(game));
}

static void a_shipped_game_and_one_without_signatures_write_none(void **state) {
    Game *game = *state;
    game->config.no_definitions = true;
    declare_ship(game);
    assert_ok(game, game_load(game));
    assert_false(has_definitions(game));

    game->config.no_definitions = false;
    game_restart(game);
    assert_ok(game, stance_define(game->host, "land", count_call, NULL));
    assert_ok(game, game_load(game));
    assert_false(has_definitions(game));
}

static void a_folder_that_cannot_take_them_is_one_warning(void **state) {
    Game *game = *state;
    declare_ship(game);
    game_write(game, ".stance", "a file in the folder's place");
    assert_ok(game, game_load(game));
    assert_ok(game, stance_reload(game->host));
    assert_logged(game, STANCE_WARNING, "a shipped game sets `no_definitions`");
    assert_log_count(game, STANCE_WARNING, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_type_takes_its_own_values_and_no_others),
        GAME_TEST(any_and_extra_arguments_are_let_through),
        GAME_TEST(a_whole_float_arrives_as_an_integer),
        GAME_TEST(user_is_no_argument_and_must_be_there),
        GAME_TEST(a_signature_that_does_not_parse_says_where),
        GAME_TEST(a_games_own_name_wins_over_a_newer_word),
        GAME_TEST(a_load_writes_the_definitions_and_a_watch_keeps_them_current),
        GAME_TEST(they_are_written_even_if_the_scripts_do_not_load),
        GAME_TEST(a_shipped_game_and_one_without_signatures_write_none),
        GAME_TEST(a_folder_that_cannot_take_them_is_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
