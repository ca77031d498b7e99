/* The shortcuts through Lua's memory and bytecode change no result. */
#include <lauxlib.h>

#include "host.h"
#include "snippet.h"
#include "stance_lua.h"

/* Makes a host that has loaded nothing behave as it would with a Lua that it does not know. */
static void forget_layout(Game *game) {
    game->host->runtime->knows_layout = false;
    game->host->core.scripts.fields_offset = 0;
}

static void the_layout_of_this_lua_is_known(void **state) {
    Game *game = *state;
    assert_true(layout_is_known(game->host->runtime->lua));
}

static void compare_at(lua_State *lua, int index) {
    assert_int_equal(direct_type(lua, index), lua_type(lua, index));
    assert_ptr_equal(direct_topointer(lua, index), lua_topointer(lua, index));

    double number = 0;
    bool is_number = lua_type(lua, index) == LUA_TNUMBER;
    assert_int_equal(direct_number(lua, index, &number), is_number && layout_is_known(lua));
    assert_true(!is_number || !layout_is_known(lua) || number == lua_tonumber(lua, index));

    size_t length = 0;
    bool is_string = lua_type(lua, index) == LUA_TSTRING;
    assert_ptr_equal(direct_string(lua, index, &length),
                     is_string ? lua_tostring(lua, index) : NULL);
    assert_int_equal(length, is_string ? lua_rawlen(lua, index) : 0);
}

static int compare_arguments(lua_State *lua) {
    int count = lua_gettop(lua);
    assert_int_equal(direct_gettop(lua), count);
    for (int index = 1; index <= count + 2; index++) compare_at(lua, index);
    lua_pushinteger(lua, count);
    return 1;
}

static void direct_access_agrees_with_the_api_on_every_kind_of_value(void **state) {
    Game *game = *state;
    for (int is_known = 0; is_known < 2; is_known++) {
        game_restart(game);
        if (!is_known) forget_layout(game);
        lua_State *lua = stance_lua(game->host);
        lua_register(lua, "compare", compare_arguments);
        game_play(game,
                  "return machine 'main' { enter = function()\n"
                  "  print(compare(), compare(nil, false, true, 0, -1 << 62, 0.5, -1 / 0, '',\n"
                  "    '12', 'a\\0b', ('long'):rep(99), {}, print, function() end)) end }");
        assert_printed(game, "0\t14\n");
    }
}

static const char CROWD[] =
    "local function note(self, what) world.log[#world.log + 1] = self.id .. tostring(what) end\n"
    "return machine 'unit' { draw = function(self) print(self.id) end,\n"
    "  state 'a' { exit = function(self) note(self, 'x') end,\n"
    "    on('e', { to = 'b', guard = function(self) return self.verdict end }) },\n"
    "  state 'b' { enter = note, exit = rawlen, when(function(self) return self.n end, 'c'),\n"
    "    execute = function(self, dt) self.n = dt end },\n"
    "  state 'c' { enter = function(self, ...) note(self, select('#', ...)) end } }";

static void a_game_plays_the_same_if_the_layout_is_not_known(void **state) {
    Game *game = *state;
    game_write(game, "unit.lua", CROWD);
    for (int is_known = 0; is_known < 2; is_known++) {
        game_restart(game);
        if (!is_known) forget_layout(game);
        game_play(
            game,
            "return machine 'main' { enter = function() world.log = {}\n"
            "  for id, fields in ipairs { { verdict = 0, z = 2 }, { verdict = false, z = '1' },\n"
            "      { z = -0.5 }, { verdict = '', z = 0 / 0 }, { verdict = true, z = 1 } } do\n"
            "    fields.id = id send(spawn('unit', fields), 'e', id == 1 and 'p' or nil) end\n"
            "  local mixed = { b = 1, a = false, c = 3, d = 4, [('z'):rep(50)] = 5, [0.5] = 6 }\n"
            "  for key, value in pairs(mixed) do mixed.c = nil\n"
            "    table.insert(world.log, tostring(key):sub(1, 1) .. tostring(value)) end end,\n"
            "after(2, function() print(table.concat(world.log, ' ')) end) }");
        for (int frame = 0; frame < 2; frame++) assert_ok(game, stance_update(game->host, 1));
        assert_printed(game, "06 afalse b1 d4 z5 1x 1p 4x 4nil 5x 5nil 11 41 51\n");
        assert_ok(game, stance_draw(game->host));
        assert_printed(game, "3\n2\n4\n5\n1\n");
    }
}

