/* Misuse gets a status and words, and leaves the host as it was. */
#include <math.h>

#include "api/exact_time.h"
#include "api/presses.h"
#include "game.h"
#include "stance_lua.h"

static const char IDLE[] = LUA(return machine "main" { data = { hp = 1 }, state "idle" {} });

/* For functions that fail with 0, false or NULL. */
#define assert_refuses(game, call, words) (assert_true(!(call)), assert_error_has(game, words))

static stance_status do_nothing(stance_call *call, void *context) {
    (void)call, (void)context;
    return STANCE_OK;
}

static bool visit_all(void *context, const stance_value *key, const stance_value *value) {
    (void)context, (void)key, (void)value;
    return true;
}

static void a_null_host_fails_every_call(void **state) {
    (void)state;
    stance_value value = stance_nil();
    const void *bytes = NULL;
    size_t size = 0;
    const stance_status statuses[] = {stance_load(NULL, "."),
                                      stance_reload(NULL),
                                      stance_watch(NULL),
                                      stance_reenter(NULL),
                                      stance_update(NULL, 1),
                                      stance_draw(NULL),
                                      stance_set_time_scale(NULL, 1, 1, 0),
                                      stance_despawn(NULL, 1),
                                      stance_clear(NULL),
                                      stance_set_user(NULL, 1, NULL),
                                      stance_send(NULL, 1, 1, NULL, 0),
                                      stance_broadcast(NULL, 1, NULL, 0),
                                      stance_dispatch(NULL, 1, 1, NULL, 0),
                                      stance_get(NULL, 1, 1, &value),
                                      stance_get(NULL, 1, 1, NULL),
                                      stance_set(NULL, 1, 1, value),
                                      stance_table_get(NULL, 1, value, &value),
                                      stance_table_each(NULL, 1, visit_all, NULL),
                                      stance_define(NULL, "f", do_nothing, NULL),
                                      stance_call_return(NULL, value),
                                      stance_call_fail(NULL, "why"),
                                      stance_save(NULL, &bytes, &size),
                                      stance_restore(NULL, "", 0),
                                      stance_set_trace(NULL, NULL, NULL),
                                      stance_host_update_ticks(NULL, 1),
                                      stance_force(NULL, 1, "idle"),
                                      stance_host_press(NULL, NULL, 0),
                                      stance_host_release(NULL, NULL, 0)};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        assert_int_equal(statuses[i], STANCE_BAD_ARGUMENT);
    }
    stance_destroy(NULL);
    stance_interrupt(NULL);
    assert_false(stance_time(NULL) > 0 || stance_running(NULL) || stance_alive(NULL, 1) ||
                 stance_spawn(NULL, "main", NULL, NULL, 0) || stance_is_in(NULL, 1, "idle") ||
                 stance_entities(NULL, NULL, NULL, 0) || stance_user(NULL, 1) ||
                 stance_event_id(NULL, "a") || stance_event_name(NULL, 1) ||
                 stance_key_id(NULL, "a") || stance_table_of(NULL, 1));
    assert_false(stance_machine_at(NULL, 0) || stance_state_at(NULL, "main", 0) ||
                 stance_rule_at(NULL, "main", 0) || stance_inspect(NULL, 1) ||
                 stance_activity_at(NULL, 1, 0) || stance_wait_at(NULL, 1, 0) || stance_lua(NULL));
    assert_false(stance_call_host(NULL) || stance_call_entity(NULL) || stance_call_user(NULL) ||
                 stance_call_count(NULL) || stance_call_argument(NULL, 0).type ||
                 stance_call_number(NULL, 0) > 0 || *stance_call_string(NULL, 0));
    assert_true(stance_get_number(NULL, 1, 1, 7) == 7);
    assert_non_null(strstr(stance_error(NULL), "the host is NULL"));
}

