/* Games that use the Lua state themselves, through stance_lua.h. */
#include <lauxlib.h>

#include "saved.h"
#include "stance_lua.h"

static const char MAIN[] = LUA(return machine "main" {
    draw = function() print "draw" end,
    state "calm" { enter = function() print "enter" end, on("poke", "cross") },
    state "cross" {},
});

/* As a game's console would, with no call of the host's under way. */
static void run_by_hand(Game *game, const char *code) {
    lua_State *lua = stance_lua(game->host);
    assert_int_equal(luaL_loadstring(lua, code), LUA_OK);
    assert_int_equal(lua_pcall(lua, 0, 0, 0), LUA_OK);
}

static stance_entity spawn_by_hand(Game *game) {
    game_write(game, "main.lua", MAIN);
    assert_ok(game, game_load(game));
    run_by_hand(game, "spawn 'main'");
    stance_entity entity = 0;
    assert_int_equal(stance_entities(game->host, NULL, &entity, 1), 1);
    return entity;
}

static void what_is_spawned_by_hand_enters_before_a_save(void **state) {
    Game *game = *state;
    stance_entity entity = spawn_by_hand(game);
    saved_reopen(game);
    assert_in(game, entity, "calm");
}

static void it_enters_before_an_event(void **state) {
    Game *game = *state;
    stance_entity entity = spawn_by_hand(game);
    assert_ok(game, game_dispatch(game, entity, "poke"));
    assert_printed(game, "enter\n");
    assert_in(game, entity, "cross");
}

static void it_enters_before_a_draw(void **state) {
    Game *game = *state;
    spawn_by_hand(game);
    assert_ok(game, stance_draw(game->host));
    assert_printed(game, "enter\ndraw\n");
}

static void it_enters_before_a_reload(void **state) {
    Game *game = *state;
    stance_entity entity = spawn_by_hand(game);
    game_edit(game, "main.lua", "\"enter\"", "\"later\"");
    assert_ok(game, stance_reload(game->host));
    assert_printed(game, "enter\n");
    assert_in(game, entity, "calm");
}

static void a_clear_leaves_nothing_of_it(void **state) {
    Game *game = *state;
    spawn_by_hand(game);
    assert_ok(game, stance_clear(game->host));
    game_forget_logs(game);
    assert_ok(game, stance_update(game->host, 1));
    assert_printed(game, "");
    assert_in(game, game_spawn(game, "main"), "calm");
}

static void destroying_does_not_enter_it(void **state) {
    Game *game = *state;
    spawn_by_hand(game);
    game_stop(game);
    assert_printed(game, "");
}

static void what_is_despawned_by_hand_is_in_no_save(void **state) {
    Game *game = *state;
    stance_entity entity = game_play(game, MAIN);
    run_by_hand(game, "despawn(entities()[1])");
    saved_reopen(game);
    assert_false(stance_alive(game->host, entity));
}

static int define_constants(lua_State *lua) {
    lua_pushinteger(lua, 6);
    stance_lua_define(lua, "math.tau");
    lua_pushinteger(lua, 7);
    stance_lua_define(lua, "level.size");
    return 0;
}

static void a_library_gains_a_member_at_once_and_for_good(void **state) {
    Game *game = *state;
    game_play(game, "return machine 'main' {\n"
                    "  on('go', function() print(1, math.tau, level.size) end),\n"
                    "}");
    lua_State *lua = stance_lua(game->host);
    lua_pushcfunction(lua, define_constants);
    assert_int_equal(lua_pcall(lua, 0, 0, 0), LUA_OK);
    assert_ok(game, game_dispatch(game, game->main, "go"));
    game_edit(game, "main.lua", "1", "2");
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, game_dispatch(game, game->main, "go"));
    assert_printed(game, "1\t6\t7\n2\t6\t7\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(what_is_spawned_by_hand_enters_before_a_save),
        GAME_TEST(it_enters_before_an_event),
        GAME_TEST(it_enters_before_a_draw),
        GAME_TEST(it_enters_before_a_reload),
        GAME_TEST(a_clear_leaves_nothing_of_it),
        GAME_TEST(destroying_does_not_enter_it),
        GAME_TEST(what_is_despawned_by_hand_is_in_no_save),
        GAME_TEST(a_library_gains_a_member_at_once_and_for_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
