/* Scripts that would run for ever, or take all the memory. */
#include <lauxlib.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>

#include "snippet.h"
#include "stance_lua.h"

enum { SMALL_MEMORY = 8 << 20 };

static void hurry_watchdog(Game *game) {
    game->config.watchdog_seconds = 0.02;
    game_restart(game);
}

static void limit_memory(Game *game) {
    game->config.max_memory = SMALL_MEMORY;
    game->config.no_watchdog = true;
    game_restart(game);
}

static stance_status interrupt(stance_call *call, void *context) {
    (void)context;
    assert_int_not_equal(stance_running(stance_call_host(call)), 0);
    stance_interrupt(stance_call_host(call));
    return STANCE_OK;
}

/* ---- Time ----------------------------------------------------------------------------------- */

static void nothing_lets_a_runaway_loop_go_on(void **state) {
    Game *game = *state;
    static const char *const loops[] = {
        "spin()",
        "local function tail() return tail() end tail()",
        "repeat until false",
        "for _ = 1, math.huge do end",
        "for _ in rawequal, 1 do end",
        "::again:: goto again",
        "local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end fib(99)",
        "print(setmetatable({1, 1}, {__index = function(t, n) return t[n-1] + t[n-2] end})[99])",
        "local _stance_safepoint_ = {} spin()",
        "require 'lib.eval' ('--\\r while true do end')()",
        "require 'lib.eval' ('local _ = \"\\0\" while true do end')()",
        "require 'lib.eval' (('local a '):rep(200) .. 'while true do end')()",
        "local f = require 'lib.eval' 'local f = ... return f(f)' f(f)",
        "require 'lib.eval' (function() spin() end)",
        "('a'):rep(40):find(('a*'):rep(30) .. 'b')",
        "('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40) .. 'b')",
        "pcall(string.gsub, ('a'):rep(1e5), '.-.-.-b', '')",
        "for _ in ('('):rep(1e6):gmatch '%b()' do end",
        "('a'):rep(4e6):find(('a'):rep(2e6) .. 'b', 1, true)",
        "while true do pcall(spin) end",
        "pcall(pcall, pcall, spin)",
        "while true do xpcall(spin, spin) end",
        "while true do xpcall(error, spin) end",
        "pcall(function() local _ <close> = setmetatable({}, { __close = spin }) spin() end)",
        "local _ <close> = setmetatable({}, { __close = spin }) error 'first'",
        "error(setmetatable({}, { __tostring = spin }))",
        "pcall(table.sort, { 1, 2 }, spin)",
        "pcall(string.gsub, 'a', '.', spin)",
        "pcall(print, setmetatable({}, { __tostring = spin }))",
        "pcall(require, 'lib.spin')",
        "while true do local _ = ('x'):rep(1e6):upper() end",
        "pcall(table.move, setmetatable({}, { __index = rawequal }), 1, 3e7, 1)",
    };
    game_write(game, "lib/spin.lua", "while true do end");
    game_write(game, "lib/eval.lua", "return load");
    hurry_watchdog(game);
    for (size_t index = 0; index < COUNT_OF(loops); index++) {
        char code[256];
        (void)snprintf(code, sizeof code,
                       "local function spin() while true do end end; %s print 'on'", loops[index]);
        assert_snippet_fails(game, code,
                             ".lua:1: runaway loop: the script ran for more than 0.02 s");
        assert_printed(game, "");
    }
}

static stance_status nap(stance_call *call, void *context) {
    (void)call, (void)context;
    return poll(NULL, 0, 550) == 0 ? STANCE_OK : STANCE_SCRIPT_ERROR;
}

static void time_that_the_thread_spends_asleep_does_not_stop_a_sound_script(void **state) {
    Game *game = *state;
    game->config.watchdog_seconds = 0.5;
    game_restart(game);
    assert_ok(game, stance_define(game->host, "nap", nap, NULL));
    game_play(game, LUA(local function work() for _ = 1, 1e5 do end end;
                        return machine "main" { on("go", function() work() nap() work() end) }));
    assert_ok(game, game_dispatch(game, game->main, "go"));
}

static int define_spin(lua_State *lua) {
    assert_int_equal(luaL_loadstring(lua, "while true do end"), LUA_OK);
    stance_lua_define(lua, "spin");
    return 0;
}

static void a_loop_that_the_game_compiled_by_hand_is_stopped_too(void **state) {
    Game *game = *state;
    hurry_watchdog(game);
    game_play(game, "return machine 'main' { execute = function() spin() end }");
    lua_State *lua = stance_lua(game->host);
    lua_pushcfunction(lua, define_spin);
    assert_int_equal(lua_pcall(lua, 0, 0, 0), LUA_OK);
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "runaway loop");
}

