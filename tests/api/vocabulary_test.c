/* What the words of a chart accept, and what loading says of those that are wrong. */
#include <stdio.h>

#include "game.h"

/* `body` is that of a machine, from line 2 of its file. */
static stance_status load_body(Game *game, const char *body) {
    char script[2048];
    (void)snprintf(script, sizeof script, "local f = print return machine 'main' {\n%s\n}", body);
    game_write(game, "main.lua", script);
    game_forget_logs(game);
    return game_load(game);
}

typedef struct Mistake {
    const char *body, *words;
} Mistake;

static void check_mistakes(Game *game, const Mistake *mistakes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_fails(game, load_body(game, mistakes[i].body), STANCE_SCRIPT_ERROR,
                     mistakes[i].words);
        assert_error_has(game, "main.lua:2: ");
        assert_log_count(game, STANCE_ERROR, 1);
    }
}

#define CHECK_MISTAKES(game, list) check_mistakes(game, list, sizeof(list) / sizeof *(list))

static void a_state_is_not_offered_data(void **state) {
    Game *game = *state;
    assert_fails(game, load_body(game, "state 'a' { zzzzzz = 1 }"), STANCE_SCRIPT_ERROR, "was");
    assert_null(strstr(stance_error(game->host), "data"));
}

static void each_mistake_in_a_state_gives_one_error(void **state) {
    static const Mistake mistakes[] = {
        {"state 'a' { exectue = f }",
         "unknown field 'exectue' in a state; did you mean 'execute'?"},
        {"state 'a' { zzzzzz = 1 }", "it takes enter, exit, execute"},
        {"zzzzzz = 1", "fresh, was, data"},
        {"enter = 3", "'enter' must be a function, not 3"},
        {"state 'a' { final = 'yes' }", "'final' must be true or false, not the string \"yes\""},
        {"state 'a', on('x', 'a')", "state \"a\" has no body"},
        {"state('a', 5)", "wants a table as its body, not 5"},
        {"state { enter = f }", "wants a name in quotes, not a table"},
        {"state 'a\\0b' {}", "a string with a NUL"},
        {"state 'a' { data = {} }", "only a machine has 'data'"},
        {"state 'a' { f }", "not a function; call it"},
        {"state 'a' { false }", "item 1 here must be a state, a rule"},
        {"state 'a' { [0] = f }", "cannot have 0 as a key"},
        {"state 'a' { { final = true } }", "unknown field 'final' in a plain list"},
        {"state 'a' { wait(1) }", "wait(seconds) is a beat, and belongs inside sequence"},
        {"state 'a' { initial = {}, state 'b' {} }", "'initial' is an empty list"},
        {"machine 'inner' {}", "a machine cannot lie inside another"},
        {"state 'a' {}, history 'h' { dep = true }", "did you mean 'deep'?"},
        {"state 'a' {}, history 'h' { on('x', 'a') }", "it has no children or rules"},
        {"state 'a' {} { }", "is a comma missing"},
    };
    CHECK_MISTAKES(*state, mistakes);
}

static void each_mistake_in_a_rule_gives_one_error(void **state) {
    static const Mistake mistakes[] = {
        {"on('x')", "on(event, rule) wants a state's name, a function or a table as its rule"},
        {"on(5, f)", "wants an event's name or a list of names, not 5"},
        {"on({}, f)", "an empty list of events"},
        {"on({ 'x', 5 }, f)", "an event must be a name in quotes, not 5"},
        {"on('', f)", "cannot be empty"},
        {"on('a.*.b', f)", "'*' works only at the end"},
        {"on('x', f, 'a')", "is given 3 arguments"},
        {"ignore('x', 'y')", "several events are one list"},
        {"state 'a' { on('x', { to = 'a', pop = true }) }", "this has 'to' and 'pop'"},
        {"state 'a' { on('x', { 'a' }) }", "write to = \"state\""},
        {"on('x', { gaurd = f })", "did you mean 'guard'?"},
        {"on('x', { push = { 'a' } })", "'push' must be a state's name, not a table"},
        {"on('x', { action = f, reenter = true })", "'reenter' goes only with 'to'"},
        {"after(-1, f)", "a finite time of 0 seconds or more, not -1"},
        {"after(0 / 0, f)", "not NaN"},
        {"every(math.huge, f)", "not infinity"},
        {"after('1', f)", "a number of seconds"},
        {"defer('x', f)", "wants a number of seconds, not a function"},
        {"state 'a' { when(false, 'a') }", "a function or true as its condition, not false"},
        {"listen('x', 'a')", "wants a function to call"},
    };
    CHECK_MISTAKES(*state, mistakes);
}