static void a_null_argument_is_named(void **state) {
    Game *game = *state;
    stance_host *host = game->host;
    stance_entity main = game_play(game, IDLE);
    stance_table table = stance_table_of(host, main);
    const stance_status bad = STANCE_BAD_ARGUMENT;
    assert_refuses(game, stance_spawn(host, NULL, NULL, NULL, 0), "stance_spawn: `machine`");
    assert_refuses(game, stance_spawn(host, "main", NULL, NULL, 2), "the fields are NULL");
    assert_refuses(game, stance_is_in(host, main, NULL), "stance_is_in: `state`");
    assert_refuses(game, stance_entities(host, NULL, NULL, 5), "stance_entities: `entities`");
    assert_refuses(game, stance_event_id(host, NULL), "stance_event_id: `name`");
    assert_refuses(game, stance_key_id(host, NULL), "stance_key_id: `name`");
    assert_refuses(game, stance_event_id(host, ""), "empty");
    assert_refuses(game, stance_state_at(host, NULL, 0), "stance_state_at: `machine`");
    assert_fails(game, stance_send(host, main, stance_event_id(host, "a"), NULL, 1), bad, "NULL");
    assert_fails(game, stance_get(host, main, stance_key_id(host, "hp"), NULL), bad, "`value`");
    assert_fails(game, stance_table_get(host, table, stance_nil(), NULL), bad, "`value`");
    assert_fails(game, stance_table_each(host, table, NULL, NULL), bad, "`visit`");
    assert_fails(game, stance_define(host, NULL, do_nothing, NULL), bad, "`name`");
    assert_fails(game, stance_define(host, "f", NULL, NULL), bad, "`function`");
    assert_fails(game, stance_host_press(host, NULL, 1), bad, "`inputs`");
    assert_fails(game, stance_load(host, NULL), bad, "folder");
    assert_int_equal(stance_entities(host, NULL, NULL, 0), 1);
}

static void check_stale(Game *game, stance_entity stale, const char *words) {
    stance_host *host = game->host;
    stance_event event = stance_event_id(host, "hit");
    assert_fails(game, stance_despawn(host, stale), STANCE_STALE, words);
    assert_fails(game, stance_send(host, stale, event, NULL, 0), STANCE_STALE, words);
    assert_fails(game, stance_dispatch(host, stale, event, NULL, 0), STANCE_STALE, words);
    assert_fails(game, stance_set_user(host, stale, game), STANCE_STALE, words);
    assert_fails(game, stance_set_time_scale(host, stale, 1, 0), STANCE_STALE, words);
    assert_fails(game, stance_force(host, stale, "idle"), STANCE_STALE, words);
    assert_refuses(game, stance_is_in(host, stale, "idle"), "stance_is_in");
    assert_refuses(game, stance_user(host, stale), "stance_user");
    assert_refuses(game, stance_inspect(host, stale), "stance_inspect");
    assert_refuses(game, stance_activity_at(host, stale, 0), "stance_activity_at");
    assert_refuses(game, stance_wait_at(host, stale, 0), "stance_wait_at");
    if (stale == STANCE_WORLD) return;
    stance_key hp = stance_key_id(host, "hp");
    stance_value value = stance_integer(1);
    assert_fails(game, stance_set(host, stale, hp, value), STANCE_STALE, words);
    assert_fails(game, stance_get(host, stale, hp, &value), STANCE_STALE, words);
    assert_int_equal(value.type, STANCE_NIL);
    assert_refuses(game, stance_table_of(host, stale), "stance_table_of");
    assert_fails(game, stance_set(host, STANCE_WORLD, hp, stance_self(stale)), STANCE_STALE,
                 "the entity given as a value");
}

static void a_stale_or_made_up_entity_is_refused(void **state) {
    Game *game = *state;
    assert_ok(game, stance_despawn(game->host, game_play(game, IDLE)));
    game_spawn(game, "main");
    check_stale(game, game->main, "ask stance_alive");
    check_stale(game, 123456789, "ask stance_alive");
    check_stale(game, 0, "a failed stance_spawn");
    check_stale(game, STANCE_WORLD, "STANCE_WORLD is no entity");
}

static void an_unknown_name_gets_the_nearest_spelling(void **state) {
    Game *game = *state;
    stance_host *host = game->host;
    assert_refuses(game, stance_spawn(host, "main", NULL, NULL, 0), "has stance_load succeeded?");
    game_play(game, IDLE);
    assert_refuses(game, stance_spawn(host, "maim", NULL, NULL, 0), "did you mean 'main'?");
    assert_refuses(game, stance_entities(host, "mein", NULL, 0), "mein");
    assert_refuses(game, stance_rule_at(host, "", 0), "stance_rule_at");
    assert_refuses(game, stance_is_in(host, game->main, "idl"), "did you mean 'idle'?");
    assert_refuses(game, stance_is_in(host, game->main, ""), "stance_is_in");
    assert_fails(game, stance_force(host, game->main, "..."), STANCE_NOT_FOUND, "...");
}

