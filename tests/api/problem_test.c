/* What is wrong now, releasing what an error holds, and giving restored entities their `user`. */
#include "game.h"
#include "saved.h"

static const char FRAGILE[] = "return machine 'main' { data = { frames = 0 },\n"
                              "  execute = function(self)\n"
                              "    assert(not self.cursed, 'a curse')\n"
                              "    self.frames = self.frames + 1\n"
                              "  end }";

static void curse(Game *game, stance_entity entity, bool cursed) {
    stance_key key = stance_key_id(game->host, "cursed");
    assert_ok(game, stance_set(game->host, entity, key, stance_boolean(cursed)));
}

static stance_entity spawn_held(Game *game) {
    stance_entity entity = game_spawn(game, "main");
    curse(game, entity, true);
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "a curse");
    return entity;
}

/* ---- Problems ------------------------------------------------------------------------------- */

static void a_load_that_fails_is_the_problem_until_one_succeeds(void **state) {
    Game *game = *state;
    assert_null(stance_problem(game->host));
    game_write(game, "main.lua", "local a = 1\nreturn machin 'main' {}");
    assert_fails(game, game_load(game), STANCE_SCRIPT_ERROR, "machin");
    assert_int_equal(stance_revision(game->host), 0);
    const stance_problem_info *problem = stance_problem(game->host);
    assert_non_null(strstr(problem->text, "main.lua:2: "));
    assert_string_equal(problem->file, "main.lua");
    assert_int_equal(problem->line, 2);
    assert_string_equal(problem->source, "return machin 'main' {}");
    assert_int_equal(problem->entity, 0);

    game_edit(game, "main.lua", "machin", "machine");
    assert_ok(game, stance_reload(game->host));
    assert_null(stance_problem(game->host));
    assert_int_equal(stance_revision(game->host), 1);
}

static void undoing_a_broken_edit_ends_the_problem(void **state) {
    Game *game = *state;
    game_play(game, FRAGILE);
    game_write(game, "main.lua", "return (");
    assert_fails(game, stance_reload(game->host), STANCE_SCRIPT_ERROR, "main.lua:1");
    assert_int_equal(stance_revision(game->host), 1);
    game_write(game, "main.lua", FRAGILE);
    assert_ok(game, stance_reload(game->host));
    assert_null(stance_problem(game->host));
}

static void the_problem_is_the_earliest_error_that_still_holds_an_entity(void **state) {
    Game *game = *state;
    stance_entity sound = game_play(game, FRAGILE);
    stance_entity first = spawn_held(game), second = spawn_held(game);
    const stance_problem_info *problem = stance_problem(game->host);
    assert_int_equal(problem->entity, first);
    assert_int_equal(problem->line, 3);
    assert_non_null(strstr(problem->source, "assert(not self.cursed, 'a curse')"));
    assert_int_equal(stance_entity_problem(game->host, second)->entity, second);
    assert_null(stance_entity_problem(game->host, sound));

    assert_ok(game, stance_despawn(game->host, first));
    assert_int_equal(stance_problem(game->host)->entity, second);
    assert_non_null(strstr(stance_problem(game->host)->text, "a curse"));
    assert_ok(game, stance_despawn(game->host, second));
    assert_null(stance_problem(game->host));
}

static void a_broken_edit_comes_before_a_held_entity(void **state) {
    Game *game = *state;
    game_play(game, FRAGILE);
    stance_entity held = spawn_held(game);
    game_write(game, "main.lua", "return (");
    assert_fails(game, stance_reload(game->host), STANCE_SCRIPT_ERROR, "main.lua:1");
    assert_int_equal(stance_problem(game->host)->entity, 0);
    assert_int_equal(stance_entity_problem(game->host, 0)->entity, held);
    assert_non_null(strstr(stance_entity_problem(game->host, 0)->source, "assert("));
}

/* ---- Releasing ------------------------------------------------------------------------------ */

static void unhold_releases_one_entity_or_all(void **state) {
    Game *game = *state;
    game_play(game, FRAGILE);
    stance_entity held[] = {spawn_held(game), spawn_held(game), spawn_held(game)};
    for (int i = 0; i < 3; i++) curse(game, held[i], false);
    assert_ok(game, stance_unhold(game->host, held[0]));
    assert_ok(game, stance_update(game->host, 1));
    assert_true(game_number(game, held[0], "frames") == 1);
    assert_true(game_number(game, held[1], "frames") == 0);
    assert_int_equal(stance_problem(game->host)->entity, held[1]);

    assert_ok(game, stance_unhold(game->host, 0));
    assert_ok(game, stance_update(game->host, 1));
    assert_true(game_number(game, held[2], "frames") == 1);
    assert_null(stance_problem(game->host));
}