/* ---- Callbacks without their first safepoint ------------------------------------------------ */

static bool last_call_was_of_a_copy(Game *game) {
    const Runtime *runtime = game->host->runtime;
    lua_rawgeti(runtime->anchors, ANCHOR_SLOTS, runtime->values.called);
    lua_rawgeti(runtime->anchors, ANCHOR_CALLED, runtime->values.called);
    bool differ = !lua_rawequal(runtime->anchors, -1, -2);
    lua_pop(runtime->anchors, 2);
    return differ;
}

static void a_copy_has_the_constants_loops_and_upvalues_of_its_callback(void **state) {
    Game *game = *state;
    game_play(
        game,
        "local count = 0\n"
        "return machine 'main' { on('show', function() print(count) end),\n"
        "  on('e', function(self) while count < 3 do count = count + 1 end\n"
        "    self.no, self.yes, self.none = false, true, nil\n"
        "    print(1 << 40, 0.125, self.yes, 'a string of more than forty bytes, so a long one')\n"
        "  end) }");
    assert_ok(game, game_dispatch(game, game->main, "e"));
    assert_true(last_call_was_of_a_copy(game));
    assert_ok(game, game_dispatch(game, game->main, "show"));
    assert_printed(
        game, "1099511627776\t0.125\ttrue\ta string of more than forty bytes, so a long one\n3\n");
}

static void an_error_in_any_callback_names_its_line_and_its_variable(void **state) {
    Game *game = *state;
    static const struct {
        const char *function, *error;
        bool is_copied;
    } cases[] = {{"function(self, hit)\n return hit.damage end",
                  "main.lua:2: attempt to index a nil value (local 'hit')", true},
                 {"function(self)\n do local a = 1 end\n local b = self.no\n\n b.c = 1 end",
                  "main.lua:5: attempt to index a nil value (local 'b')", true},
                 {"function(self)\n local a\n a() local b end",
                  "main.lua:3: attempt to call a nil value (local 'a')", true},
                 {"function(self,\n hit)\n hit() end",
                  "main.lua:3: attempt to call a nil value (local 'hit')", false},
                 {"function(...)\n local a\n a() end",
                  "main.lua:3: attempt to call a nil value (local 'a')", false},
                 {"function(self)\n local a = function() end\n a.b = 1 end",
                  "main.lua:3: attempt to index a function value (local 'a')", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char script[256];
        (void)snprintf(script, sizeof script, "return machine 'main' { on('e', %s) }",
                       cases[i].function);
        game_restart(game);
        game_play(game, script);
        assert_fails(game, game_dispatch(game, game->main, "e"), STANCE_SCRIPT_ERROR,
                     cases[i].error);
        assert_int_equal(last_call_was_of_a_copy(game), cases[i].is_copied);
    }
}

/* Across the length, and the gap between lines, at which the bytecode's numbers take more room. */
static void a_callback_of_any_length_names_the_right_line(void **state) {
    Game *game = *state;
    for (int lines = 110; lines < 140; lines++) {
        for (int is_blank = 0; is_blank < 2; is_blank++) {
            char buffer[2048], error[64];
            Text script = stance_text_over(buffer, sizeof buffer);
            stance_text_add(&script, "return machine 'main' { on('e', function(self) local a");
            for (int i = 0; i < lines; i++)
                stance_text_add(&script, "%s\n", is_blank ? "" : " self.n = 1");
            stance_text_add(&script, "a() end) }");
            (void)snprintf(error, sizeof error,
                           "main.lua:%d: attempt to call a nil value (local 'a')", lines + 1);
            game_restart(game);
            game_play(game, buffer);
            assert_fails(game, game_dispatch(game, game->main, "e"), STANCE_SCRIPT_ERROR, error);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_layout_of_this_lua_is_known),
        GAME_TEST(direct_access_agrees_with_the_api_on_every_kind_of_value),
        GAME_TEST(a_game_plays_the_same_if_the_layout_is_not_known),
        GAME_TEST(a_copy_has_the_constants_loops_and_upvalues_of_its_callback),
        GAME_TEST(an_error_in_any_callback_names_its_line_and_its_variable),
        GAME_TEST(a_callback_of_any_length_names_the_right_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