static void a_made_up_event_or_key_is_refused(void **state) {
    Game *game = *state;
    stance_host *host = game->host;
    stance_entity main = game_play(game, IDLE);
    const uint32_t made_up[] = {0, 99999, UINT32_MAX};
    for (size_t i = 0; i < sizeof made_up / sizeof *made_up; i++) {
        uint32_t id = made_up[i];
        stance_value value = stance_nil();
        const stance_status bad = STANCE_BAD_ARGUMENT;
        assert_fails(game, stance_send(host, main, id, NULL, 0), bad, "stance_event_id");
        assert_fails(game, stance_dispatch(host, main, id, NULL, 0), bad, "stance_event_id");
        assert_fails(game, stance_broadcast(host, id, NULL, 0), bad, "stance_event_id");
        assert_refuses(game, stance_event_name(host, id), "stance_event_name");
        assert_fails(game, stance_get(host, main, id, &value), bad, "stance_key_id");
        assert_fails(game, stance_set(host, main, id, value), bad, "stance_key_id");
        assert_fails(game, stance_table_each(host, id, visit_all, NULL), STANCE_STALE, "handle");
    }
}

static void an_unsound_time_is_refused_and_moves_nothing(void **state) {
    Game *game = *state;
    stance_host *host = game->host;
    stance_entity main = game_play(game, IDLE);
    const double unsound[] = {NAN, -0.001, INFINITY, -INFINITY};
    for (size_t i = 0; i < sizeof unsound / sizeof *unsound; i++) {
        const stance_status bad = STANCE_BAD_ARGUMENT;
        assert_fails(game, stance_update(host, unsound[i]), bad, "`dt` must be a finite");
        assert_fails(game, stance_set_time_scale(host, main, unsound[i], 0), bad, "`scale`");
        assert_fails(game, stance_set_time_scale(host, main, 1, unsound[i]), bad, "`seconds`");
    }
    assert_fails(game, stance_update(host, 1e300), STANCE_BAD_ARGUMENT, "100 years");
    assert_fails(game, stance_host_update_ticks(host, INT64_MAX), STANCE_BAD_ARGUMENT, "100 years");
    assert_true(stance_time(host) == 0);
}

static void an_unsound_value_is_refused_by_its_fields_name(void **state) {
    Game *game = *state;
    stance_host *host = game->host;
    stance_entity main = game_play(game, IDLE);
    stance_field loop = {"loop", stance_nil()};
    loop.value = stance_fields(&loop, 1);
    const struct {
        stance_value value;
        const char *words;
    } unsound[] = {{stance_string(NULL), "field 'bad': a string is NULL"},
                   {stance_fields(NULL, 1), "field 'bad': the fields are NULL"},
                   {stance_fields(&loop, SIZE_MAX), "field 'bad': there are too many"},
                   {{.type = STANCE_OTHER}, "field 'bad': a STANCE_OTHER"},
                   {{.type = (stance_type)15}, "field 'bad': a value has no type"},
                   {loop.value, "field 'loop': fields are nested more than 32 deep"}};
    for (size_t i = 0; i < sizeof unsound / sizeof *unsound; i++) {
        stance_field field = {"bad", unsound[i].value};
        assert_fails(game, stance_send(host, main, stance_event_id(host, "a"), &field, 1),
                     STANCE_BAD_ARGUMENT, unsound[i].words);
        assert_refuses(game, stance_spawn(host, "main", NULL, &field, 1), "stance_spawn: field");
        assert_fails(game, stance_set(host, main, stance_key_id(host, "hp"), field.value),
                     STANCE_BAD_ARGUMENT, "stance_set");
    }
    assert_true(game_number(game, main, "hp") == 1);
}

/* ---- Inside callbacks ----------------------------------------------------------------------- */

typedef struct Attempts {
    const char *refusal; /* of changes, or NULL if they are allowed */
    int count;
} Attempts;

static void try_outside_calls(Game *game) {
    stance_host *host = game->host;
    const void *bytes = NULL;
    size_t size = 0;
    const stance_status statuses[] = {stance_load(host, "."),
                                      stance_reload(host),
                                      stance_watch(host),
                                      stance_reenter(host),
                                      stance_update(host, 1),
                                      stance_draw(host),
                                      stance_clear(host),
                                      stance_define(host, "g", do_nothing, NULL),
                                      stance_save(host, &bytes, &size),
                                      stance_restore(host, "", 0),
                                      stance_host_press(host, NULL, 0),
                                      stance_force(host, game->main, "idle")};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        assert_int_equal(statuses[i], STANCE_BUSY);
    }
    assert_fails(game, game_dispatch(game, game->main, "a"), STANCE_BUSY, "use stance_send");
    stance_destroy(host);
    assert_error_has(game, "stance_destroy: not allowed inside a callback");
}