static void a_callback_shares_its_locals_and_is_stopped_if_it_calls_itself(void **state) {
    Game *game = *state;
    game->config.watchdog_seconds = 0.1;
    game_restart(game);
    game_play(game, "local calls = 0\n"
                    "local function count(self, ...) calls = calls + 1\n"
                    "  if self.is_stuck then return count(self) end end\n"
                    "return machine 'main' { execute = count,\n"
                    "  on('stick', function(self) print(calls) self.is_stuck = true end) }");
    for (int frame = 0; frame < 3; frame++) assert_ok(game, stance_update(game->host, 1));
    assert_ok(game, game_dispatch(game, game->main, "stick"));
    assert_printed(game, "3\n");
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "main.lua:2: runaway");
}

static void a_script_cannot_get_hold_of_the_safepoints(void **state) {
    Game *game = *state;
    game_play(game, "local key = '_stance_' .. 'safepoint_' print(('')[key])\n"
                    "return machine 'main' { enter = function() print(('')[key]) end }");
    assert_printed(game, "nil\nnil\n");
}

static void a_save_is_the_same_with_and_without_the_watchdog(void **state) {
    Game *game = *state;
    char saves[2][1024];
    size_t sizes[2];
    for (int is_off = 0; is_off < 2; is_off++) {
        game->config.no_watchdog = is_off;
        game_restart(game);
        game_play(game, "local step = 2 local function add(self, n) self.n = n + step end\n"
                        "return machine 'main' { sequence { function(self)\n"
                        "  for i = 1, 3 do if i == 2 then goto skip end add(self, i) ::skip:: end\n"
                        "end, wait(1) } }");
        const void *bytes = NULL;
        assert_ok(game, stance_save(game->host, &bytes, &sizes[is_off]));
        assert_in_range(sizes[is_off], 1, sizeof *saves);
        memcpy(saves[is_off], bytes, sizes[is_off]);
    }
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(saves[0], saves[1], sizes[0]);
}

static void a_runaway_file_does_not_load_and_its_fix_does(void **state) {
    Game *game = *state;
    hurry_watchdog(game);
    game_write(game, "spin.lua", "\nwhile true do end");
    game_write(game, "main.lua",
               "while true do pcall(require, 'spin') end return machine 'main' {}");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "spin.lua:2: runaway loop");
    game_write(game, "spin.lua", "");
    game_edit(game, "main.lua", "while true", "");
    assert_ok(game, stance_reload(game->host));
}

static void an_interrupt_stops_only_the_script_that_is_running(void **state) {
    Game *game = *state;
    game->config.no_watchdog = true;
    game_restart(game);
    assert_ok(game, stance_define(game->host, "interrupt", interrupt, NULL));
    stance_entity first = game_play(
        game, "return machine 'main' {\n"
              "  on('spin', function() pcall(function() interrupt(); while true do end end) end),\n"
              "  on('work', function() for _ = 1, 1000 do end print 'done' end),\n"
              "}");
    stance_entity second = game_spawn(game, "main");
    assert_fails(game, game_dispatch(game, first, "spin"), STANCE_SCRIPT_ERROR,
                 "main.lua:2: runaway loop");
    assert_int_equal(stance_running(game->host), 0);
    stance_interrupt(game->host);
    assert_ok(game, game_dispatch(game, second, "work"));
    assert_printed(game, "done\n");
}

/* Only the first is interrupted, so the test ends only if the others are stopped unaided. */
static void a_crowd_in_one_runaway_callback_is_stopped_and_the_sound_play_on(void **state) {
    Game *game = *state;
    game->config.no_watchdog = true;
    game_restart(game);
    assert_ok(game, stance_define(game->host, "interrupt", interrupt, NULL));
    game_write(game, "orc.lua",
               "return machine 'orc' { execute = function(self)\n"
               "  if self.n == 1 then interrupt() end\n"
               "  while self.n % 10 ~= 0 do\n"
               "    self.spun = true\n"
               "  end\n"
               "  for _ = 1, 1000 do end\n"
               "  world.moves = world.moves + 1\n"
               "end }");
    game_play(game, "return machine 'main' { enter = function()\n"
                    "  world.moves = 0\n"
                    "  for n = 1, 200 do spawn('orc', { n = n }) end\n"
                    "end }");
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "runaway loop");
    assert_ok(game, stance_update(game->host, 1));
    assert_int_equal(game_number(game, STANCE_WORLD, "moves"), 40);
    assert_log_count(game, STANCE_ERROR, 1);
}

