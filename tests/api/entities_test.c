/* Spawning and despawning, the notices of both, and events from the game. */
#include <stdio.h>

#include "game.h"

static const char CHATTY[] = LUA(return machine "main" {
    data = { hp = 30, speed = 2 },
    enter = function(self) print "enter"; send(self, "hello") end,
    exit = function() print "exit" end,
    listen("*", function(_, payload, event) print(event, payload) end),
    on("quit", despawn),
    on("breed", function() spawn "main" end),
    on("break", function() error "broken" end),
    state "idle" { on("wake", "awake") },
    state "awake" { state "alert" {} },
});

static stance_status send(Game *game, stance_entity to, const char *event) {
    return stance_send(game->host, to, stance_event_id(game->host, event), NULL, 0);
}

static void a_spawn_enters_and_handles_what_that_causes(void **state) {
    Game *game = *state;
    game_play(game, CHATTY);
    assert_printed(game, "enter\nhello\tnil\n");
}

static void a_spawn_or_despawn_does_not_deliver_earlier_events(void **state) {
    Game *game = *state;
    game_play(game, CHATTY);
    game_forget_logs(game);
    assert_ok(game, send(game, game->main, "early"));
    assert_ok(game, stance_despawn(game->host, game_spawn(game, "main")));
    assert_printed(game, "enter\nexit\n");
    assert_ok(game, stance_update(game->host, 0));
    assert_printed(game, "early\tnil\n");
}

static void fields_go_over_the_machines_data(void **state) {
    Game *game = *state;
    game_play(game, CHATTY);
    stance_field fields[] = {{"hp", stance_integer(5)}, {"x", stance_number(1.5)}};
    stance_entity entity = stance_spawn(game->host, "main", NULL, fields, 2);
    assert_true(game_number(game, entity, "hp") == 5);
    assert_true(game_number(game, entity, "x") == 1.5);
    assert_true(game_number(game, entity, "speed") == 2);
}

static void an_entity_whose_enter_fails_is_made_and_held(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" { enter = function() error "broken" end }));
    assert_error_has(game, "broken");
    assert_true(stance_inspect(game->host, game->main)->held);
}

static void a_despawn_whose_exit_fails_still_ends_the_entity(void **state) {
    Game *game = *state;
    game_play(game, LUA(return machine "main" { exit = function() error "broken" end }));
    assert_fails(game, stance_despawn(game->host, game->main), STANCE_SCRIPT_ERROR, "broken");
    assert_false(stance_alive(game->host, game->main));
}

static void a_handle_stays_stale_when_its_index_is_used_again(void **state) {
    Game *game = *state;
    stance_entity old = game_play(game, CHATTY);
    assert_ok(game, stance_despawn(game->host, old));
    assert_true(stance_alive(game->host, game_spawn(game, "main")));
    assert_false(stance_alive(game->host, old));
    assert_string_equal(stance_error(game->host), "");
}

static void is_in_takes_a_name_or_a_path(void **state) {
    Game *game = *state;
    game_play(game, CHATTY);
    assert_not_in(game, game->main, "alert");
    assert_ok(game, game_dispatch(game, game->main, "wake"));
    assert_in(game, game->main, "alert");
    assert_in(game, game->main, "awake.alert");
}

static void entities_are_listed_in_spawn_order_as_far_as_there_is_room(void **state) {
    Game *game = *state;
    game_write(game, "orc.lua", LUA(return machine "orc" {}));
    game_play(game, CHATTY);
    stance_entity first = game_spawn(game, "orc"), second = game_spawn(game, "orc");
    assert_ok(game, stance_despawn(game->host, first));
    stance_entity third = game_spawn(game, "orc");

    stance_entity found[3] = {0};
    assert_int_equal(stance_entities(game->host, NULL, found, 2), 3);
    assert_true(found[0] == game->main && found[1] == second && found[2] == 0);
    assert_int_equal(stance_entities(game->host, "orc", found, 3), 2);
    assert_true(found[0] == second && found[1] == third);
    assert_int_equal(stance_entities(game->host, NULL, NULL, 0), 3);
}

/* ---- Events --------------------------------------------------------------------------------- */

