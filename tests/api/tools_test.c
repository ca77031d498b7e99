/* What the player uses: presses, the phase, forcing a state, and the fault to show. */
#include "api/exact_time.h"
#include "api/last_failure.h"
#include "api/presses.h"
#include "bindings_support.h"
#include "game.h"

static stance_status escape(Game *game, bool is_down) {
    stance_host *host = game->host;
    stance_field key = {"key", stance_string("escape")};
    const stance_press inputs[] = {
        {.event = stance_event_id(host, is_down ? "input.pause" : "input.pause.released"),
         .button = stance_event_id(host, "pause")},
        {.event = stance_event_id(host, is_down ? "key.pressed" : "key.released"),
         .button = stance_event_id(host, "escape"),
         .payload = &key,
         .count = 1}};
    return is_down ? stance_host_press(host, inputs, 2) : stance_host_release(host, inputs, 2);
}

static void play_pausable(Game *game) {
    game_write(game, "hero.lua",
               LUA(return machine "hero" {
        on("*", function(_, key, event) print(event, key and key.key) end),
    }));
    game_play(game, LUA(return machine "main" {
        state "play" {
            scene = true,
            enter = function() spawn "hero" end,
            on("pause", { push = "menu" }),
        },
        state "menu" { on("back", { pop = true }), on("key.pressed", { pop = true }) },
        on("input.pause", { guard = function() return world.pauses end, push = "menu" }),
    }));
}

static void a_press_is_handled_in_order_on_return(void **state) {
    Game *game = *state;
    play_pausable(game);
    assert_ok(game, escape(game, true));
    assert_printed(game, "input.pause\tnil\nkey.pressed\tescape\n");
}

static void the_rest_of_a_press_passes_by_an_entity_that_it_has_moved(void **state) {
    Game *game = *state;
    play_pausable(game);
    stance_key pauses = stance_key_id(game->host, "pauses");
    assert_ok(game, stance_set(game->host, STANCE_WORLD, pauses, stance_boolean(true)));
    assert_ok(game, escape(game, true));
    assert_in(game, game->main, "menu");
}

static void a_release_waits_for_a_frozen_entity_that_heard_the_press(void **state) {
    Game *game = *state;
    play_pausable(game);
    assert_ok(game, escape(game, true));
    assert_ok(game, game_dispatch(game, game->main, "pause"));
    game_forget_logs(game);
    assert_ok(game, escape(game, false));
    assert_printed(game, "");
    assert_ok(game, game_dispatch(game, game->main, "back"));
    assert_printed(game, "input.pause.released\tnil\nkey.released\tescape\n");
}

static void a_press_with_one_unsound_event_sends_none(void **state) {
    Game *game = *state;
    play_pausable(game);
    stance_field key = {"key", stance_string("a")};
    const stance_press inputs[] = {{stance_event_id(game->host, "a"), 0, &key, 1, 0}, {0}};
    assert_fails(game, stance_host_press(game->host, inputs, 2), STANCE_BAD_ARGUMENT, "no event");
    assert_printed(game, "");
}

static void only_a_running_entity_can_be_forced(void **state) {
    Game *game = *state;
    game_play(game,
              LUA(return machine "main" {
        state "fine" {},
        state "brittle" { enter = function() error "broken" end },
    }));
    assert_fails(game, stance_force(game->host, game->main, "brittle"), STANCE_SCRIPT_ERROR,
                 "broken");
    assert_fails(game, stance_force(game->host, game->main, "fine"), STANCE_BAD_ARGUMENT, "held");
    assert_in(game, game->main, "brittle");
}

static stance_status phase(stance_call *call, void *context) {
    (void)context;
    static const char *const NAMES[] = {"idle", "loading", "deciding", "drawing", "playing"};
    return stance_call_return(call,
                              stance_string(NAMES[stance_host_phase(stance_call_host(call))]));
}

static void the_phase_says_what_kind_of_script_is_running(void **state) {
    Game *game = *state;
    assert_ok(game, stance_define(game->host, "phase", phase, NULL));
    game_play(game, LUA(
        local function show() print(phase()) end
        show()
        return machine "main" { enter = show, draw = show, on("ask", { guard = show, action = show }) }));
    assert_ok(game, game_dispatch(game, game->main, "ask"));
    assert_ok(game, stance_draw(game->host));
    assert_printed(game, "loading\nplaying\ndeciding\ndrawing\n");
    assert_int_equal(stance_host_phase(game->host), STANCE_PHASE_IDLE);
}

static void time_moves_by_single_ticks(void **state) {
    Game *game = *state;
    assert_ok(game, stance_update(game->host, 2));
    assert_ok(game, stance_host_update_ticks(game->host, 1));
    assert_int_equal(stance_host_ticks(game->host), INT64_C(2) * STANCE_TICKS_PER_SECOND + 1);
}

static void the_first_fault_is_kept_with_its_line_until_a_reload_or_a_clear(void **state) {
    Game *game = *state;
    game_play(game, "return machine 'main' {\n"
                    "  on('a', function() error 'first' end),\n"
                    "  on('b', function() error 'second' end),\n"
                    "}\n");
    assert_null(stance_host_play_fault(game->host));
    game_dispatch(game, game->main, "a");
    game_dispatch(game, game_spawn(game, "main"), "b");
    const stance_problem_info *fault = stance_host_play_fault(game->host);
    assert_non_null(strstr(fault->text, "main.lua:2: first"));
    assert_string_equal(fault->file, "main.lua");
    assert_int_equal(fault->line, 2);
    assert_string_equal(fault->source, "  on('a', function() error 'first' end),");

    game_edit(game, "main.lua", "error", "print");
    assert_ok(game, stance_reload(game->host));
    assert_null(stance_host_play_fault(game->host));
    game_dispatch(game, game->main, "b");
    assert_int_equal(stance_host_play_fault(game->host)->line, 3);
    assert_ok(game, stance_clear(game->host));
    assert_null(stance_host_play_fault(game->host));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_press_is_handled_in_order_on_return),
        GAME_TEST(the_rest_of_a_press_passes_by_an_entity_that_it_has_moved),
        GAME_TEST(a_release_waits_for_a_frozen_entity_that_heard_the_press),
        GAME_TEST(a_press_with_one_unsound_event_sends_none),
        GAME_TEST(only_a_running_entity_can_be_forced),
        GAME_TEST(the_phase_says_what_kind_of_script_is_running),
        GAME_TEST(time_moves_by_single_ticks),
        GAME_TEST(the_first_fault_is_kept_with_its_line_until_a_reload_or_a_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
