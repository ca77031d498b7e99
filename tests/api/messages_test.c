/* What an error in a callback says. */
#include "snippet.h"

static void an_error_gives_its_place_its_entity_and_the_script_frames(void **state) {
    Game *game = *state;
    stance_entity main = game_play(
        game, "local function hurt(self) self.health = self.helth - 1 end\n"
              "return machine 'main' { data = { health = 3 },\n"
              "  state 'alive' { state 'brawl' {\n"
              "    on('hit', function(self) ('a'):gsub('.', function() hurt(self) end) end),\n"
              "  } },\n"
              "}");
    assert_int_equal(game_dispatch(game, main, "hit"), STANCE_SCRIPT_ERROR);
    assert_string_equal(
        game_log(game, STANCE_ERROR),
        "main.lua:1: attempt to perform arithmetic on a nil value (field 'helth'); "
        "did you mean 'health'?\n"
        "  machine 'main', entity main#1, state 'alive.brawl', event 'hit', in an action\n"
        "  traceback:\n"
        "    main.lua:1: in 'hurt'\n"
        "    main.lua:4: in the function at line 4\n"
        "    main.lua:4: in the function at line 4\n");
}

static void a_misspelt_name_comes_with_the_nearest_spelling(void **state) {
    Game *game = *state;
    game_write(game, "foes.csv", "kind,speed\norc,2\n");
    static const Snippet snippets[] = {
        {"sapwn 'orc'", "undefined global 'sapwn'; did you mean 'spawn'?"},
        {"wrold.x = 1", "did you mean 'world'?"},
        {"local target = 1; print(traget)", "did you mean 'target'?"},
        {"math.flor(1)", "did you mean 'floor'?"},
        {"('a'):uper()", "did you mean 'upper'?"},
        {"world.score = 1; print(world.scor + 1)", "did you mean 'score'?"},
        {"self.pos = { left = 1 }; print(self.pos.lft + 1)", "did you mean 'left'?"},
        {"setmetatable(self, { __index = { attack = print } }):atack()", "did you mean 'attack'?"},
        {"local ship = { fire = print }; ship.fier()", "did you mean 'fire'?"},
        {"local rows = read_data 'foes.csv'; print(rows[1].sped + 1)", "did you mean 'speed'?"},
        {"self.row = read_data('foes.csv')[1]; print(-self.row.sped)", "did you mean 'speed'?"},
        {"self.speed = 1; print(self.colour + 1)", "(field 'colour')\n"},
    };
    assert_snippets_fail(game, snippets, COUNT_OF(snippets));
}

static void any_error_value_gets_a_place_and_words(void **state) {
    Game *game = *state;
    static const Snippet snippets[] = {
        {"error('plain', 0)", "main.lua:1: plain\n"},
        {"error('100%s %n')", "main.lua:1: 100%s %n\n"},
        {"error()", "main.lua:1: error raised with a value that is no text: nil"},
        {"error(42)", "no text: 42"},
        {"error {}", "no text: table\n"},
        {"error(self)", "no text: main#1"},
        {"error { message = 'told' }", "main.lua:1: told\n"},
        {"error(setmetatable({}, { __tostring = function() return 'shown' end }))", ":1: shown\n"},
        {"error(setmetatable({}, { __tostring = error }))", "whose __tostring failed"},
        {"error(('long '):rep(1e5))", "machine 'main'"},
    };
    assert_snippets_fail(game, snippets, COUNT_OF(snippets));
}

static void an_error_keeps_the_line_that_it_blames(void **state) {
    Game *game = *state;
    assert_snippet_fails(game,
                         "local function check() error('bad', 2) end\n"
                         "check()",
                         "main.lua:2: bad\n");
    assert_snippet_fails(game,
                         "local _, why = pcall(function() error 'first' end)\n"
                         "error(why, 0)",
                         "main.lua:1: first\n");
}

static void endless_recursion_is_an_error_with_a_short_traceback(void **state) {
    Game *game = *state;
    assert_snippet_fails(game, "local function f() return 1 + f() end f()",
                         "main.lua:1: stack overflow");
    assert_logged(game, STANCE_ERROR, "in 'f'\n    ...\n");
    assert_snippet_fails(game, "local function f() string.gsub('a', '.', f) end f()",
                         "stack overflow");
}

static void a_callback_written_in_c_is_blamed_on_its_state(void **state) {
    Game *game = *state;
    stance_entity main = game_play(game, "return machine 'main' {\n"
                                         "  state 'a' { on('hit', send) },\n"
                                         "}");
    assert_fails(game, game_dispatch(game, main, "hit"), STANCE_SCRIPT_ERROR,
                 "main.lua:2: send: argument 2");
}

#define LONG_NAME "größere_gegner/敵/a_folder_with_a_name_that_goes_on_and_on_and_on/orc"

static void a_long_file_name_is_not_cut(void **state) {
    Game *game = *state;
    game_write(game, LONG_NAME ".lua", "return function() error 'deep' end");
    assert_snippet_fails(game, "require '" LONG_NAME "' ()", LONG_NAME ".lua:1: deep\n");
    assert_snippet_fails(game, "error(select(2, pcall((require '" LONG_NAME "'))), 0)",
                         LONG_NAME ".lua:1: deep\n");
}

static void the_same_fault_from_many_entities_is_reported_once_for_each_reload(void **state) {
    Game *game = *state;
    game_write(
        game, "orc.lua",
        "return machine 'orc' { execute = function(self) error('bad ' .. tostring(self)) end }");
    snippet_run(game, "for _ = 1, 100 do spawn 'orc' end");
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "bad orc#2");
    assert_log_count(game, STANCE_ERROR, 1);
    game_edit(game, "main.lua", "100", "10");
    assert_ok(game, stance_reload(game->host));
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "bad orc#2");
    assert_log_count(game, STANCE_ERROR, 2);
}

static void different_faults_on_one_line_are_reported_up_to_eight_times(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua",
               "return machine 'orc' { enter = function(self) error(self.name) end }");
    snippet_run(game, "for n = 1, 100 do spawn('orc', { name = ('a'):rep(n) }) end");
    assert_log_count(game, STANCE_ERROR, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_error_gives_its_place_its_entity_and_the_script_frames),
        GAME_TEST(a_misspelt_name_comes_with_the_nearest_spelling),
        GAME_TEST(any_error_value_gets_a_place_and_words),
        GAME_TEST(an_error_keeps_the_line_that_it_blames),
        GAME_TEST(endless_recursion_is_an_error_with_a_short_traceback),
        GAME_TEST(a_callback_written_in_c_is_blamed_on_its_state),
        GAME_TEST(a_long_file_name_is_not_cut),
        GAME_TEST(the_same_fault_from_many_entities_is_reported_once_for_each_reload),
        GAME_TEST(different_faults_on_one_line_are_reported_up_to_eight_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