static void try_everything(Game *game) {
    Attempts *attempts = game->user;
    if (attempts->count++) return;
    try_outside_calls(game);
    stance_host *host = game->host;
    stance_entity main = game->main;
    assert_true(game_number(game, main, "hp") == 1);
    assert_in(game, main, "idle");

    stance_status wanted = attempts->refusal ? STANCE_BUSY : STANCE_OK;
    const char *words = attempts->refusal ? attempts->refusal : "";
    stance_event event = stance_event_id(host, "a");
    assert_fails(game, stance_send(host, main, event, NULL, 0), wanted, words);
    assert_fails(game, stance_broadcast(host, event, NULL, 0), wanted, words);
    assert_fails(game, stance_set(host, main, stance_key_id(host, "x"), stance_nil()), wanted,
                 words);
    assert_fails(game, stance_set_time_scale(host, main, 2, 0), wanted, words);
    stance_entity spawned = stance_spawn(host, "main", NULL, NULL, 0);
    assert_true(attempts->refusal ? !spawned : spawned != 0);
    assert_fails(game, stance_despawn(host, spawned ? spawned : main), wanted, words);
}

static stance_status try_from_function(stance_call *call, void *context) {
    (void)call;
    try_everything(context);
    return STANCE_OK;
}

static void try_from_log(void *context, stance_level level, const char *text) {
    (void)level, (void)text;
    try_everything(context);
}

static void try_from_trace(void *context, const stance_step *step) {
    (void)step;
    try_everything(context);
}

static void try_from_emit(void *context, stance_entity from, stance_event event,
                          const stance_value *payload) {
    (void)from, (void)event, (void)payload;
    try_everything(context);
}

static void try_from_end(void *context, stance_entity entity, void *user) {
    (void)entity, (void)user;
    try_everything(context);
}

static bool try_from_visitor(void *context, const stance_value *key, const stance_value *value) {
    (void)key, (void)value;
    try_everything(context);
    return true;
}

static void play_meddler(Game *game) {
    game_restart(game);
    assert_ok(game, stance_define(game->host, "try", try_from_function, game));
    game_play(game,
              LUA(return machine "main" {
        data = { hp = 1 },
        draw = try,
        on("action", try),
        on("guard", { guard = try, to = "idle" }),
        on("print", function() print "" end),
        on("emit", function() emit "news" end),
        state "idle" {},
    }));
}

#define assert_tries(game, call, words)                                                            \
    do {                                                                                           \
        Attempts attempts = {.refusal = (words)};                                                  \
        (game)->user = &attempts;                                                                  \
        assert_ok(game, call);                                                                     \
        assert_true(attempts.count > 0);                                                           \
    } while (0)

static void an_action_a_notice_or_a_visitor_may_change_the_game_but_not_run_it(void **state) {
    Game *game = *state;
    game->config.on_emit = try_from_emit;
    game->config.on_end = try_from_end;
    play_meddler(game);
    stance_host *host = game->host;
    assert_tries(game, game_dispatch(game, game->main, "action"), NULL);
    assert_tries(game, game_dispatch(game, game->main, "emit"), NULL);
    assert_tries(game, stance_despawn(host, game_spawn(game, "main")), NULL);
    assert_tries(game,
                 stance_table_each(host, stance_table_of(host, game->main), try_from_visitor, game),
                 NULL);
    assert_logged(game, STANCE_ERROR, "stance_destroy: not allowed");
}

static void a_guard_a_draw_or_a_loading_file_may_only_look(void **state) {
    Game *game = *state;
    play_meddler(game);
    assert_tries(game, game_dispatch(game, game->main, "guard"), "in a guard or a condition");
    assert_tries(game, stance_draw(game->host), "in a draw");
    game_write(game, "early.lua", "try()");
    assert_tries(game, stance_reload(game->host), "while a file loads");
}

static void the_log_and_the_trace_may_only_look(void **state) {
    Game *game = *state;
    game->config.log = try_from_log;
    play_meddler(game);
    assert_tries(game, game_dispatch(game, game->main, "print"), "inside the log");
    assert_ok(game, stance_set_trace(game->host, try_from_trace, game));
    assert_tries(game, game_dispatch(game, game->main, "a"), "inside the trace");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_null_host_fails_every_call),
        GAME_TEST(a_null_argument_is_named),
        GAME_TEST(a_stale_or_made_up_entity_is_refused),
        GAME_TEST(an_unknown_name_gets_the_nearest_spelling),
        GAME_TEST(a_made_up_event_or_key_is_refused),
        GAME_TEST(an_unsound_time_is_refused_and_moves_nothing),
        GAME_TEST(an_unsound_value_is_refused_by_its_fields_name),
        GAME_TEST(an_action_a_notice_or_a_visitor_may_change_the_game_but_not_run_it),
        GAME_TEST(a_guard_a_draw_or_a_loading_file_may_only_look),
        GAME_TEST(the_log_and_the_trace_may_only_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
