/* A game may look at everything from any callback, whatever the host is in the middle of. */
#include "saved.h"

enum { MAX_ENTITIES = 64 };

typedef struct Onlooker {
    void (*log)(void *context, stance_level level, const char *text);
    int looks;
} Onlooker;

static bool read_field(void *context, const stance_value *key, const stance_value *value) {
    (void)context;
    assert_int_equal(key->type, STANCE_STRING);
    assert_int_not_equal(value->type, STANCE_NIL);
    return true;
}

static void look_at_machine(stance_host *host, stance_machine_info machine) {
    for (int i = 0; i < machine.state_count; i++) {
        assert_non_null(stance_state_at(host, machine.name, i));
    }
    for (int i = 0; i < machine.rule_count; i++) {
        assert_in_range(stance_rule_at(host, machine.name, i)->state, 0, machine.state_count - 1);
    }
}

static void look_at_entity(stance_host *host, stance_entity entity) {
    assert_non_null(stance_inspect(host, entity));
    const stance_activity *activity = NULL;
    for (int i = 0; (activity = stance_activity_at(host, entity, i)); i++) {
        assert_true(activity->elapsed >= 0);
    }
    const stance_wait *wait = NULL;
    for (int i = 0; (wait = stance_wait_at(host, entity, i)); i++) assert_non_null(wait->name);
    assert_int_equal(stance_table_each(host, stance_table_of(host, entity), read_field, NULL),
                     STANCE_OK);
}

static void look(Game *game) {
    stance_host *host = game->host;
    ((Onlooker *)game->user)->looks++;
    for (int i = 0; stance_machine_at(host, i); i++) {
        look_at_machine(host, *stance_machine_at(host, i));
    }
    stance_entity entities[MAX_ENTITIES];
    size_t count = stance_entities(host, NULL, entities, MAX_ENTITIES);
    assert_int_equal(count, stance_entities(host, NULL, NULL, 0));
    assert_in_range(count, 0, MAX_ENTITIES);
    for (size_t i = 0; i < count; i++) look_at_entity(host, entities[i]);
}

static void look_from_log(void *game, stance_level level, const char *text) {
    ((Onlooker *)((Game *)game)->user)->log(game, level, text);
    look(game);
}

static void look_from_spawn(void *game, stance_entity entity, const char *machine) {
    (void)entity, (void)machine;
    look(game);
}

static void look_from_end(void *game, stance_entity entity, void *user) {
    (void)user;
    assert_false(stance_alive(((Game *)game)->host, entity));
    look_at_entity(((Game *)game)->host, entity);
    look(game);
}

static void look_from_trace(void *game, const stance_step *step) {
    look_at_entity(((Game *)game)->host, step->entity);
    look(game);
}

static const char ORC[] = LUA(return machine "orc" {
    data = { hp = 3 },
    state "calm" { defer "later", exit = print, sequence { wait(9), wait_for "x" } },
    state "cross" { enter = print, every(1, print) },
});

static const char LEVEL[] = LUA(print "loading" return machine "main" {
    state "level" {
        scene = true,
        enter = function() send(spawn "orc", "later"); send(spawn "orc", "late", 1, 50) end,
        exit = print,
        on("pause", { push = "menu" }),
}
, state "menu" {enter = print, exit = print, after(20, {pop = true})},
});

static void edit_and_reload(Game *game, const char *path, const char *old, const char *fresh) {
    game_edit(game, path, old, fresh);
    assert_ok(game, stance_reload(game->host));
}

static void all_is_whole_in_a_reload_a_restore_and_a_clear(void **state) {
    Game *game = *state;
    Onlooker onlooker = {.log = game->config.log};
    game->user = &onlooker;
    game->config.log = look_from_log;
    game->config.on_spawn = look_from_spawn;
    game->config.on_end = look_from_end;
    game_restart(game);
    assert_ok(game, stance_set_trace(game->host, look_from_trace, game));
    game_write(game, "orc.lua", ORC);
    game_play(game, LEVEL);
    assert_ok(game, stance_update(game->host, 2));
    assert_ok(game, game_dispatch(game, game->main, "pause"));
    Saved saved = saved_game(game);

    int looks = onlooker.looks;
    edit_and_reload(game, "orc.lua", "state \"calm\" {", "state 'new' {}, state 'tame' {");
    edit_and_reload(game, "orc.lua", "state 'new' {},", "");
    edit_and_reload(game, "main.lua", "state \"level\" {", "state 'room' { state 'door' {},");
    assert_true(onlooker.looks > looks);
    looks = onlooker.looks;
    assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
    assert_true(onlooker.looks > looks);
    looks = onlooker.looks;
    assert_ok(game, stance_clear(game->host));
    assert_int_equal(onlooker.looks, looks + 3);
    saved_free(saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(all_is_whole_in_a_reload_a_restore_and_a_clear)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
