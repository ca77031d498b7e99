/* What scripts can reach, and the standard functions that the sandbox replaces. */
#include "snippet.h"

static void what_is_missing_says_what_to_use(void **state) {
    Game *game = *state;
    static const Snippet snippets[] = {
        {"io.write(1)", "main.lua:1: undefined global 'io': scripts cannot reach files"},
        {"os.time()", "use now() or elapsed()"},
        {"coroutine.wrap(print)", "use a sequence"},
        {"debug.traceback()", "undefined global 'debug'"},
        {"print(package.path)", "undefined global 'package'"},
        {"load 'return 1'", "undefined global 'load'"},
        {"loadfile 'main.lua'", "undefined global 'loadfile'"},
        {"dofile 'main.lua'", "undefined global 'dofile'"},
        {"collectgarbage()", "undefined global 'collectgarbage'"},
        {"string.dump(print)", "a nil value (field 'dump')"},
        {"(''):dump()", "a nil value (method 'dump')"},
        {"print(dt)", "function(self, dt)"},
    };
    assert_snippets_fail(game, snippets, COUNT_OF(snippets));
}

static void no_global_can_be_assigned(void **state) {
    Game *game = *state;
    static const Snippet snippets[] = {
        {"score = 1", "main.lua:1: cannot assign the global 'score'"},
        {"state = 'idle'", "cannot assign the global 'state'"},
        {"world.x = 1; world = {}", "cannot assign the global 'world'"},
        {"function helper() end", "cannot assign the global 'helper'"},
        {"_G.print = nil", "cannot assign the global 'print'"},
        {"rawset(_ENV, 'score', 1)", "cannot assign the global 'score'"},
        {"setmetatable(_G, nil)", "protected"},
    };
    assert_snippets_fail(game, snippets, COUNT_OF(snippets));
}

static void shared_metatables_are_out_of_reach(void **state) {
    Game *game = *state;
    assert_snippet_prints(
        game, "print(getmetatable '', getmetatable(_G), getmetatable(string), next(_G))",
        "nil\tfalse\tnil\tnil\n");
}

static void a_metatable_with_gc_is_refused(void **state) {
    Game *game = *state;
    assert_snippet_fails(game, "setmetatable({}, { __gc = print })", "cannot use __gc");
    assert_snippet_fails(game, "setmetatable({}, { __gc = false })", "cannot use __gc");
}

static void a_gc_added_late_never_runs_on_copied_data(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua",
               "local Class = register('class', {})\n"
               "return machine 'orc' { data = { bag = setmetatable({}, Class) } }");
    assert_snippet_fails(game, "getmetatable(spawn('orc').bag).__gc = print; spawn 'orc'",
                         "cannot use __gc");
    game_stop(game);
    assert_printed(game, "");
}

static void additions_to_string_are_methods_and_last_until_a_good_reload(void **state) {
    Game *game = *state;
    stance_entity main =
        game_play(game, "function string.shout(text) return text:upper() .. '!' end\n"
                        "math.tau = 6\n"
                        "return machine 'main' { on('ask', function() print(('hi').shout and "
                        "('hi'):shout(), math.tau) end) }");
    game_edit(game, "main.lua", "math.tau = 6", "string.shout = nil; error 'broken'");
    assert_fails(game, stance_reload(game->host), STANCE_SCRIPT_ERROR, "broken");
    assert_ok(game, game_dispatch(game, main, "ask"));
    game_edit(game, "main.lua", "error 'broken'", "");
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, game_dispatch(game, main, "ask"));
    assert_printed(game, "HI!\t6\nnil\tnil\n");
}

static void a_library_has_globals_of_its_own_and_no_more_reach(void **state) {
    Game *game = *state;
    game_write(game, "lib/old.lua",
               "Count = (Count or 0) + 1\n"
               "return function() return Count, _G.Count, io, unpack, type(world), type(send) end");
    assert_snippet_prints(
        game, "print(require 'lib.old' ()); print((pcall(function() return Count end)))",
        "1\t1\tnil\tnil\ttable\tfunction\nfalse\n");
}

static void a_library_can_load_text_into_its_own_globals(void **state) {
    Game *game = *state;
    game_write(game, "lib/eval.lua", "Scale = 3 return loadstring or load");
    assert_snippet_prints(
        game,
        "local compile, parts = require 'lib.eval', { 'return ', '4', '2' }\n"
        "print(compile 'return function(p) return math.abs(p) * Scale end' ()(-2))\n"
        "print(compile('return x, ...', 'name', 'bt', { x = 1 })(2))\n"
        "print(compile(function() return table.remove(parts, 1) end)())\n"
        "print(compile 'return io, os, debug, string.dump' ())\n"
        "print(compile('return +', '@main.lua'))",
        "6\n1\t2\n42\nnil\tnil\tnil\tnil\nnil\tmain.lua:1: unexpected symbol near '+'\n");
    assert_snippet_fails(game, "require 'lib.eval' load 'return 1'", "only files under lib/");
}

static void load_takes_no_bytecode(void **state) {
    Game *game = *state;
    game_write(game, "lib/eval.lua", "return load");
    assert_snippet_prints(game,
                          "print(require 'lib.eval' ('\\27Lua', 'x', 'bt'))\n"
                          "print(require 'lib.eval' ('\\27Lua', 'x', 'b'))",
                          "nil\tattempt to load a binary chunk (mode is 't')\n"
                          "nil\tonly text can be loaded (mode is 'b')\n");
}

