/* Game functions, and binding by hand. */
#include <lauxlib.h>

#include "game.h"
#include "stance_lua.h"

/* Defines the function as `f`, and plays a machine that runs `body` on the event "go". */
static stance_status run(Game *game, stance_function function, const char *body) {
    if (function) assert_ok(game, stance_define(game->host, "f", function, game));
    game_write(game, "main.lua", LUA(return machine "main" {
        enter = function(self) if self.loud then print "enter" end end,
        exit = function() print "exit" end,
        on("go", function(self) BODY end),
        on("heard", function() print "heard" end),
    }));
    game_edit(game, "main.lua", "BODY", body);
    assert_ok(game, game_load(game));
    game->main = stance_spawn(game->host, "main", game, NULL, 0);
    return game_dispatch(game, game->main, "go");
}

static stance_status give_back(stance_call *call, void *context) {
    (void)context;
    for (size_t i = 0; i <= stance_call_count(call); i++) {
        stance_call_return(call, stance_call_argument(call, i));
    }
    return STANCE_OK;
}

static void arguments_and_results_keep_their_types(void **state) {
    Game *game = *state;
    assert_ok(game, run(game, give_back,
                        LUA(
        print(f(1, 1.0, "s", false, self));
        print(f(world) == world))));
    assert_printed(game, "1\t1.0\ts\tfalse\tmain#1\tnil\ntrue\n");
}

static void there_may_be_thousands_of_results(void **state) {
    Game *game = *state;
    assert_ok(game, run(game, give_back, LUA(print(select("#", f(table.unpack({}, 1, 5000)))))));
    assert_printed(game, "5001\n");
}

static void a_result_that_cannot_be_given_fails_the_call(void **state) {
    Game *game = *state;
    assert_fails(game, run(game, give_back, "f(print)"), STANCE_SCRIPT_ERROR,
                 "main.lua:1: f: stance_call_return: a STANCE_OTHER cannot");
}

static stance_status check_caller(stance_call *call, void *context) {
    Game *game = context;
    assert_ptr_equal(stance_call_host(call), game->host);
    assert_int_equal(stance_call_entity(call), game->main);
    assert_ptr_equal(stance_call_user(call), game->main ? game : NULL);
    return stance_call_return(call, stance_string("checked"));
}

static void a_call_knows_its_entity_and_user_except_while_a_file_loads(void **state) {
    Game *game = *state;
    game_write(game, "early.lua", "print(f())");
    assert_ok(game, run(game, check_caller, "print(f())"));
    assert_printed(game, "checked\nchecked\n");
}

static stance_status play_sound(stance_call *call, void *context) {
    (void)context;
    size_t length = strlen(stance_call_string(call, 0));
    return stance_call_return(call, stance_number((double)length * stance_call_number(call, 1)));
}

static void an_argument_of_the_wrong_type_fails_the_call_by_name(void **state) {
    Game *game = *state;
    assert_ok(game, run(game, play_sound,
                        LUA(
        print(f("hit", 2));
        print(pcall(f, 1, "2"));
        print(pcall(f, "hit", "2"));
        print(pcall(f, "hit")))));
    assert_printed(game, "6.0\n"
                         "false\tf: argument 1 must be a string, not a number\n"
                         "false\tf: argument 2 must be a number, not a string\n"
                         "false\tf: argument 2 must be a number, not nil\n");
}

static stance_status fail_in_some_way(stance_call *call, void *context) {
    (void)context;
    stance_host *host = stance_call_host(call);
    switch ((int)stance_call_number(call, 0)) {
    case 1: return stance_call_fail(call, "100%s sure there is no path");
    case 2: return stance_despawn(host, 0);
    case 3: return stance_call_fail(call, NULL);
    default: return STANCE_LIMIT;
    }
}

static void a_failure_becomes_an_error_at_the_calling_line(void **state) {
    Game *game = *state;
    assert_fails(game, run(game, fail_in_some_way, "for i = 2, 4 do print(pcall(f, i)) end\nf(1)"),
                 STANCE_SCRIPT_ERROR, "main.lua:2: f: 100%s sure there is no path");
    assert_printed(game, "false\tf: stance_despawn: the entity is 0, which is what a failed "
                         "stance_spawn returns\n"
                         "false\tf: the game's function failed\n"
                         "false\tf: the game's function failed\n");
}

static stance_status replace_caller(stance_call *call, void *context) {
    Game *game = context;
    stance_field loud = {"loud", stance_boolean(true)};
    stance_entity heir = stance_spawn(game->host, "main", NULL, &loud, 1);
    assert_true(stance_alive(game->host, heir));
    assert_ok(game, stance_send(game->host, heir, stance_event_id(game->host, "heard"), NULL, 0));
    assert_ok(game, stance_despawn(game->host, stance_call_entity(call)));
    assert_false(stance_alive(game->host, game->main));
    assert_null(stance_call_user(call));
    return stance_call_return(call, stance_self(heir));
}

static void spawning_and_despawning_the_caller_wait_for_the_end_of_the_step(void **state) {
    Game *game = *state;
    assert_ok(game, run(game, replace_caller, "print(f(), alive(self))"));
    assert_printed(game, "main#2\tfalse\nenter\nexit\nheard\n");
}

static stance_status despawn_caller(stance_call *call, void *context) {
    assert_ptr_equal(stance_call_user(call), context);
    stance_status status = stance_despawn(stance_call_host(call), stance_call_entity(call));
    assert_null(stance_call_user(call));
    return status;
}

static void despawning_what_a_script_just_despawned_still_forgets_the_user(void **state) {
    Game *game = *state;
    assert_ok(game, run(game, despawn_caller, "despawn(self); f()"));
    assert_printed(game, "exit\n");
}

