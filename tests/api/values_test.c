/* Values both ways: payloads, fields, table handles and emit. */
#include <math.h>
#include <stdio.h>

#include "game.h"

static const char ECHO[] = LUA(
    local function show(value)
        if type(value) ~= "table" or value.is_entity then return tostring(value) end
        local parts = {}
        for key, item in pairs(value) do parts[#parts + 1] = key .. "=" .. show(item) end
        return "{" .. table.concat(parts, " ") .. "}"
    end
    return machine "main" {
        data = { is_entity = true, hp = 3, name = "a\0b", bag = { 10, 20, gold = { 7 }, axe = false } },
        enter = function(self) self.act = print; self.me = self; world.level = 2.5 end,
        on("show", function(_, payload) print(show(payload)) end),
        on("same", function(self, payload) print(payload == self.bag, payload == world) end),
        on("echo", function(_, payload) emit("echoed", payload) end),
    });

static void dispatch(Game *game, const char *event, const stance_field *payload, size_t count) {
    stance_event id = stance_event_id(game->host, event);
    assert_ok(game, stance_dispatch(game->host, game->main, id, payload, count));
}

static void dispatch_value(Game *game, const char *event, stance_value value) {
    dispatch(game, event, &(stance_field){NULL, value}, 1);
}

static stance_value get(Game *game, stance_entity owner, const char *name) {
    stance_value value;
    assert_ok(game, stance_get(game->host, owner, stance_key_id(game->host, name), &value));
    return value;
}

static void set(Game *game, stance_entity owner, const char *name, stance_value value) {
    assert_ok(game, stance_set(game->host, owner, stance_key_id(game->host, name), value));
}

static stance_value item(Game *game, stance_value table, stance_value key) {
    stance_value value;
    assert_int_equal(table.type, STANCE_TABLE);
    assert_ok(game, stance_table_get(game->host, table.as.table, key, &value));
    return value;
}

static void assert_stale(Game *game, stance_table table) {
    stance_value value;
    assert_fails(game, stance_table_get(game->host, table, stance_integer(1), &value), STANCE_STALE,
                 "handle has ended");
}

static void one_unnamed_field_arrives_as_a_plain_value(void **state) {
    Game *game = *state;
    game_play(game, ECHO);
    const stance_value values[] = {
        stance_nil(),     stance_boolean(false), stance_integer(INT64_MIN),
        stance_number(2), stance_string("text"), stance_self(game->main)};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        dispatch_value(game, "show", values[i]);
    }
    assert_printed(game, "nil\nfalse\n-9223372036854775808\n2.0\ntext\nmain#1\n");
}

static void other_fields_become_a_table_with_the_unnamed_as_its_list(void **state) {
    Game *game = *state;
    game_play(game, ECHO);
    const stance_field at[] = {
        {NULL, stance_integer(4)}, {NULL, stance_nil()}, {NULL, stance_integer(6)}};
    const stance_field hit[] = {{"damage", stance_integer(5)}, {"at", stance_fields(at, 3)}};
    dispatch(game, "show", hit, 1);
    dispatch(game, "show", hit, 2);
    dispatch_value(game, "show", stance_fields(NULL, 0));
    assert_printed(game, "{damage=5}\n{at={1=4 3=6} damage=5}\n{}\n");
}

static void a_queued_payload_is_a_copy_of_the_games_text(void **state) {
    Game *game = *state;
    game_play(game, ECHO);
    char text[] = "before";
    stance_field payload = {NULL, stance_string(text)};
    assert_ok(game, stance_send(game->host, game->main, stance_event_id(game->host, "show"),
                                &payload, 1));
    text[0] = '?';
    assert_ok(game, stance_update(game->host, 0));
    assert_printed(game, "before\n");
}

static void fields_are_read_with_their_types(void **state) {
    Game *game = *state;
    stance_entity main = game_play(game, ECHO);
    stance_value hp = get(game, main, "hp"), level = get(game, STANCE_WORLD, "level");
    assert_true(hp.type == STANCE_INTEGER && hp.as.integer == 3);
    assert_true(level.type == STANCE_NUMBER && level.as.number == 2.5);
    stance_value name = get(game, main, "name"), me = get(game, main, "me");
    assert_true(name.type == STANCE_STRING && name.as.string.length == 3);
    assert_memory_equal(name.as.string.text, "a\0b", 4);
    assert_true(me.type == STANCE_ENTITY && me.as.entity == main);
    assert_true(get(game, main, "is_entity").as.boolean);
    assert_int_equal(get(game, main, "act").type, STANCE_OTHER);
    assert_int_equal(get(game, main, "missing").type, STANCE_NIL);
}