static void what_read_data_gives_is_a_plain_table_that_nothing_changes(void **state) {
    Game *game = *state;
    game_write(game, "a.json", "{ \"b\": [5, 6], \"a\": 1 }");
    game_write(game, "orc.lua", "return machine 'orc' { data = { loot = read_data 'a.json' } }");
    assert_snippet_prints(game,
                          "local t = read_data 'a.json'\n"
                          "for k in pairs(t) do print(k) end\n"
                          "for k, v in pairs(t.b) do print(k, v) end\n"
                          "print((next(t, 'a')), rawget(t, 'a'), rawlen(t.b), next(t))\n"
                          "print(select(2, pairs(t)) == t)\n"
                          "local loot = spawn 'orc'.loot loot.b[1] = 0 print(loot.b[1], t.b[1])",
                          "a\nb\n1\t5\n2\t6\nb\t1\t2\ta\t1\ntrue\n0\t5\n");
    assert_snippet_fails(game, "rawset(read_data 'a.json', 'a', 2)", "copy = true");
    assert_snippet_fails(game, "table.sort(read_data 'a.json'.b)", "copy = true");
    assert_snippet_fails(game, "table.remove(read_data 'a.json'.b)", "copy = true");
    assert_snippet_prints(game, "print(table.concat(read_data 'a.json'.b, '+'))", "5+6\n");
    assert_snippet_fails(game, "setmetatable(read_data 'a.json', {})", "copy = true");
}

static void pcall_and_xpcall_catch_ordinary_errors(void **state) {
    Game *game = *state;
    assert_snippet_prints(
        game,
        "print(pcall(select, 2, 'a', 'b', nil))\n"
        "print(pcall(error, 'x', 0))\n"
        "print(pcall(error, 'not enough memory', 0))\n"
        "print(xpcall(math.max, print, 1, 2))\n"
        "print(xpcall(error, function(e) return e.code end, { code = 7 }))\n"
        "local function deep() return 1 + deep() end\n"
        "print((pcall(deep)))",
        "true\tb\tnil\nfalse\tx\nfalse\tnot enough memory\ntrue\t2\nfalse\t7\nfalse\n");
}

static void the_table_functions_work_as_in_lua(void **state) {
    Game *game = *state;
    assert_snippet_prints(
        game,
        "local t = { 1, 2, 3 }\n"
        "local function show(list) print(table.concat(list, ' ')) end\n"
        "table.insert(t, 4); table.insert(t, 1, 0); table.insert(t, 6, 5); show(t)\n"
        "print(table.remove(t), table.remove(t, 1), table.remove(t, 5), table.remove({}))\n"
        "show(table.move(t, 1, 3, 2)); show(table.move(t, 2, 4, 1))\n"
        "show(table.move(t, 1, 2, 2, { 9 })); show(table.move(t, 1, 0, 5))\n"
        "print(table.concat(t, '-', 2, 3), table.concat({}, '-'), table.concat { 1.5, 'a' })\n"
        "print(table.unpack(t, 3)); print(table.unpack(t, 0, 1)); print(table.unpack {})",
        "0 1 2 3 4 5\n5\t0\tnil\tnil\n1 1 2 3\n1 2 3 3\n9 1 2\n1 2 3 "
        "3\n2-3\t\t1.5a\n3\t3\nnil\t1\n\n");
}

static void the_table_functions_honour_metamethods(void **state) {
    Game *game = *state;
    assert_snippet_prints(game,
                          "local real = { 3, 1 }\n"
                          "local proxy = setmetatable({}, { __index = real, __newindex = real, "
                          "__len = function() return #real end })\n"
                          "table.insert(proxy, 1, 2); table.sort(proxy)\n"
                          "print(table.concat(proxy), table.remove(proxy, 1), table.unpack(proxy))",
                          "123\t1\t2\t3\n");
}

static void the_table_functions_refuse_bad_arguments(void **state) {
    Game *game = *state;
    static const Snippet snippets[] = {
        {"table.insert(nil, 1)", "bad argument #1 to 'insert' (table expected, got nil)"},
        {"table.insert({}, 2, 1)", "position out of bounds"},
        {"table.insert({}, 0, 1)", "position out of bounds"},
        {"table.insert({})", "wrong number of arguments to 'insert'"},
        {"table.remove({ 1 }, 3)", "position out of bounds"},
        {"table.move({}, 1, 2, math.maxinteger)", "destination wrap around"},
        {"table.concat { 1, {} }", "table.concat: item 2 must be a string or a number"},
        {"table.sort({}, 1)", "bad argument #2 to 'sort'"},
        {"table.sort { 1, 'a' }", "main.lua:1: attempt to compare"},
        {"for _ in pairs(nil) do end", "bad argument #1 to 'pairs' (table expected, got nil)"},
        {"string.format('%d', {})", "bad argument #2 to 'format'"},
        {"string.format('%', 1)", "invalid conversion"},
    };
    assert_snippets_fail(game, snippets, COUNT_OF(snippets));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(what_is_missing_says_what_to_use),
        GAME_TEST(no_global_can_be_assigned),
        GAME_TEST(shared_metatables_are_out_of_reach),
        GAME_TEST(a_metatable_with_gc_is_refused),
        GAME_TEST(a_gc_added_late_never_runs_on_copied_data),
        GAME_TEST(additions_to_string_are_methods_and_last_until_a_good_reload),
        GAME_TEST(a_library_has_globals_of_its_own_and_no_more_reach),
        GAME_TEST(a_library_can_load_text_into_its_own_globals),
        GAME_TEST(load_takes_no_bytecode),
        GAME_TEST(what_read_data_gives_is_a_plain_table_that_nothing_changes),
        GAME_TEST(pcall_and_xpcall_catch_ordinary_errors),
        GAME_TEST(the_table_functions_work_as_in_lua),
        GAME_TEST(the_table_functions_honour_metamethods),
        GAME_TEST(the_table_functions_refuse_bad_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
