/* The same scripts, seed and inputs give the same game. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "snippet.h"

static void pairs_visits_numbers_strings_booleans_and_then_entities(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua", "return machine 'orc' {}");
    assert_snippet_prints(
        game,
        "local keys = { -1e300, math.mininteger, -1, 0.5, 1, 2, (1 << 53), (1 << 53) + 1,\n"
        "  math.maxinteger, 2.0 ^ 63, '', 'Z', 'a', 'a\\0', 'ab', '\\xc3\\xa9', false, true, self "
        "}\n"
        "for _ = 1, 40 do keys[#keys + 1] = spawn 'orc' end\n"
        "keys[#keys + 1] = {}\n"
        "for count = 0, #keys do\n"
        "  local set, seen = {}, 0\n"
        "  for index = count, 1, -1 do set[keys[index]] = index end\n"
        "  for key, index in pairs(set) do\n"
        "    seen = seen + 1\n"
        "    assert(index == seen and key == keys[seen], seen)\n"
        "  end\n"
        "  assert(seen == count)\n"
        "end",
        "");
}

static void entities_keep_their_order_as_keys_when_they_are_gone(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua", "return machine 'orc' { enter = despawn }");
    game_play(game, "return machine 'main' {\n"
                    "  enter = function(self) for _ = 1, 3 do self[spawn 'orc'] = true end end,\n"
                    "  after(1, function(self) for orc in pairs(self) do print(orc) end end),\n"
                    "}");
    assert_ok(game, stance_update(game->host, 1));
    assert_printed(game, "orc#2\norc#3\norc#4\n");
}

static void pairs_passes_over_fields_cleared_or_added_on_the_way(void **state) {
    Game *game = *state;
    assert_snippet_prints(
        game,
        "local list, map = { 1, 2, 3 }, { a = 1, b = 2, c = 3 }\n"
        "for key, value in pairs(list) do list[key], list[2], list[4] = nil, nil, 4; print(value) "
        "end\n"
        "for key, value in pairs(map) do map[key], map.b, map.d = nil, nil, 4; print(value) end",
        "1\n3\n1\n3\n");
}

static void a_list_built_backwards_or_with_holes_is_visited_in_order(void **state) {
    Game *game = *state;
    assert_snippet_prints(game,
                          "for _, t in ipairs { { [3] = 'c', [2] = 'b', [1] = 'a' }, { 'a', nil, "
                          "'b', [9] = 'c' } } do\n"
                          "  local text = ''\n"
                          "  for _, letter in pairs(t) do text = text .. letter end\n"
                          "  print(text)\n"
                          "end",
                          "abc\nabc\n");
}

static void pairs_honours_its_metamethod(void **state) {
    Game *game = *state;
    assert_snippet_prints(
        game,
        "local proxy = setmetatable({}, { __pairs = function() return ipairs { 'x' } end })\n"
        "for key, value in pairs(proxy) do print(key, value) end",
        "1\tx\n");
}

static void pairs_sees_each_change_of_keys_between_two_loops(void **state) {
    Game *game = *state;
    assert_snippet_prints(game,
                          "local function show(t) local s = ''\n"
                          "  for k in pairs(t) do s = s .. tostring(k) .. ' ' end print(s) end\n"
                          "local t = { b = 1, d = 1 } show(t)\n"
                          "t.d, t.a = nil, 1 show(t)\n"
                          "show { [0] = 1, x = 1 } show { [false] = 1, x = 1 }\n"
                          "show { [1] = 1, x = 1 } show { [true] = 1, x = 1 }\n"
                          "for a in pairs(t) do for b in pairs(t) do print(a .. b) end end",
                          "b d \na b \n0 x \nx false \n1 x \nx true \naa\nab\nba\nbb\n");
}

static void next_goes_in_the_order_of_pairs_from_any_key(void **state) {
    Game *game = *state;
    assert_snippet_prints(game,
                          "local t = setmetatable({ c = 3, a = 1, [false] = 0, [2.5] = 2 },\n"
                          "  { __pairs = error })\n"
                          "for k, v in next, t do print(k, v) end\n"
                          "print(next(t, 'a')) t.a = nil print(next(t, 'a'))\n"
                          "t[1] = 'new' print(next(t)) print(next(t, 1)) print(next {})",
                          "2.5\t2\na\t1\nc\t3\nfalse\t0\nc\t3\nc\t3\n1\tnew\n2.5\t2\nnil\n");
}

static void a_cursor_kept_between_callbacks_finds_keys_added_meanwhile(void **state) {
    Game *game = *state;
    game_play(game, "return machine 'main' { data = { turns = { a = 1, b = 1, z = 1 } },\n"
                    "execute = function(self) self.at = next(self.turns, self.at)\n"
                    "  print(self.at) self.turns.c = self.at == 'b' or nil end }");
    for (int frame = 0; frame < 5; frame++) assert_ok(game, stance_update(game->host, 1));
    assert_printed(game, "a\nb\nc\nz\nnil\n");
}

static void next_visits_each_key_once_while_a_table_of_any_size_is_emptied(void **state) {
    Game *game = *state;
    assert_snippet_prints(game,
                          "for _, size in ipairs { 5, 256, 257, 258, 600 } do\n"
                          "  local t, seen = {}, 0\n"
                          "  for i = 1, size do t['k' .. i] = i end\n"
                          "  for k, v in next, t do t[k], seen = nil, seen + v next(t) end\n"
                          "  print(seen == size * (size + 1) // 2, next(t))\n"
                          "end",
                          "true\tnil\ntrue\tnil\ntrue\tnil\ntrue\tnil\ntrue\tnil\n");
}

static void loops_over_keys_that_stay_the_same_allocate_nothing(void **state) {
    Game *game = *state;
    game_play(game, "return machine 'main' { data = { a = 1, b = 2 }, execute = function(self)\n"
                    "for _ = 1, 100 do for _ in pairs(self) do next(self) end end end }");
    assert_ok(game, stance_update(game->host, 1));
    size_t requests = game->memory.requests;
    assert_ok(game, stance_update(game->host, 1));
    assert_in_range(game->memory.requests - requests, 0, 10); /* the collector may have run */
}

