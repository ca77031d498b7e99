/* Any allocation may fail. Each test refuses every request that one piece of work makes, in turn.
 * Then nothing may crash or leak, a failure must have words, and the host must still be usable. */
#include "battle.h"

typedef struct Trial {
    void (*prepare)(Game *game);
    bool (*work)(Game *game);    /* with too little memory; false if it failed */
    void (*recover)(Game *game); /* with enough again, after a failure; may be NULL */
} Trial;

/* A good reload releases whatever was held. */
static void assert_usable(Game *game) {
    assert_ok(game, stance_define(game->host, "dice.roll", battle_roll, NULL));
    game_edit(game, "main.lua", "return machine", " return machine");
    assert_ok(game, game_load(game));
    stance_entity fresh = game_spawn(game, "main");
    assert_ok(game, stance_update(game->host, 1));
    assert_in(game, fresh, "battle");
    assert_true(game_number(game, fresh, "recruits") == 4);
}

/* False once the work makes fewer requests than are granted. */
static bool try_once(Game *game, const Trial *trial, size_t granted, size_t refused) {
    game_restart(game);
    battle_write(game);
    trial->prepare(game);
    size_t refusals = game->memory.refusals;
    game_refuse_memory(game, granted, refused);
    bool worked = trial->work(game);
    game_grant_memory(game);
    bool was_refused = game->memory.refusals > refusals;
    if (!worked) {
        assert_true(was_refused);
        assert_error_has(game, "memory");
        if (trial->recover) trial->recover(game);
    }
    assert_usable(game);
    return was_refused;
}

/* One refusal fails the core, two in a row fail Lua too, and the last way leaves nothing for
 * cleaning up or reporting. The time grows with the square of the requests, so after the first few
 * the three ways take turns. */
static void refuse_each(Game *game, Trial trial) {
    enum { WAYS = 3, TRIED_EVERY_WAY = 99 };
    const size_t runs[WAYS] = {1, 2, SIZE_MAX};
    for (size_t i = 0; i < WAYS; i++) {
        size_t granted = 0;
        while (try_once(game, &trial, granted, runs[i]))
            granted += granted < TRIED_EVERY_WAY + i ? 1 : WAYS;
        assert_true(granted > 0);
    }
}

static void creating_fails_cleanly(void **state) {
    Game *game = *state;
    battle_write(game);
    for (size_t refused = 1; refused <= 2; refused++) {
        size_t refusals = SIZE_MAX;
        for (size_t granted = 0; game->memory.refusals != refusals; granted++) {
            game_stop(game);
            game_forget_logs(game);
            refusals = game->memory.refusals;
            game_refuse_memory(game, granted, refused);
            game->host = stance_create(&game->config);
            game_grant_memory(game);
            if (game->host) {
                assert_usable(game);
            } else {
                assert_logged(game, STANCE_ERROR, "out of memory");
            }
        }
    }
}

/* ---- Scripts -------------------------------------------------------------------------------- */

static void define(Game *game) {
    assert_ok(game, stance_define(game->host, "dice.roll", battle_roll, NULL));
}

static bool load(Game *game) {
    return game_load(game) == STANCE_OK;
}

static void load_again(Game *game) {
    assert_null(stance_machine_at(game->host, 0));
    assert_ok(game, game_load(game));
}

static void loading_is_all_or_nothing(void **state) {
    refuse_each(*state, (Trial){define, load, load_again});
}

static void be_loaded(Game *game) {
    define(game);
    assert_ok(game, game_load(game));
}

static void be_playing(Game *game) {
    be_loaded(game);
    game->main = game_spawn(game, "main");
    assert_ok(game, stance_update(game->host, 0.6));
}

static void be_edited(Game *game) {
    be_playing(game);
    game_edit(game, "foes/orc.lua", "hp = 30", "hp = 30, bag = { gold = 1 }");
    game_edit(game, "foes/orc.lua", "state \"legs\" {", "state \"legs\" { state \"rest\" {},");
    game_edit(game, "foes/orc.lua", "state \"arms\"", "state \"head\" {}, state \"arms\"");
}

static bool reload(Game *game) {
    return stance_reload(game->host) == STANCE_OK;
}

/* A want of memory says nothing about the files, so the same edit is tried again. */
static void reload_again(Game *game) {
    assert_ok(game, stance_reload(game->host));
    stance_entity orc = 0;
    stance_entities(game->host, "orc", &orc, 1);
    assert_in(game, orc, "head");
}

static void a_reload_that_fails_can_be_tried_again(void **state) {
    refuse_each(*state, (Trial){be_edited, reload, reload_again});
}

/* ---- Playing -------------------------------------------------------------------------------- */

static bool spawn(Game *game) {
    const stance_field at[] = {{NULL, stance_integer(1)}, {NULL, stance_string("far away")}};
    const stance_field fields[] = {{"at", stance_fields(at, 2)}};
    return stance_spawn(game->host, "main", NULL, fields, 1) != 0;
}

static void find_no_entity(Game *game) {
    assert_int_equal(stance_entities(game->host, NULL, NULL, 0), 0);
}

