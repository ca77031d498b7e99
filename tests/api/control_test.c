/* A game steering its entities: ending and forcing them, reading their states, and input. */
#include "game.h"
#include "saved.h"

static void load(Game *game, const char *script) {
    game_write(game, "main.lua", script);
    assert_ok(game, game_load(game));
}

/* ---- Ending --------------------------------------------------------------------------------- */

static stance_status has_user(stance_call *call, void *context) {
    (void)context;
    return stance_call_return(call, stance_boolean(stance_call_user(call) != NULL));
}

static stance_status end_caller(stance_call *call, void *context) {
    (void)context;
    return stance_end(stance_call_host(call), stance_call_entity(call));
}

static void count_end(void *context, stance_entity entity, void *ends) {
    (void)context, (void)entity;
    if (ends) ++*(int *)ends;
}

static void load_mortal(Game *game) {
    game->config.on_end = count_end;
    game_restart(game);
    assert_ok(game, stance_define(game->host, "has_user", has_user, NULL));
    assert_ok(game, stance_define(game->host, "die", end_caller, NULL));
    load(game, "return machine 'main' { exit = function() print(has_user()) end,"
               "  on('hit', function() die() print('dying') end) }");
}

static void an_ended_entity_keeps_its_user_until_on_end(void **state) {
    Game *game = *state;
    int ends = 0;
    load_mortal(game);
    stance_entity ended = stance_spawn(game->host, "main", &ends, NULL, 0);
    assert_ok(game, stance_end(game->host, ended));
    assert_ok(game, stance_despawn(game->host, stance_spawn(game->host, "main", &ends, NULL, 0)));
    assert_printed(game, "true\nfalse\n");
    assert_int_equal(ends, 1);
    assert_fails(game, stance_end(game->host, ended), STANCE_STALE, "stance_end");
}

static void ending_inside_a_callback_waits_for_the_end_of_the_step(void **state) {
    Game *game = *state;
    int ends = 0;
    load_mortal(game);
    assert_ok(game, game_dispatch(game, stance_spawn(game->host, "main", &ends, NULL, 0), "hit"));
    assert_printed(game, "dying\ntrue\n");
    assert_int_equal(ends, 1);
}

/* ---- States, tags and forcing --------------------------------------------------------------- */

static const char KNIGHT[] =
    "local function say(words) return function() print(words) end end\n"
    "return machine 'main' { parallel = true,\n"
    "  state 'legs' { state 'standing' { exit = say 'off', on('trip', { push = 'fallen' }) },\n"
    "    state 'running' { tags = { 'fast' }, enter = say 'go' }, state 'fallen' {} },\n"
    "  state 'arms' { state 'swinging' {}, state 'broken' { enter = function() error 'ow' end } "
    "},\n"
    "}";

static void states_names_the_innermost_of_each_region_and_the_top_of_a_stack(void **state) {
    Game *game = *state;
    stance_entity knight = game_play(game, KNIGHT);
    assert_string_equal(stance_states(game->host, knight), "standing, swinging");
    assert_ok(game, game_dispatch(game, knight, "trip"));
    assert_string_equal(stance_states(game->host, knight), "fallen, swinging");
    assert_ok(game, stance_despawn(game->host, knight));
    assert_null(stance_states(game->host, knight));
    assert_error_has(game, "stance_states");
}

static void a_machine_without_states_is_in_its_root(void **state) {
    Game *game = *state;
    stance_entity plain = game_play(game, "return machine 'main' {}");
    assert_string_equal(stance_states(game->host, plain), "main");
}

static void forcing_runs_exits_and_enters_and_leaves_other_regions(void **state) {
    Game *game = *state;
    stance_entity knight = game_play(game, KNIGHT);
    assert_ok(game, stance_force(game->host, knight, "legs.running"));
    assert_printed(game, "off\ngo\n");
    assert_string_equal(stance_states(game->host, knight), "running, swinging");
    assert_fails(game, stance_force(game->host, knight, "runing"), STANCE_NOT_FOUND,
                 "did you mean 'running'?");
    assert_fails(game, stance_force(game->host, knight, "broken"), STANCE_SCRIPT_ERROR, "ow");
    assert_fails(game, stance_force(game->host, knight, "standing"), STANCE_BAD_ARGUMENT, "held");
}

static void a_tag_follows_the_states_and_an_unknown_one_is_a_failure(void **state) {
    Game *game = *state;
    stance_entity knight = game_play(game, KNIGHT);
    assert_false(stance_has_tag(game->host, knight, "fast"));
    assert_string_equal(stance_error(game->host), "");
    assert_ok(game, stance_force(game->host, knight, "running"));
    assert_true(stance_has_tag(game->host, knight, "fast"));
    assert_false(stance_has_tag(game->host, knight, "fats"));
    assert_error_has(game, "did you mean 'fast'?");
}

static void an_entity_is_found_by_its_number_while_it_lives(void **state) {
    Game *game = *state;
    stance_entity all[7];
    load(game, "return machine 'main' {}");
    for (int i = 0; i < 7; i++) all[i] = game_spawn(game, "main");
    for (int i = 1; i < 7; i += 2) assert_ok(game, stance_despawn(game->host, all[i]));
    for (unsigned i = 0; i < 7; i++)
        assert_int_equal(stance_entity_numbered(game->host, i + 1), i % 2 ? 0 : all[i]);
    assert_int_equal(stance_entity_numbered(game->host, 0), 0);
    assert_int_equal(stance_entity_numbered(game->host, 8), 0);
}