static void functions_outlive_reloads_in_tables_that_scripts_cannot_change(void **state) {
    Game *game = *state;
    assert_ok(game, stance_define(game->host, "level.echo", give_back, NULL));
    assert_ok(game, stance_define(game->host, "level.audio.play", play_sound, NULL));
    const char *body = LUA(
        print(level.echo(1), level.audio.play("a", 2));
        assert(not pcall(function() level.audio.play = nil end));
        assert(not pcall(rawset, level, "echo", print));
        for name in pairs(level) do print(name) end);
    assert_ok(game, run(game, NULL, body));
    game_edit(game, "main.lua", "echo(1)", "echo(3)");
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, game_dispatch(game, game->main, "go"));
    assert_printed(game, "1\t2.0\naudio\necho\n3\t2.0\naudio\necho\n");
}

static void a_function_may_be_defined_after_loading(void **state) {
    Game *game = *state;
    assert_ok(game, stance_define(game->host, "level.first", give_back, NULL));
    game_play(game,
              LUA(return machine "main" {
        on("go", function() print((late(1)), (level.late(2)), (fresh.late(3))) end),
    }));
    assert_ok(game, stance_define(game->host, "late", give_back, NULL));
    assert_ok(game, stance_define(game->host, "level.late", give_back, NULL));
    assert_ok(game, stance_define(game->host, "fresh.late", give_back, NULL));
    assert_ok(game, game_dispatch(game, game->main, "go"));
    assert_printed(game, "1\t2\t3\n");
}

static void defining_again_reaches_a_script_that_kept_the_function(void **state) {
    Game *game = *state;
    assert_ok(game, stance_define(game->host, "f", give_back, NULL));
    game_play(game, LUA(
        local kept = f
        return machine "main" { on("go", function() print(kept("ab", 2)) end) }));
    assert_ok(game, stance_define(game->host, "f", play_sound, NULL));
    assert_ok(game, game_dispatch(game, game->main, "go"));
    assert_printed(game, "4.0\n");
}

static void a_name_must_be_callable_and_free(void **state) {
    Game *game = *state;
    const char *const unsound[] = {"", "a b", "1st", "a.", ".a", "a..b", "end", "level.repeat"};
    for (size_t i = 0; i < sizeof unsound / sizeof *unsound; i++) {
        assert_fails(game, stance_define(game->host, unsound[i], give_back, NULL),
                     STANCE_BAD_ARGUMENT, "use a Lua name");
    }
    const char *const taken[] = {"spawn",   "math",  "math.clamp", "print.more", "world",
                                 "world.f", "state", "wait.f",     "require"};
    for (size_t i = 0; i < sizeof taken / sizeof *taken; i++) {
        assert_fails(game, stance_define(game->host, taken[i], give_back, NULL),
                     STANCE_BAD_ARGUMENT, taken[i]);
    }
}

/* ---- By hand -------------------------------------------------------------------------------- */

static int look_up(lua_State *lua) {
    stance_entity entity = stance_lua_entity(lua, 1);
    lua_pushboolean(lua, stance_user(stance_lua_host(lua), entity) != NULL);
    stance_lua_push(lua, entity);
    stance_lua_push(lua, STANCE_WORLD);
    return 3;
}

static int bind(lua_State *lua) {
    lua_pushcfunction(lua, look_up);
    stance_lua_define(lua, "hand.look_up");
    assert_int_equal(lua_gettop(lua), 0);
    return 0;
}

static void a_lua_function_bound_by_hand_reaches_the_host_and_its_entities(void **state) {
    Game *game = *state;
    lua_State *lua = stance_lua(game->host);
    lua_pushcfunction(lua, bind);
    assert_int_equal(lua_pcall(lua, 0, 0, 0), LUA_OK);
    assert_ok(
        game,
        run(game, NULL,
            LUA(
        for _, value in ipairs { self, {}, 5 } do
            local has_user, same, shared = hand.look_up(value)
            print(has_user, same, shared == world)
        end)));
    assert_printed(game, "true\tmain#1\ttrue\nfalse\tnil\ttrue\nfalse\tnil\ttrue\n");
}

static void the_host_leaves_the_games_lua_stack_alone(void **state) {
    Game *game = *state;
    lua_State *lua = stance_lua(game->host);
    lua_pushinteger(lua, 42);
    assert_ok(game, run(game, give_back, "f({}, self)"));
    assert_int_not_equal(stance_table_of(game->host, game->main), 0);
    assert_int_equal(lua_gettop(lua), 1);
    assert_int_equal(lua_tointeger(lua, 1), 42);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(arguments_and_results_keep_their_types),
        GAME_TEST(there_may_be_thousands_of_results),
        GAME_TEST(a_result_that_cannot_be_given_fails_the_call),
        GAME_TEST(a_call_knows_its_entity_and_user_except_while_a_file_loads),
        GAME_TEST(an_argument_of_the_wrong_type_fails_the_call_by_name),
        GAME_TEST(a_failure_becomes_an_error_at_the_calling_line),
        GAME_TEST(spawning_and_despawning_the_caller_wait_for_the_end_of_the_step),
        GAME_TEST(despawning_what_a_script_just_despawned_still_forgets_the_user),
        GAME_TEST(functions_outlive_reloads_in_tables_that_scripts_cannot_change),
        GAME_TEST(a_function_may_be_defined_after_loading),
        GAME_TEST(defining_again_reaches_a_script_that_kept_the_function),
        GAME_TEST(a_name_must_be_callable_and_free),
        GAME_TEST(a_lua_function_bound_by_hand_reaches_the_host_and_its_entities),
        GAME_TEST(the_host_leaves_the_games_lua_stack_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