static void an_entity_that_has_ended_reads_as_zero(void **state) {
    Game *game = *state;
    game_play(game, ECHO);
    set(game, STANCE_WORLD, "boss", stance_self(game->main));
    assert_ok(game, stance_despawn(game->host, game->main));
    game_spawn(game, "main");
    stance_value boss = get(game, STANCE_WORLD, "boss");
    assert_true(boss.type == STANCE_ENTITY && boss.as.entity == 0);
}

static void get_number_gives_the_fallback_for_anything_else(void **state) {
    Game *game = *state;
    stance_host *host = game->host;
    stance_entity main = game_play(game, ECHO);
    assert_true(stance_get_number(host, main, stance_key_id(host, "hp"), -1) == 3);
    set(game, main, "hp", stance_string("4"));
    assert_true(stance_get_number(host, main, stance_key_id(host, "hp"), -1) == -1);
    assert_error_has(game, "field 'hp' is a string value, not a number");
}

static void set_adds_replaces_and_removes_fields(void **state) {
    Game *game = *state;
    game_play(game, ECHO);
    set(game, STANCE_WORLD, "level", stance_nil());
    set(game, STANCE_WORLD, "never", stance_nil());
    set(game, STANCE_WORLD, "night", stance_boolean(false));
    set(game, STANCE_WORLD, "night", stance_integer(1));
    set(game, STANCE_WORLD, "at", stance_fields(&(stance_field){"x", stance_string("far")}, 1));
    dispatch_value(game, "show", stance_self(STANCE_WORLD));
    assert_printed(game, "{at={x=far} night=1}\n");
}

static void no_metamethod_runs(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" {
        enter = function() setmetatable(world, { __index = error, __newindex = error }) end,
    }));
    assert_int_equal(get(game, STANCE_WORLD, "x").type, STANCE_NIL);
    set(game, STANCE_WORLD, "x", stance_integer(1));
    assert_true(game_number(game, STANCE_WORLD, "x") == 1);
    assert_log_count(game, STANCE_ERROR, 0);
}

static void a_key_lasts_through_a_reload_and_a_clear(void **state) {
    Game *game = *state;
    stance_key hp = stance_key_id(game->host, "hp");
    game_play(game, ECHO);
    game_edit(game, "main.lua", "hp = 3", "hp = 4");
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, stance_clear(game->host));
    assert_int_equal(stance_key_id(game->host, "hp"), hp);
    assert_true(stance_get_number(game->host, game_spawn(game, "main"), hp, 0) == 4);
}

/* ---- Table handles - ------------------------------------------------------------------------- */

static void a_table_is_read_by_any_key(void **state) {
    Game *game = *state;
    game_play(game, ECHO);
    stance_value self = {.type = STANCE_TABLE, .as.table = stance_table_of(game->host, game->main)};
    stance_value bag = item(game, self, stance_string("bag"));
    stance_value gold = item(game, bag, stance_string("gold"));
    assert_int_equal(item(game, gold, stance_integer(1)).as.integer, 7);
    assert_int_equal(item(game, bag, stance_number(2)).as.integer, 20);
    assert_int_equal(item(game, bag, stance_nil()).type, STANCE_NIL);
    assert_int_equal(item(game, bag, stance_number(NAN)).type, STANCE_NIL);
}

static void a_table_handle_outlives_its_field_and_ends_when_scripts_run(void **state) {
    Game *game = *state;
    game_play(game, ECHO);
    stance_value bag = get(game, game->main, "bag");
    set(game, game->main, "bag", stance_nil());
    assert_int_equal(item(game, bag, stance_integer(1)).as.integer, 10);
    assert_ok(game, stance_update(game->host, 0));
    assert_stale(game, bag.as.table);
    assert_int_not_equal(stance_table_of(game->host, STANCE_WORLD), 0);
    assert_stale(game, bag.as.table);
}

static void a_table_handle_goes_back_as_itself(void **state) {
    Game *game = *state;
    game_play(game, ECHO);
    dispatch_value(game, "same", get(game, game->main, "bag"));
    stance_field bag = {"bag", get(game, game->main, "bag")};
    game->main = stance_spawn(game->host, "main", NULL, &bag, 1);
    assert_int_equal(item(game, get(game, game->main, "bag"), stance_integer(2)).as.integer, 20);
    assert_printed(game, "true\tfalse\n");
}

typedef struct Visits {
    Game *game;
    char keys[100];
    int left;
} Visits;