static void each_mistake_in_a_sequence_gives_one_error(void **state) {
    static const Mistake mistakes[] = {
        {"sequence(f)", "wants a list of beats"},
        {"sequence { 2 }", "a beat is a function, wait"},
        {"sequence { on('x', f) }", "on(event, rule) is not a beat"},
        {"sequence { sequence {} }", "group beats in a plain list"},
        {"sequence { wait(-1) }", "a finite time"},
        {"sequence { wait_for() }", "an event's name"},
        {"sequence { wait_until(3) }", "a function as its condition"},
        {"sequence { during(1) }", "wants a function to call, not nil"},
        {"sequence { { f, times = 1.5 } }", "a whole number, 0 or more, not 1.5"},
        {"sequence { f, times = -1 }", "a whole number"},
        {"sequence { f, times = 2, loop = true }", "not both"},
        {"sequence { f, tims = 2 }", "did you mean 'times'?"},
    };
    CHECK_MISTAKES(*state, mistakes);
}

static void a_nil_in_a_list_is_an_error(void **state) {
    static const Mistake mistakes[] = {
        {"state 'a' { on('x', f), nil, on('y', f) }", "item 2 of a state is nil"},
        {"state 'a' { on('x', f), math.missing }", "item 2 of a state is nil"},
        {"state(('a'):upper()) { on('x', f), math.missing }", "item 2 of a state is nil"},
        {"state 'a' { nil }", "item 1 of a state is nil"},
        {"state 'a' { [math.maxinteger] = on('x', f) }", "item 1 of a state is nil"},
        {"sequence { f, f, f, nil }", "item 4 of a sequence is nil"},
        {"sequence { { nil, f } }", "item 1 of a list of beats is nil"},
        {"on({ 'x', nil, 'y' }, f)", "item 2 of a list of events is nil"},
    };
    CHECK_MISTAKES(*state, mistakes);
}

static void spare_room_in_a_built_list_is_no_nil(void **state) {
    Game *game = *state;
    game_play(game, LUA(local body = {}; for i = 1, 3 do body[i] = state("s" .. i) {} end;
                        local beats = { print, print }; table.remove(beats);
                        return machine "main" { state "a" (body), sequence(beats) }));
    assert_in(game, game->main, "a.s1");
}

static void a_field_is_blamed_on_its_own_line(void **state) {
    Game *game = *state;
    assert_fails(game,
                 load_body(game, "state 'a' { -- { entre = 1\n"
                                 "  state 'b' { was = ', entre = ', enter = function()\n"
                                 "    return { entre = [[ } ]] } end },\n"
                                 "  entre = f,\n"
                                 "  ['exit'] = 1,\n"
                                 "},"),
                 STANCE_SCRIPT_ERROR, "main.lua:5: unknown field 'entre'");
    assert_error_has(game, "main.lua:6: 'exit' must be a function");
}

static void one_load_reports_every_problem_in_order(void **state) {
    Game *game = *state;
    game_write(game, "z.lua", "return (");
    game_write(game, "a.lua",
               "return machine 'a' {\n"
               "  on('x', 'nowhere'),\n"
               "  state 's' { zeta = 1, alpha = 2 },\n"
               "  after(-1, 'missing'),\n"
               "}");
    assert_int_equal(game_load(game), STANCE_SCRIPT_ERROR);
    const char *in_order[] = {"a.lua:2: ", "'alpha'",   "'zeta'",
                              "a.lua:4: ", "a.lua:4: ", "z.lua:1: "};
    const char *log = game_log(game, STANCE_ERROR);
    for (size_t i = 0; i < sizeof in_order / sizeof *in_order; i++) {
        log = strstr(log, in_order[i]);
        assert_non_null(log++);
    }
    assert_log_count(game, STANCE_ERROR, 6);
}

static void an_item_may_be_used_in_many_places(void **state) {
    Game *game = *state;
    game_play(game, LUA(local toggle = on("x", "off"); local named = state "on";
                        local lamp = { named { toggle }, state "off" {} };
                        return machine "main" { parallel = true, state "a" { lamp }, { { state "b" { lamp } } } }));
    assert_ok(game, game_dispatch(game, game->main, "x"));
    assert_in(game, game->main, "a.off");
    assert_in(game, game->main, "b.off");
}

static void a_shared_mistake_is_reported_once_where_it_is_written(void **state) {
    Game *game = *state;
    game_write(game, "parts.lua", "\nreturn after(-1, print)");
    assert_fails(game,
                 load_body(game, "state 'a' { require 'parts' }, state 'b' { require 'parts' }"),
                 STANCE_SCRIPT_ERROR, "parts.lua:2: ");
    assert_log_count(game, STANCE_ERROR, 1);
}