static void a_table_can_be_written_through_its_handle(void **state) {
    Game *game = *state;
    stance_entity main = game_play(game, "return machine 'main' {}");
    stance_table self = stance_table_of(game->host, main);
    assert_ok(game, stance_table_set(game->host, self, stance_string("hp"), stance_integer(3)));
    assert_true(game_number(game, main, "hp") == 3);
    assert_fails(game, stance_table_set(game->host, self, stance_nil(), stance_integer(3)),
                 STANCE_BAD_ARGUMENT, "stance_table_set");
}

/* ---- Input ---------------------------------------------------------------------------------- */

static const char JUMPER[] =
    "return machine 'main' {\n"
    "  on('poll', function() print(input.down('jump'), input.axis('left', 'right')) end),\n"
    "  listen('input.jump.released', function(_, player) print('released', player) end),\n"
    "  state 'standing' { on('input.jump', 'jumping') },\n"
    "  state 'jumping' { on('input.jump', 'flying') },\n"
    "  state 'flying' {} }";

static void only_a_change_of_an_action_counts(void **state) {
    Game *game = *state;
    stance_entity hero = game_play(game, JUMPER);
    assert_ok(game, stance_input(game->host, "jump", 0, false));
    assert_ok(game, stance_input(game->host, "jump", 0, true));
    assert_ok(game, stance_input(game->host, "jump", 0, true));
    assert_in(game, hero, "jumping");
    assert_printed(game, "");
    assert_ok(game, stance_input(game->host, "jump", 0, false));
    assert_printed(game, "released\tnil\n");
}

static void scripts_poll_actions_and_a_save_keeps_them(void **state) {
    Game *game = *state;
    stance_entity hero = game_play(game, JUMPER);
    assert_ok(game, game_dispatch(game, hero, "poll"));
    assert_ok(game, stance_input(game->host, "jump", 0, true));
    assert_ok(game, stance_input(game->host, "left", 0, true));
    assert_printed(game, "false\t0.0\n");
    saved_reopen(game);
    assert_ok(game, game_dispatch(game, hero, "poll"));
    assert_printed(game, "true\t-1.0\n");
}

static void an_entity_with_a_player_hears_and_polls_only_that_one(void **state) {
    Game *game = *state;
    stance_entity first = game_play(game, JUMPER), second = game_spawn(game, "main");
    assert_ok(game, stance_set_player(game->host, first, 1));
    assert_ok(game, stance_set_player(game->host, second, 2));
    assert_ok(game, stance_input(game->host, "jump", 2, true));
    assert_in(game, first, "standing");
    assert_in(game, second, "jumping");
    assert_ok(game, game_dispatch(game, first, "poll"));
    assert_ok(game, game_dispatch(game, second, "poll"));
    assert_ok(game, stance_input(game->host, "jump", 2, false));
    assert_printed(game, "false\t0.0\ntrue\t0.0\nreleased\t2\n");

    assert_ok(game, stance_set_player(game->host, first, 0));
    assert_ok(game, stance_input(game->host, "jump", 2, true));
    assert_in(game, first, "jumping");
}

static void one_press_never_acts_twice(void **state) {
    Game *game = *state;
    game_write(game, "menu.lua",
               "return machine 'menu' { on('input.pause', function() print('closed') end) }");
    stance_entity screens =
        game_play(game, "return machine 'main' { state 'playing' { on('input.pause', 'paused') },"
                        "  state 'paused' { enter = function() spawn('menu') end } }");
    assert_ok(game, stance_input(game->host, "pause", 0, true));
    assert_in(game, screens, "paused");
    assert_printed(game, "");
}

static void a_wrong_action_or_player_is_refused(void **state) {
    Game *game = *state;
    stance_entity hero = game_play(game, JUMPER);
    assert_fails(game, stance_input(game->host, NULL, 0, true), STANCE_BAD_ARGUMENT, "`action`");
    assert_fails(game, stance_input(game->host, "", 0, true), STANCE_BAD_ARGUMENT, "`action`");
    assert_fails(game, stance_input(game->host, "jump", -1, true), STANCE_BAD_ARGUMENT, "player");
    assert_fails(game, stance_set_player(game->host, hero, 256), STANCE_BAD_ARGUMENT, "player");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_ended_entity_keeps_its_user_until_on_end),
        GAME_TEST(ending_inside_a_callback_waits_for_the_end_of_the_step),
        GAME_TEST(states_names_the_innermost_of_each_region_and_the_top_of_a_stack),
        GAME_TEST(a_machine_without_states_is_in_its_root),
        GAME_TEST(forcing_runs_exits_and_enters_and_leaves_other_regions),
        GAME_TEST(a_tag_follows_the_states_and_an_unknown_one_is_a_failure),
        GAME_TEST(an_entity_is_found_by_its_number_while_it_lives),
        GAME_TEST(a_table_can_be_written_through_its_handle),
        GAME_TEST(only_a_change_of_an_action_counts),
        GAME_TEST(scripts_poll_actions_and_a_save_keeps_them),
        GAME_TEST(an_entity_with_a_player_hears_and_polls_only_that_one),
        GAME_TEST(one_press_never_acts_twice),
        GAME_TEST(a_wrong_action_or_player_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