static void sort_keeps_ties_in_place_at_every_length(void **state) {
    Game *game = *state;
    assert_snippet_prints(
        game,
        "for count = 0, 70 do\n"
        "  local list = {}\n"
        "  for id = 1, count do list[id] = { id = id, rank = math.random(5) } end\n"
        "  table.sort(list, function(a, b) return a.rank < b.rank end)\n"
        "  assert(#list == count)\n"
        "  for index = 2, count do\n"
        "    local a, b = list[index - 1], list[index]\n"
        "    assert(a.rank < b.rank or a.rank == b.rank and a.id < b.id)\n"
        "  end\n"
        "end",
        "");
}

static void a_bad_comparator_loses_no_item(void **state) {
    Game *game = *state;
    assert_snippet_prints(
        game,
        "local list = { 3, 1, 2 }\n"
        "pcall(table.sort, list, error); print(table.concat(list))\n"
        "table.sort(list, function() return true end); table.sort(list); print(table.concat(list))",
        "312\n123\n");
}

static double first_roll(Game *game, uint64_t seed) {
    game->config.seed = seed;
    snippet_run(game, "self.roll = math.random()");
    return game_number(game, game->main, "roll");
}

static void the_seed_fixes_the_random_numbers(void **state) {
    Game *game = *state;
    /* The first word of xoshiro256** from SplitMix64 at 0. A change here breaks every recording. */
    assert_true(first_roll(game, 0) == (double)(UINT64_C(0x99ec5f36cb75f2b4) >> 11) * 0x1p-53);
    assert_true(first_roll(game, 1) != first_roll(game, 0));
}

static void random_covers_its_range_and_no_more(void **state) {
    Game *game = *state;
    assert_snippet_prints(game,
                          "local seen = {}\n"
                          "for _ = 1, 1000 do\n"
                          "  seen[math.random(3)], seen[math.random(-2, -1)] = true, true\n"
                          "  assert(math.random() < 1 and math.type(math.random(0)) == 'integer')\n"
                          "end\n"
                          "for value in pairs(seen) do print(value) end\n"
                          "print(math.random(math.maxinteger, math.maxinteger) == math.maxinteger)",
                          "-2\n-1\n1\n2\n3\ntrue\n");
    assert_snippet_fails(game, "math.random(2, 1)", "interval is empty");
}