static void an_event_id_lasts_through_a_reload(void **state) {
    Game *game = *state;
    stance_event wake = stance_event_id(game->host, "wake");
    const char *name = stance_event_name(game->host, wake);
    game_play(game, CHATTY);
    game_edit(game, "main.lua", "30", "40");
    assert_ok(game, stance_reload(game->host));
    assert_int_equal(stance_event_id(game->host, "wake"), wake);
    assert_string_equal(name, "wake");
}

static void send_waits_and_dispatch_delivers_the_whole_queue(void **state) {
    Game *game = *state;
    game_play(game, CHATTY);
    game_forget_logs(game);
    assert_ok(game, send(game, game->main, "first"));
    assert_printed(game, "");
    assert_ok(game, game_dispatch(game, game->main, "second"));
    assert_printed(game, "first\tnil\nsecond\tnil\n");
}

static void a_broadcast_reaches_everyone_at_the_next_update(void **state) {
    Game *game = *state;
    game_play(game, CHATTY);
    game_spawn(game, "main");
    game_forget_logs(game);
    stance_field volume = {NULL, stance_integer(3)};
    assert_ok(game, stance_broadcast(game->host, stance_event_id(game->host, "alarm"), &volume, 1));
    assert_printed(game, "");
    assert_ok(game, stance_update(game->host, 0));
    assert_printed(game, "alarm\t3\nalarm\t3\n");
}

static void an_event_dispatched_to_a_held_entity_waits_for_the_fix(void **state) {
    Game *game = *state;
    game_play(game, CHATTY);
    assert_fails(game, game_dispatch(game, game->main, "break"), STANCE_SCRIPT_ERROR, "broken");
    assert_ok(game, game_dispatch(game, game->main, "wake"));
    assert_in(game, game->main, "idle");
    game_edit(game, "main.lua", "error", "print");
    assert_ok(game, stance_reload(game->host));
    assert_ok(game, stance_update(game->host, 0));
    assert_in(game, game->main, "awake");
}

static void scalar_events_and_fields_need_no_memory(void **state) {
    Game *game = *state;
    stance_host *host = game->host;
    game_play(game, LUA(return machine "main" {
        data = { total = 0 },
        on("add", function(self, amount) self.total = self.total + (amount or 1) end),
    }));
    stance_event add = stance_event_id(host, "add");
    stance_key total = stance_key_id(host, "total");
    stance_field amount = {NULL, stance_number(2)};
    size_t warm = 0;
    for (int frame = 0; frame < 1000; frame++) {
        /* By then the collector has finished with what the load left. */
        if (frame == 500) warm = game->memory.requests;
        assert_ok(game, stance_send(host, game->main, add, &amount, 1));
        assert_ok(game, stance_dispatch(host, game->main, add, NULL, 0));
        double sum = stance_get_number(host, game->main, total, 0);
        assert_ok(game, stance_set(host, game->main, total, stance_number(sum + 1)));
        assert_ok(game, stance_update(host, 0.01));
    }
    assert_int_equal(game->memory.requests, warm);
    assert_true(stance_get_number(host, game->main, total, 0) == 4000);
}

/* ---- Notices: they join the prints, so that one list shows the order ------------------------- */

static void say(Game *game, const char *what, stance_entity entity, const char *detail) {
    char line[100];
    int number = (int)stance_inspect(game->host, entity)->number;
    (void)snprintf(line, sizeof line, "%s %d %s", what, number, detail ? detail : "-");
    game->config.log(game, STANCE_PRINT, line);
}

static void give_user(void *context, stance_entity entity, const char *machine) {
    Game *game = context;
    say(game, "on_spawn", entity, machine);
    static char adopted[] = "adopted";
    if (!stance_user(game->host, entity)) stance_set_user(game->host, entity, adopted);
}

static void note_end(void *context, stance_entity entity, void *user) {
    Game *game = context;
    assert_false(stance_alive(game->host, entity));
    assert_true(game_number(game, entity, "hp") == 30);
    say(game, "on_end", entity, user);
}

static void play_with_notices(Game *game, void (*on_end)(void *, stance_entity, void *)) {
    game->config.on_spawn = give_user;
    game->config.on_end = on_end;
    game_restart(game);
    game_play(game, CHATTY);
    assert_printed(game, "on_spawn 1 main\nenter\nhello\tnil\n");
}