static void a_spawn_that_fails_leaves_no_entity(void **state) {
    refuse_each(*state, (Trial){be_loaded, spawn, find_no_entity});
}

static bool play_on(Game *game) {
    return stance_update(game->host, 2.5) == STANCE_OK && stance_draw(game->host) == STANCE_OK &&
           game_dispatch(game, game->main, "pause") == STANCE_OK &&
           stance_despawn(game->host, game->main) == STANCE_OK;
}

static void on_emit(void *context, stance_entity from, stance_event event,
                    const stance_value *payload) {
    (void)context, (void)from, (void)event;
    assert_int_equal(payload->type, STANCE_TABLE);
}

static void playing_holds_the_entities_that_get_no_memory(void **state) {
    Game *game = *state;
    game->config.on_emit = on_emit;
    refuse_each(game, (Trial){be_playing, play_on, NULL});
}

static bool visit(void *context, const stance_value *key, const stance_value *value) {
    (void)context, (void)key, (void)value;
    return true;
}

static void trace(void *context, const stance_step *step) {
    (void)context, (void)step;
}

static bool use_fields(Game *game) {
    stance_host *host = game->host;
    stance_value value = stance_fields(&(stance_field){"name", stance_string("a new name")}, 1);
    stance_key key = stance_key_id(host, "a new key");
    if (!key || stance_set(host, game->main, key, value) != STANCE_OK) return false;
    if (stance_get(host, game->main, key, &value) != STANCE_OK) return false;
    if (stance_table_get(host, value.as.table, stance_string("new"), &value) != STANCE_OK)
        return false;
    stance_table self = stance_table_of(host, game->main);
    return self && stance_table_each(host, self, visit, NULL) == STANCE_OK;
}

static bool use_the_rest(Game *game) {
    stance_host *host = game->host;
    stance_field payload = {"from", stance_self(game->main)};
    stance_event event = stance_event_id(host, "a new event");
    return event && stance_broadcast(host, event, &payload, 1) == STANCE_OK && use_fields(game) &&
           stance_define(host, "a.new.name", battle_roll, NULL) == STANCE_OK &&
           stance_set_time_scale(host, game->main, 0.5, 1) == STANCE_OK &&
           stance_set_trace(host, trace, NULL) == STANCE_OK && stance_state_at(host, "orc", 0) &&
           stance_rule_at(host, "orc", 0) && stance_wait_at(host, game->main, 0) &&
           stance_clear(host) == STANCE_OK;
}

static void values_functions_and_looking_fail_with_words(void **state) {
    refuse_each(*state, (Trial){be_playing, use_the_rest, NULL});
}

/* ---- Saves ---------------------------------------------------------------------------------- */

typedef struct Save {
    const void *bytes;
    size_t size;
} Save;

static bool save(Game *game) {
    Save *saved = game->user;
    return stance_save(game->host, &saved->bytes, &saved->size) == STANCE_OK;
}

static void save_again(Game *game) {
    assert_true(save(game));
}

static void a_save_that_fails_can_be_tried_again(void **state) {
    Game *game = *state;
    Save saved;
    game->user = &saved;
    refuse_each(game, (Trial){be_playing, save, save_again});
}

static void be_saved_and_edited(Game *game) {
    be_edited(game);
    assert_true(save(game));
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, stance_update(game->host, 0.4));
}

static bool restore(Game *game) {
    const Save *saved = game->user;
    stance_status status = stance_restore(game->host, saved->bytes, saved->size);
    /* A callback that fails in the migration does not undo the restore. */
    bool stands = status == STANCE_OK || status == STANCE_SCRIPT_ERROR;
    assert_true(stance_time(game->host) == (stands ? 0.6 : 1));
    assert_int_equal(stance_entities(game->host, NULL, NULL, 0), 5);
    return status == STANCE_OK;
}

static void restoring_is_all_or_nothing(void **state) {
    Game *game = *state;
    Save saved;
    game->user = &saved;
    refuse_each(game, (Trial){be_saved_and_edited, restore, NULL});
}

static void the_memory_limit_is_named_and_never_passed(void **state) {
    Game *game = *state;
    enum { LIMIT = 1 << 20 };
    game->config.max_memory = LIMIT;
    game_restart(game);
    game_play(game, LUA(return machine "main" {}));
    while (stance_spawn(game->host, "main", NULL, NULL, 0))
        assert_true(game->memory.bytes <= LIMIT);
    assert_error_has(game, "max_memory");
    assert_ok(game, stance_clear(game->host));
    game_spawn(game, "main");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(creating_fails_cleanly),
        GAME_TEST(loading_is_all_or_nothing),
        GAME_TEST(a_reload_that_fails_can_be_tried_again),
        GAME_TEST(a_spawn_that_fails_leaves_no_entity),
        GAME_TEST(playing_holds_the_entities_that_get_no_memory),
        GAME_TEST(values_functions_and_looking_fail_with_words),
        GAME_TEST(a_save_that_fails_can_be_tried_again),
        GAME_TEST(restoring_is_all_or_nothing),
        GAME_TEST(the_memory_limit_is_named_and_never_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
