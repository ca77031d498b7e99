/* conf.lua. */
#include "game.h"
#include "game_conf.h"
#include "loader/load_hooks.h"

static bool is_key(const char *name) {
    return strcmp(name, "spcae") != 0;
}

static const char *nearest_key(const char *name) {
    return is_key(name) ? NULL : "space";
}

static void every_field_has_a_default(void **state) {
    Game *game = *state;
    assert_ok(game, game_load(game));
    const stance_conf *conf = stance_host_conf(game->host);
    assert_null(conf->title);
    assert_null(conf->identity);
    assert_int_equal(conf->width, 960);
    assert_int_equal(conf->height, 540);
    assert_true(conf->tools && conf->watch);
    assert_int_equal(conf->binding_count, 0);
}

static void bindings_come_in_order_of_action_with_their_lines(void **state) {
    Game *game = *state;
    game_write(game, "conf.lua",
               "return { title = 'Orcs', identity = 'orcs', width = 320.0, height = 200,\n"
               "  tools = false, watch = false, input = {\n"
               "    title = 'escape',\n"
               "    jump = { 'space', 'pad:a' },\n"
               "} }");
    assert_ok(game, game_load(game));
    const stance_conf *conf = stance_host_conf(game->host);
    assert_string_equal(conf->title, "Orcs");
    assert_string_equal(conf->identity, "orcs");
    assert_int_equal(conf->width, 320);
    assert_int_equal(conf->height, 200);
    assert_false(conf->tools || conf->watch);
    assert_int_equal(conf->binding_count, 2);
    assert_string_equal(conf->bindings[0].action, "jump");
    assert_int_equal(conf->bindings[0].line, 4);
    assert_int_equal(conf->bindings[0].key_count, 2);
    assert_string_equal(conf->bindings[0].keys[1], "pad:a");
    assert_int_equal(conf->bindings[1].line, 3);
    assert_string_equal(conf->bindings[1].keys[0], "escape");
}

static void a_mistake_is_named_with_its_line(void **state) {
    static const char *const mistakes[][2] = {
        {"", "conf.lua:1: conf.lua must return a table"},
        {"return {\n titel = 'x' }",
         "conf.lua:2: unknown field 'titel' in conf.lua's table; did you mean 'title'?"},
        {"return {\n width = '9' }", "conf.lua:2: 'width' must be a number"},
        {"return {\n height = 0.5 }",
         "conf.lua:2: 'height' must be a whole number from 1 to 16384"},
        {"return {\n identity = '../x' }", "conf.lua:2: 'identity' must be a short name"},
        {"return {\n input = { 'space' } }", "conf.lua:2: each entry of 'input'"},
        {"return { input = {\n one = { 1 } } }", "conf.lua:2: the action 'one' wants keys' names"},
        {"return { input = {\n jump = 'spcae' } }",
         "conf.lua:2: the action 'jump' is bound to 'spcae', which is no key; did you mean "
         "'space'?"},
        {"return { stand_ins = {\n beep = 1 } }",
         "conf.lua:2: the stand-in 'beep' must be a function"},
        {"return { stand_ins = {\n ['a..b'] = print } }",
         "conf.lua:2: the stand-in 'a..b' needs a name"},
        {"return { stand_ins = {\n ['level.end'] = print } }",
         "conf.lua:2: the stand-in 'level.end' needs a name"},
        {"return { stand_ins = { a = print,\n ['a.b'] = print } }",
         "conf.lua:2: the stand-in 'a.b' lies inside"},
    };
    Game *game = *state;
    stance_host_use_player_keys(game->host, is_key, nearest_key);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        game_write(game, "conf.lua", mistakes[i][0]);
        assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, mistakes[i][1]);
    }
}

static void it_reloads_with_the_rest_or_not_at_all(void **state) {
    Game *game = *state;
    game_write(game, "conf.lua", "return { title = 'one' }");
    assert_ok(game, game_load(game));
    game_edit(game, "conf.lua", "one", "two");
    game_write(game, "broken.lua", "(");
    assert_int_equal(stance_reload(game->host), STANCE_SCRIPT_ERROR);
    assert_string_equal(stance_host_conf(game->host)->title, "one");
    game_remove(game, "broken.lua");
    assert_ok(game, stance_reload(game->host));
    assert_string_equal(stance_host_conf(game->host)->title, "two");
    game_remove(game, "conf.lua");
    assert_ok(game, stance_reload(game->host));
    assert_null(stance_host_conf(game->host)->title);
}

static void stand_ins_are_globals_only_in_the_player(void **state) {
    Game *game = *state;
    game_write(
        game, "conf.lua",
        LUA(return { stand_ins = { beep = print, ["level.map.size"] = math.abs, ["level.x"] = math.abs, ["math.size"] = math.abs } }));
    game_write(game, "a.lua", "beep(level.map.size(-1), level.x(-2), math.size(math.floor(-3)))");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "undefined global 'beep'");
    game_restart(game);
    stance_host_use_player_keys(game->host, NULL, NULL);
    assert_ok(game, game_load(game));
    assert_printed(game, "1\t2\t3\n");
    game_write(game, "b.lua", "beep = 1");
    assert_fails(game, stance_reload(game->host), STANCE_SCRIPT_ERROR, "b.lua:1: cannot assign");
    game_write(game, "conf.lua", "return {}");
    assert_fails(game, stance_reload(game->host), STANCE_SCRIPT_ERROR, "undefined global 'beep'");
}

/* The table that takes a stand-in is copied, and Lua runs a finalizer where nothing can stop it. */
static void a_stand_in_gives_no_table_a_finalizer(void **state) {
    Game *game = *state;
    stance_host_use_player_keys(game->host, NULL, NULL);
    game_write(game, "conf.lua",
               "local class = {} setmetatable(math, class) class.__gc = type\n"
               "return { stand_ins = { ['math.size'] = math.abs } }");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "cannot use __gc");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(every_field_has_a_default),
        GAME_TEST(bindings_come_in_order_of_action_with_their_lines),
        GAME_TEST(a_mistake_is_named_with_its_line),
        GAME_TEST(it_reloads_with_the_rest_or_not_at_all),
        GAME_TEST(stand_ins_are_globals_only_in_the_player),
        GAME_TEST(a_stand_in_gives_no_table_a_finalizer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
