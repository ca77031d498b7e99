/* What only shows in a crowd: callbacks that share a protected call, and what must not pile up. */
#include <stdio.h>

#include "host.h"
#include "snippet.h"
#include "stance_lua.h"

/* Each callback notes its turn in `world.log`. That of the third unit which is named fails. */
static const char UNIT[] =
    "local function note(name) return function(self)\n"
    "  if self.id == 3 and world.failing == name then error 'broken' end\n"
    "  world.log = world.log .. (self.id == 3 and name .. ' ' or '') self.calls = self.calls + 1\n"
    "  return true end end\n"
    "return machine 'unit' { data = { calls = 0 },\n"
    "  state 'a' { exit = note 'exit', state 'inner' { exit = note 'leave' },\n"
    "    on('e', { to = 'b', guard = note 'guard', action = note 'action' }) },\n"
    "  state 'b' { enter = note 'enter', state 'timed' { enter = note 'arrive', after(1, 'c') } "
    "},\n"
    "  state 'c' { enter = note 'fired', execute = note 'execute',\n"
    "    when(function(self) return elapsed() > 0 and note 'when' (self) end, 'd') },\n"
    "  state 'd' {} }";

static void one_failure_holds_one_entity_and_its_step_goes_on(void **state) {
    Game *game = *state;
    static const Snippet failures[] = {
        {"guard", "\t9 9 0 9 9\n"},
        {"leave", "guard exit action enter arrive \t9 9 5 9 9\n"},
        {"exit", "guard leave action enter arrive \t9 9 5 9 9\n"},
        {"action", "guard leave exit enter arrive \t9 9 5 9 9\n"},
        {"enter", "guard leave exit action arrive \t9 9 5 9 9\n"},
        {"fired", "guard leave exit action enter arrive \t9 9 6 9 9\n"},
        {"execute", "guard leave exit action enter arrive fired \t9 9 7 9 9\n"},
        {"when", "guard leave exit action enter arrive fired execute \t9 9 8 9 9\n"}};
    game_write(game, "unit.lua", UNIT);
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        char script[512];
        (void)snprintf(script, sizeof script,
                       "return machine 'main' { enter = function()\n"
                       "  world.log, world.failing = '', '%s'\n"
                       "  for id = 1, 5 do send(spawn('unit', { id = id }), 'e') end end,\n"
                       "after(3, function() local calls = {}\n"
                       "  for id, unit in ipairs(entities 'unit') do calls[id] = unit.calls end\n"
                       "  print(world.log, table.concat(calls, ' ')) end) }",
                       failures[i].code);
        game_restart(game);
        game_write(game, "main.lua", script);
        assert_ok(game, game_load(game));
        stance_spawn(game->host, "main", NULL, NULL, 0);
        for (int frame = 0; frame < 2; frame++) stance_update(game->host, 1.5);
        assert_printed(game, failures[i].expected);
        assert_log_count(game, STANCE_ERROR, 1);
        assert_logged(game, STANCE_ERROR, "unit.lua:2: broken\n  machine 'unit', entity unit#4");
        assert_logged(game, STANCE_ERROR, "traceback:\n    unit.lua:2:");
    }
}

static void event_names_made_in_play_are_freed_but_an_id_that_c_has_lasts(void **state) {
    Game *game = *state;
    game_play(game, "return machine 'main' { data = { n = 0 },\n"
                    "  enter = function(self) send(self, 'hit.late', nil, 150) end,\n"
                    "  on('hit.*', function(self, _, name) self.last = name end),\n"
                    "  listen('hit.l*', function(_, _, name) print(name) end),\n"
                    "  execute = function(self) for _ = 1, 100 do\n"
                    "    self.n = self.n + 1 send(self, 'hit.' .. self.n)\n"
                    "    emit('unheard.' .. self.n) has_tag(self, 'tag' .. self.n) end end }");
    assert_ok(game, stance_update(game->host, 1));
    stance_event kept = stance_event_id(game->host, "hit.7");
    for (int frame = 0; frame < 200; frame++) assert_ok(game, stance_update(game->host, 1));
    assert_in_range(game->host->core.symbols.entries.count, 0, 1500);
    assert_string_equal(stance_event_name(game->host, kept), "hit.7");
    assert_printed(game, "hit.late\n");
}

static size_t bytes_of_block(Game *game, const char *machine) {
    return stance_core_machine(&game->host->core, machine, NULL)->layout.size;
}

static void only_a_chart_with_tags_or_varied_picks_has_room_for_them(void **state) {
    Game *game = *state;
    game_write(
        game, "cast.lua",
        "return machine 'cast' { pick = 'varied', state 'a' { tags = { 'x' }, weight = 1 },\n"
        "  state 'b' { committed = true, weight = 1 } }");
    game_play(game, "return machine 'main' { state 'a' {}, state 'b' {} }");
    assert_int_equal(bytes_of_block(game, "main"), 3 * (sizeof(StateRun) + 1));
    assert_true(bytes_of_block(game, "cast") > bytes_of_block(game, "main"));
}

static size_t bytes_in_burst;

static int note_bytes(lua_State *lua) {
    const Game *game = stance_lua_host(lua)->config.context;
    if (game->memory.bytes > bytes_in_burst) bytes_in_burst = game->memory.bytes;
    return 0;
}

static void a_burst_of_spawns_does_not_keep_their_tables_of_fields(void **state) {
    Game *game = *state;
    game->config.no_watchdog = true;
    game_restart(game);
    lua_register(stance_lua(game->host), "note_bytes", note_bytes);
    game_write(game, "unit.lua", "return machine 'unit' {}");
    game_play(
        game,
        "return machine 'main' { enter = function() for i = 1, 60000 do\n"
        "  spawn('unit', { a = i, b = i, c = i }) if i % 100 == 0 then note_bytes() end end end }");
    assert_in_range(bytes_in_burst, game->memory.bytes / 2,
                    game->memory.bytes + game->memory.bytes / 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(one_failure_holds_one_entity_and_its_step_goes_on),
        GAME_TEST(event_names_made_in_play_are_freed_but_an_id_that_c_has_lasts),
        GAME_TEST(a_burst_of_spawns_does_not_keep_their_tables_of_fields),
        GAME_TEST(only_a_chart_with_tags_or_varied_picks_has_room_for_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