static void one_that_fails_again_is_held_and_reported_again(void **state) {
    Game *game = *state;
    game_play(game, FRAGILE);
    stance_entity held = spawn_held(game);
    game_forget_logs(game);
    assert_ok(game, stance_unhold(game->host, held));
    assert_fails(game, stance_update(game->host, 1), STANCE_SCRIPT_ERROR, "a curse");
    assert_logged(game, STANCE_ERROR, "a curse");
    assert_int_equal(stance_problem(game->host)->entity, held);
    assert_ok(game, stance_despawn(game->host, held));
    assert_fails(game, stance_unhold(game->host, held), STANCE_STALE, "stance_unhold");
}

/* ---- Restoring ------------------------------------------------------------------------------ */

typedef struct Body {
    int hp;
} Body;

static void *give_body(void *context, stance_entity entity, const char *machine) {
    Game *game = context;
    assert_string_equal(machine, "main");
    assert_printed(game, "");
    assert_fails(game, stance_despawn(game->host, entity), STANCE_BUSY, "on_restore");
    return (Body *)game->user + (int)game_number(game, entity, "slot");
}

/* Saves two entities, and starts a new host on scripts in which their state is gone. */
static Saved save_and_edit(Game *game) {
    static const stance_member members[] = {STANCE_MEMBER(Body, hp, STANCE_C_INT)};
    game_write(game, "main.lua", "return machine 'main' { state 'old' {} }");
    assert_ok(game, game_load(game));
    for (int slot = 1; slot >= 0; slot--)
        stance_spawn(game->host, "main", NULL, &(stance_field){"slot", stance_integer(slot)}, 1);
    Saved saved = saved_game(game);
    game_edit(game, "main.lua", "'old' {}",
              "'new' { enter = function() print(body.hp) end, on('x', 'new') }, state 'other' {}");
    game_restart(game);
    assert_ok(game, stance_bind(game->host, "body", members, 1));
    assert_ok(game, game_load(game));
    return saved;
}

static void on_restore_gives_every_user_before_any_enter_runs(void **state) {
    Game *game = *state;
    Body bodies[] = {{10}, {11}};
    game->user = bodies;
    game->config.on_restore = give_body;
    Saved saved = save_and_edit(game);
    assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
    saved_free(saved);
    assert_printed(game, "11\n10\n");
    assert_null(stance_problem(game->host));
    assert_ptr_equal(stance_user(game->host, stance_entity_numbered(game->host, 1)), &bodies[1]);
}

static void without_it_the_game_can_set_each_user_and_release_them(void **state) {
    Game *game = *state;
    Body body = {7};
    Saved saved = save_and_edit(game);
    assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
    saved_free(saved);
    assert_non_null(strstr(stance_problem(game->host)->text, "has no body"));
    for (uint64_t number = 1; number <= 2; number++)
        assert_ok(game,
                  stance_set_user(game->host, stance_entity_numbered(game->host, number), &body));
    assert_ok(game, stance_unhold(game->host, 0));
    assert_null(stance_problem(game->host));
    assert_ok(game, game_dispatch(game, stance_entity_numbered(game->host, 1), "x"));
    assert_in(game, stance_entity_numbered(game->host, 1), "new");
}

static void a_refused_save_never_reaches_on_restore(void **state) {
    Game *game = *state;
    game->config.on_restore = give_body; /* which has no bodies to give */
    Saved saved = save_and_edit(game);
    assert_fails(game, stance_restore(game->host, saved.bytes, saved.size - 1), STANCE_BAD_DATA,
                 "");
    saved_free(saved);
    assert_int_equal(stance_entities(game->host, NULL, NULL, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_load_that_fails_is_the_problem_until_one_succeeds),
        GAME_TEST(undoing_a_broken_edit_ends_the_problem),
        GAME_TEST(the_problem_is_the_earliest_error_that_still_holds_an_entity),
        GAME_TEST(a_broken_edit_comes_before_a_held_entity),
        GAME_TEST(unhold_releases_one_entity_or_all),
        GAME_TEST(one_that_fails_again_is_held_and_reported_again),
        GAME_TEST(on_restore_gives_every_user_before_any_enter_runs),
        GAME_TEST(without_it_the_game_can_set_each_user_and_release_them),
        GAME_TEST(a_refused_save_never_reaches_on_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