static bool note_key(void *context, const stance_value *key, const stance_value *value) {
    Visits *visits = context;
    size_t used = strlen(visits->keys);
    (void)snprintf(visits->keys + used, sizeof visits->keys - used, "%s ",
                   key->type == STANCE_STRING ? key->as.string.text : "#");
    if (value->type == STANCE_TABLE) {
        assert_ok(visits->game,
                  stance_table_each(visits->game->host, value->as.table, note_key, visits));
    }
    return --visits->left > 0;
}

static void each_visits_in_the_order_of_pairs_until_told_to_stop(void **state) {
    Game *game = *state;
    game_play(game, ECHO);
    stance_table bag = get(game, game->main, "bag").as.table;
    Visits all = {.game = game, .left = 100}, some = {.game = game, .left = 3};
    assert_ok(game, stance_table_each(game->host, bag, note_key, &all));
    assert_string_equal(all.keys, "# # axe gold # ");
    assert_ok(game, stance_table_each(game->host, bag, note_key, &some));
    assert_string_equal(some.keys, "# # axe ");
}

static bool spawn_one(void *context, const stance_value *key, const stance_value *value) {
    (void)key;
    Game *game = context;
    game->main = stance_spawn(game->host, "main", NULL, &(stance_field){"hp", *value}, 1);
    assert_int_equal(get(game, game->main, "me").type, STANCE_NIL);
    set(game, STANCE_WORLD, "level", stance_nil());
    return true;
}

static void a_visitor_may_change_the_game_and_its_spawns_enter_afterwards(void **state) {
    Game *game = *state;
    game_play(game, ECHO);
    set(game, STANCE_WORLD, "first", stance_integer(9));
    stance_table world = stance_table_of(game->host, STANCE_WORLD);
    assert_ok(game, stance_table_each(game->host, world, spawn_one, game));
    assert_int_equal(stance_entities(game->host, NULL, NULL, 0), 2);
    assert_int_equal(get(game, game->main, "hp").as.integer, 9);
    assert_int_equal(get(game, game->main, "me").type, STANCE_ENTITY);
}

/* ---- emit ----------------------------------------------------------------------------------- */

static void answer(void *context, stance_entity from, stance_event event,
                   const stance_value *payload) {
    Game *game = context;
    assert_int_equal(from, game->main);
    assert_string_equal(stance_event_name(game->host, event), "echoed");
    *(stance_value *)game->user = *payload;
    stance_field back = {NULL, *payload};
    assert_ok(game, stance_send(game->host, from, stance_event_id(game->host, "show"), &back, 1));
}

static void emit_lends_its_payload_until_the_callback_returns(void **state) {
    Game *game = *state;
    stance_value heard = stance_boolean(true);
    game->user = &heard;
    game->config.on_emit = answer;
    game_restart(game);
    game_play(game, ECHO);
    dispatch(game, "echo", NULL, 0);
    assert_int_equal(heard.type, STANCE_NIL);
    dispatch(game, "echo", &(stance_field){"damage", stance_integer(5)}, 1);
    assert_printed(game, "nil\n{damage=5}\n");
    assert_stale(game, heard.as.table);
}

static void emit_with_no_listener_does_nothing(void **state) {
    Game *game = *state;
    game_play(game, ECHO);
    dispatch(game, "echo", NULL, 0);
    assert_printed(game, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(one_unnamed_field_arrives_as_a_plain_value),
        GAME_TEST(other_fields_become_a_table_with_the_unnamed_as_its_list),
        GAME_TEST(a_queued_payload_is_a_copy_of_the_games_text),
        GAME_TEST(fields_are_read_with_their_types),
        GAME_TEST(an_entity_that_has_ended_reads_as_zero),
        GAME_TEST(get_number_gives_the_fallback_for_anything_else),
        GAME_TEST(set_adds_replaces_and_removes_fields),
        GAME_TEST(no_metamethod_runs),
        GAME_TEST(a_key_lasts_through_a_reload_and_a_clear),
        GAME_TEST(a_table_is_read_by_any_key),
        GAME_TEST(a_table_handle_outlives_its_field_and_ends_when_scripts_run),
        GAME_TEST(a_table_handle_goes_back_as_itself),
        GAME_TEST(each_visits_in_the_order_of_pairs_until_told_to_stop),
        GAME_TEST(a_visitor_may_change_the_game_and_its_spawns_enter_afterwards),
        GAME_TEST(emit_lends_its_payload_until_the_callback_returns),
        GAME_TEST(emit_with_no_listener_does_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