static void targets_may_be_lists(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" {
        initial = { "a2", "b2" },
        state "p" { parallel = true, on("x", { to = { "a1", "b1" } }),
                    state "a" { state "a1" {}, state "a2" {} },
                    state "b" { state "b1" {}, state "b2" {} } } }));
    assert_in(game, game->main, "a2");
    assert_in(game, game->main, "b2");
    assert_ok(game, game_dispatch(game, game->main, "x"));
    assert_in(game, game->main, "a1");
    assert_in(game, game->main, "b1");
}

static void a_sequence_may_repeat_as_a_whole(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" {
        sequence { wait(1), function() print "lap" end, loop = true },
        sequence { function() print "twice" end, times = 2.0 } }));
    assert_ok(game, stance_update(game->host, 3));
    assert_printed(game, "twice\ntwice\nlap\nlap\nlap\n");
}

static void a_body_is_read_without_its_metamethods(void **state) {
    Game *game = *state;
    game_play(game,
              LUA(local trap = { __index = error, __len = error, __pairs = error, __eq = error };
                        return machine "main" (setmetatable({ state "a" {} }, trap))));
    assert_in(game, game->main, "a");
}

static void tables_without_end_are_errors(void **state) {
    static const Mistake scripts[] = {
        {"local l = {} l[1] = l return machine 'm' { l }", "contains itself"},
        {"local b = {} b[1] = state 'a' (b) return machine 'm' (b)", "contains itself"},
        {"local l = {} l[1] = l return machine 'm' { sequence { l } }", "contains itself"},
        {"local l = {} for i = 1, 1e5 do l = { l } end return machine 'm' (l)", "500 deep"},
        {"local l = {} for i = 1, 1e5 do l = { state 'a' (l) } end return machine 'm' (l)",
         "64 deep"},
        {"local l = {} for i = 1, 1e5 do l = { l } end return machine 'm' { sequence(l) }",
         "64 deep"},
        {"local l = {} for i = 1, 60 do l = { l, l } end return machine 'm' (l)", "too large"},
        {"local l = { 1 } for i = 1, 60 do l = { l, l } end return machine 'm' (l)", "item 1"},
        {"local l = { on(('x'):rep(1e6), print) } for i = 1, 60 do l = { l, l } end "
         "return machine 'm' (l)",
         "too large"},
    };
    Game *game = *state;
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        game_write(game, "m.lua", scripts[i].body);
        assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, scripts[i].words);
    }
}

static void too_many_errors_are_cut_short(void **state) {
    Game *game = *state;
    game_write(game, "m.lua",
               "local b = {} for i = 1, 5000 do b['k' .. i] = 1 end return machine 'm' (b)");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "'k1'");
    assert_log_count(game, STANCE_ERROR, 201);
    assert_logged(game, STANCE_ERROR, "there are more errors");
}

static void the_vocabulary_is_refused_during_play(void **state) {
    Game *game = *state;
    stance_entity first = game_play(
        game, LUA(return machine "main" {
        on("wait", function() wait(1) end), on("rule", function() after(1, print) end) }));
    assert_fails(game, game_dispatch(game, first, "wait"), STANCE_SCRIPT_ERROR,
                 "a callback cannot wait");
    assert_fails(game, game_dispatch(game, game_spawn(game, "main"), "rule"), STANCE_SCRIPT_ERROR,
                 "main.lua:1: 'after' describes a chart");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_mistake_in_a_state_gives_one_error),
        GAME_TEST(a_state_is_not_offered_data),
        GAME_TEST(each_mistake_in_a_rule_gives_one_error),
        GAME_TEST(each_mistake_in_a_sequence_gives_one_error),
        GAME_TEST(a_nil_in_a_list_is_an_error),
        GAME_TEST(spare_room_in_a_built_list_is_no_nil),
        GAME_TEST(a_field_is_blamed_on_its_own_line),
        GAME_TEST(one_load_reports_every_problem_in_order),
        GAME_TEST(an_item_may_be_used_in_many_places),
        GAME_TEST(a_shared_mistake_is_reported_once_where_it_is_written),
        GAME_TEST(targets_may_be_lists),
        GAME_TEST(a_sequence_may_repeat_as_a_whole),
        GAME_TEST(a_body_is_read_without_its_metamethods),
        GAME_TEST(tables_without_end_are_errors),
        GAME_TEST(too_many_errors_are_cut_short),
        GAME_TEST(the_vocabulary_is_refused_during_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