static void rep_repeats_with_and_without_a_separator(void **state) {
    assert_snippet_prints(*state,
                          "print(('ab'):rep(3), ('ab'):rep(3, '-'), ('a'):rep(1, '-'), "
                          "(''):rep(3, '-'), #('abc'):rep(1001, 'de'))",
                          "ababab\tab-ab-ab\ta\t--\t5003\n");
}

static void huge_counts_are_refused_at_once(void **state) {
    Game *game = *state;
    static const Snippet snippets[] = {
        {"table.move({}, 1, 1e15, 2)", "table.move: too many items"},
        {"table.move({}, math.mininteger, math.maxinteger, 2)", "table.move: too many items"},
        {"table.insert(endless, 1, 1)", "table.insert: too many items"},
        {"table.remove(endless, 1)", "table.remove: too many items"},
        {"table.concat(endless)", "table.concat: too many items"},
        {"table.sort(endless)", "table.sort: too many items"},
        {"table.unpack(endless)", "table.unpack: too many items"},
        {"table.unpack({}, 1, 1e7)", "table.unpack: too many results"},
        {"pcall(string.rep, 'x', 1e12)", "main.lua:2: out of memory"},
        {"string.rep('', math.maxinteger, 'xyz')", "out of memory"},
    };
    game->config.no_watchdog = true;
    for (size_t index = 0; index < COUNT_OF(snippets); index++) {
        char code[256];
        (void)snprintf(
            code, sizeof code,
            "local endless = setmetatable({}, { __len = function() return 1 << 60 end })\n"
            "%s",
            snippets[index].code);
        assert_snippet_fails(game, code, snippets[index].expected);
    }
    assert_snippet_prints(game, "print(#string.rep('', 1e18))", "0\n");
}

/* ---- Memory --------------------------------------------------------------------------------- */

static void nothing_catches_the_memory_limit(void **state) {
    Game *game = *state;
    static const char *const hogs[] = {
        "local list while true do list = { list } end",
        "local list = {} while true do list[#list + 1] = 1 end",
        "local text = 'x' while true do text = text .. text end",
        "local text = 'x' while true do text = text:gsub('.+', '%0%0') end",
        "while true do spawn 'orc' end",
        "while true do send(self, 'a') end",
        "local _<close>, s = setmetatable({}, {__close=error}), 'x' repeat s = s .. s until nil",
    };
    game_write(game, "orc.lua", "return machine 'orc' {}");
    limit_memory(game);
    for (size_t index = 0; index < COUNT_OF(hogs); index++) {
        char code[256];
        (void)snprintf(code, sizeof code, "pcall(function()\n%s\nend) print 'on'", hogs[index]);
        assert_snippet_fails(game, code, "main.lua:2: out of memory: the memory limit is 8 MiB");
        assert_printed(game, "");
    }
}

static void garbage_does_not_count_against_the_limit(void **state) {
    Game *game = *state;
    limit_memory(game);
    assert_snippet_prints(
        game,
        "self.kept = {}\n"
        "for n = 1, 50 do self.kept[n] = ('x'):rep(1e5) end\n"
        "for n = 1, 300000 do local _ = { n } end\n"
        "for n = 1, 100 do local _ = table.concat({ ('y'):rep(1e5), self.kept[1], n }) end\n"
        "for n = 1, 300 do\n"
        "  for _ = 1, n * 20 do local _ = {} end\n"
        "  local _ = ('%s%s%s'):format(self.kept[1], self.kept[2], self.kept[3]):upper()\n"
        "end\n"
        "print 'done'",
        "done\n");
}

static void others_play_on_and_reloads_work_while_a_held_entity_keeps_the_memory(void **state) {
    Game *game = *state;
    limit_memory(game);
    game_write(game, "hog.lua",
               "return machine 'hog' { execute = function(self)\n"
               "  while true do self.list = { self.list } end\n"
               "end }");
    game_play(game, "return machine 'main' {\n"
                    "  enter = function() for _ = 1, 100 do spawn 'hog' end end,\n"
                    "  execute = function() for n = 1, 10000 do world.last = { n } end end,\n"
                    "}");
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR,
                 "hog.lua:2: out of memory");
    assert_log_count(game, STANCE_ERROR, 1);
    assert_true(game->memory.bytes <= SMALL_MEMORY);
    game_edit(game, "hog.lua", "while true do self.list = { self.list } end", "self.list = nil");
    for (int round = 0; round < 20; round++) {
        game_edit(game, "main.lua", "return", " return");
        assert_ok(game, stance_reload(game->host));
    }
    assert_ok(game, stance_update(game->host, 1));
}