static void notices_come_before_enter_and_after_exit(void **state) {
    Game *game = *state;
    play_with_notices(game, note_end);
    assert_ok(game, game_dispatch(game, game->main, "breed"));
    assert_printed(game, "breed\tnil\non_spawn 2 main\nenter\nhello\tnil\n");
    assert_ok(game, game_dispatch(game, game->main, "quit"));
    assert_printed(game, "quit\tnil\nexit\non_end 1 adopted\n");
}

static void the_user_is_there_for_on_spawn_and_gone_after_stance_despawn(void **state) {
    Game *game = *state;
    play_with_notices(game, note_end);
    char mine[] = "mine";
    stance_entity entity = stance_spawn(game->host, "main", mine, NULL, 0);
    assert_ptr_equal(stance_user(game->host, entity), mine);
    game_forget_logs(game);
    assert_ok(game, stance_despawn(game->host, entity));
    assert_printed(game, "exit\non_end 2 -\n");
}

static void clearing_tells_of_each_end_and_destroying_of_none(void **state) {
    Game *game = *state;
    play_with_notices(game, note_end);
    game_spawn(game, "main");
    game_forget_logs(game);
    assert_ok(game, stance_clear(game->host));
    assert_printed(game, "on_end 1 adopted\non_end 2 adopted\n");
    game_spawn(game, "main");
    game_forget_logs(game);
    game_stop(game);
    assert_printed(game, "");
}

static void respawn(void *context, stance_entity entity, void *user) {
    (void)user;
    Game *game = context;
    assert_int_not_equal(stance_despawn(game->host, entity), STANCE_OK);
    game->main = stance_spawn(game->host, "main", NULL, NULL, 0);
    if (game->main) assert_ok(game, send(game, game->main, "wake"));
    say(game, "on_end", entity, NULL);
}

static void a_notice_may_spawn_and_send_except_in_a_clear(void **state) {
    Game *game = *state;
    play_with_notices(game, respawn);
    assert_ok(game, stance_despawn(game->host, game->main));
    assert_printed(game, "exit\non_end 1 -\non_spawn 2 main\nenter\nwake\tnil\nhello\tnil\n");
    assert_ok(game, stance_clear(game->host));
    assert_int_equal(game->main, 0);
    assert_error_has(game, "inside stance_clear");
}

static void turn_away(void *context, stance_entity entity, const char *machine) {
    (void)machine;
    assert_ok(context, stance_despawn(((Game *)context)->host, entity));
}

static void on_spawn_may_despawn_the_newcomer(void **state) {
    Game *game = *state;
    game->config.on_spawn = turn_away;
    game_restart(game);
    assert_false(stance_alive(game->host, game_play(game, CHATTY)));
    assert_printed(game, "enter\nexit\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_spawn_enters_and_handles_what_that_causes),
        GAME_TEST(a_spawn_or_despawn_does_not_deliver_earlier_events),
        GAME_TEST(fields_go_over_the_machines_data),
        GAME_TEST(an_entity_whose_enter_fails_is_made_and_held),
        GAME_TEST(a_despawn_whose_exit_fails_still_ends_the_entity),
        GAME_TEST(a_handle_stays_stale_when_its_index_is_used_again),
        GAME_TEST(is_in_takes_a_name_or_a_path),
        GAME_TEST(entities_are_listed_in_spawn_order_as_far_as_there_is_room),
        GAME_TEST(an_event_id_lasts_through_a_reload),
        GAME_TEST(send_waits_and_dispatch_delivers_the_whole_queue),
        GAME_TEST(a_broadcast_reaches_everyone_at_the_next_update),
        GAME_TEST(an_event_dispatched_to_a_held_entity_waits_for_the_fix),
        GAME_TEST(scalar_events_and_fields_need_no_memory),
        GAME_TEST(notices_come_before_enter_and_after_exit),
        GAME_TEST(the_user_is_there_for_on_spawn_and_gone_after_stance_despawn),
        GAME_TEST(clearing_tells_of_each_end_and_destroying_of_none),
        GAME_TEST(a_notice_may_spawn_and_send_except_in_a_clear),
        GAME_TEST(on_spawn_may_despawn_the_newcomer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