static void randomseed_restarts_the_numbers(void **state) {
    Game *game = *state;
    assert_snippet_prints(
        game,
        "local function roll(...) math.randomseed(...); return math.random(0) end\n"
        "print(roll(7) == roll(7.0), roll(7) == roll(8), roll(7, 1) == roll(7), roll(.5) == "
        "roll(.5))",
        "true\tfalse\tfalse\ttrue\n");
}

static void drawing_does_not_change_the_random_numbers(void **state) {
    Game *game = *state;
    double undisturbed = first_roll(game, 0);
    game_restart(game);
    stance_entity main =
        game_play(game, "return machine 'main' {\n"
                        "  draw = function() math.randomseed(5); math.random() end,\n"
                        "  on('roll', function(self) self.roll = math.random() end),\n"
                        "}");
    assert_ok(game, stance_draw(game->host));
    assert_ok(game, game_dispatch(game, main, "roll"));
    assert_true(game_number(game, main, "roll") == undisturbed);
}

static void no_address_shows(void **state) {
    Game *game = *state;
    assert_snippet_prints(
        game,
        "local named = setmetatable({}, { __name = 'Sword' })\n"
        "local shown = setmetatable({}, { __tostring = function() return 'shown' end })\n"
        "print({}, print, self, named, shown, tostring(world))\n"
        "print(('%s %%s %d %-7s| %p %p %s'):format({}, 1, self, print, 'text', nil))",
        "table\tfunction\tmain#1\tSword\tshown\ttable\ntable %s 1 main#1 | function text nil\n");
}

static stance_status decimal_mark(stance_call *call, void *context) {
    (void)context;
    return stance_call_return(call, stance_string(localeconv()->decimal_point));
}

/* Few machines have a decimal-comma locale installed, so this builds one. */
static bool use_german_locale(const char *folder) {
    char command[GAME_PATH_SIZE * 2];
    (void)snprintf(command, sizeof command, "localedef -i de_DE -f ISO-8859-1 '%s/de'", folder);
    /* NOLINTNEXTLINE(cert-env33-c): the command is the test's own */
    return system(command) == 0 && setenv("LOCPATH", folder, 1) == 0 && setlocale(LC_ALL, "de") &&
           unsetenv("LOCPATH") == 0;
}

static void the_locale_reaches_the_game_and_not_its_scripts(void **state) {
    Game *game = *state;
    game_use_disk(game);
    assert_true(use_german_locale(game->folder));
    assert_ok(game, stance_define(game->host, "decimal_mark", decimal_mark, NULL));
    game_play(game, "local half = 0.5 .. ''\n"
                    "return machine 'main' { enter = function()\n"
                    "  print(decimal_mark(), half, 1.5, ('%.1f %q'):format(2.5, 0.75), tonumber "
                    "'3.5', tonumber '3,5')\n"
                    "  print('a' < 'B', ('\\xe4'):upper():byte(), ('\\xe4'):find '%a')\n"
                    "end }");
    char mark = localeconv()->decimal_point[0];
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_int_equal(mark, ',');
    assert_printed(game, ",\t0.5\t1.5\t2.5 0x1.8p-1\t3.5\tnil\nfalse\t228\tnil\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(pairs_visits_numbers_strings_booleans_and_then_entities),
        GAME_TEST(entities_keep_their_order_as_keys_when_they_are_gone),
        GAME_TEST(pairs_passes_over_fields_cleared_or_added_on_the_way),
        GAME_TEST(a_list_built_backwards_or_with_holes_is_visited_in_order),
        GAME_TEST(pairs_honours_its_metamethod),
        GAME_TEST(pairs_sees_each_change_of_keys_between_two_loops),
        GAME_TEST(next_goes_in_the_order_of_pairs_from_any_key),
        GAME_TEST(a_cursor_kept_between_callbacks_finds_keys_added_meanwhile),
        GAME_TEST(next_visits_each_key_once_while_a_table_of_any_size_is_emptied),
        GAME_TEST(loops_over_keys_that_stay_the_same_allocate_nothing),
        GAME_TEST(sort_keeps_ties_in_place_at_every_length),
        GAME_TEST(a_bad_comparator_loses_no_item),
        GAME_TEST(the_seed_fixes_the_random_numbers),
        GAME_TEST(random_covers_its_range_and_no_more),
        GAME_TEST(randomseed_restarts_the_numbers),
        GAME_TEST(drawing_does_not_change_the_random_numbers),
        GAME_TEST(no_address_shows),
        GAME_TEST(the_locale_reaches_the_game_and_not_its_scripts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