static void one_held_hog_leaves_room_for_the_others(void **state) {
    Game *game = *state;
    limit_memory(game);
    stance_entity hog = game_play(
        game, "return machine 'main' {\n"
              "  on('eat', function(self) while true do self.list = { self.list } end end),\n"
              "  execute = function() for n = 1, 10000 do world.last = { n } end end,\n"
              "}");
    game_spawn(game, "main");
    assert_fails(game, game_dispatch(game, hog, "eat"), STANCE_SCRIPT_ERROR, "out of memory");
    for (int frame = 0; frame < 3; frame++) assert_ok(game, stance_update(game->host, 1));
}

static void a_file_that_takes_all_the_memory_does_not_load_and_its_fix_does(void **state) {
    Game *game = *state;
    limit_memory(game);
    game_write(game, "main.lua",
               "local list\n"
               "while true do pcall(function() while true do list = { list } end end) end");
    assert_int_not_equal(game_load(game), STANCE_OK);
    assert_error_has(game, "out of memory");
    game_play(game, "return machine 'main' {}");
}

static void steady_garbage_and_ended_entities_leave_memory_flat(void **state) {
    Game *game = *state;
    game_write(game, "spark.lua",
               "return machine 'spark' { data = { trail = {} }, after(1, despawn) }");
    game_play(game, "return machine 'main' { execute = function(self)\n"
                    "  for n = 1, 50 do send(spawn 'spark', 'glow', { n }) end\n"
                    "end }");
    size_t peaks[2] = {0};
    for (int frame = 0; frame < 2000; frame++) {
        assert_ok(game, stance_update(game->host, 0.5));
        size_t *peak = &peaks[frame / 1000];
        if (game->memory.bytes > *peak) *peak = game->memory.bytes;
    }
    assert_true(peaks[1] < peaks[0] + peaks[0] / 4);
}

static void a_refusal_of_memory_at_any_point_of_a_callback_is_survived(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua", "return machine 'orc' { data = { bag = {} }, on('hit', despawn) }");
    game_write(game, "main.lua",
               "return machine 'main' { on('work', function(self, _, event)\n"
               "  for key in pairs { a = 1, b = 2 } do send(spawn 'orc', 'hit', { key }) end\n"
               "  send(self, event .. '.later', states(self), 1)\n"
               "  print(('%s'):format(self), table.concat { 1, 2 })\n"
               "end) }");
    for (size_t granted = 0;; granted++) {
        game_restart(game);
        assert_ok(game, game_load(game));
        stance_entity main = game_spawn(game, "main");
        size_t refusals = game->memory.refusals;
        game_refuse_memory(game, granted, SIZE_MAX);
        stance_status status = game_dispatch(game, main, "work");
        game_grant_memory(game);
        if (game->memory.refusals == refusals) {
            assert_ok(game, status);
            break;
        }
        if (status != STANCE_OK) assert_error_has(game, "memory");
        assert_ok(game, game_dispatch(game, game_spawn(game, "main"), "work"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(nothing_lets_a_runaway_loop_go_on),
        GAME_TEST(time_that_the_thread_spends_asleep_does_not_stop_a_sound_script),
        GAME_TEST(a_loop_that_the_game_compiled_by_hand_is_stopped_too),
        GAME_TEST(a_callback_shares_its_locals_and_is_stopped_if_it_calls_itself),
        GAME_TEST(a_script_cannot_get_hold_of_the_safepoints),
        GAME_TEST(a_save_is_the_same_with_and_without_the_watchdog),
        GAME_TEST(a_runaway_file_does_not_load_and_its_fix_does),
        GAME_TEST(an_interrupt_stops_only_the_script_that_is_running),
        GAME_TEST(a_crowd_in_one_runaway_callback_is_stopped_and_the_sound_play_on),
        GAME_TEST(rep_repeats_with_and_without_a_separator),
        GAME_TEST(huge_counts_are_refused_at_once),
        GAME_TEST(nothing_catches_the_memory_limit),
        GAME_TEST(garbage_does_not_count_against_the_limit),
        GAME_TEST(others_play_on_and_reloads_work_while_a_held_entity_keeps_the_memory),
        GAME_TEST(one_held_hog_leaves_room_for_the_others),
        GAME_TEST(a_file_that_takes_all_the_memory_does_not_load_and_its_fix_does),
        GAME_TEST(steady_garbage_and_ended_entities_leave_memory_flat),
        GAME_TEST(a_refusal_of_memory_at_any_point_of_a_callback_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
