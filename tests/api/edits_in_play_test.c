/* Edits that meet an entity in the middle of something, by a reload and by a save. */
#include <stdio.h>

#include "saved.h"
#include "snippet.h"

static void write_scene(Game *game, const char *beats) {
    char script[1024];
    (void)snprintf(script, sizeof script,
                   "local function say(text) return function() print(text, now()) end end\n"
                   "return machine 'main' { state 'scene' { sequence { %s } } }",
                   beats);
    game_write(game, "main.lua", script);
}

static void take_in(Game *game, bool by_save) {
    game_forget_logs(game);
    if (by_save) {
        saved_reopen(game);
    } else {
        assert_ok(game, stance_reload(game->host));
    }
}

/* Each edit comes at 2 s, once by a reload and once by a save. */
static void assert_edits_print(Game *game, const char *beats, const Snippet *edits, size_t count) {
    for (size_t i = 0; i < 2 * count; i++) {
        game_restart(game);
        write_scene(game, beats);
        assert_ok(game, game_load(game));
        game_spawn(game, "main");
        assert_ok(game, stance_update(game->host, 2));
        write_scene(game, edits[i / 2].code);
        take_in(game, i % 2);
        assert_ok(game, stance_update(game->host, 20));
        assert_printed(game, edits[i / 2].expected);
    }
}

static void an_edited_sequence_keeps_its_place(void **state) {
    static const Snippet edits[] = {
        {"say 'new', wait(9), say 'a', wait(1), say 'pay', wait(3), say 'end'", "end\t4.0\n"},
        {"say 'a', wait(1), say 'pay', wait(3), say 'new', say 'end'", "new\t4.0\nend\t4.0\n"},
        {"say 'pay', wait(3), say 'end'", "end\t4.0\n"},
        {"say 'a', wait(1), say 'pay', say 'end'", "end\t2.0\n"},
        {"say 'a', wait(1), say 'new', say 'pay', wait(5), say 'end'", "end\t6.0\n"},
        {"say 'a', wait(1), { say 'pay', wait(3), times = 2 }, say 'end'", "pay\t4.0\nend\t7.0\n"},
        {"wait_until(function() return true end)", ""},
    };
    Game *game = *state;
    assert_edits_print(game, "say 'a', wait(1), say 'pay', wait(3), say 'end'", edits,
                       COUNT_OF(edits));
    assert_logged(game, STANCE_INFO, "a sequence of 'scene' starts again");
}

/* The text closes one sequence and opens the next. */
#define AND " }, sequence { "

static void a_sequence_that_takes_the_shape_of_another_is_still_itself(void **state) {
    static const Snippet edits[] = {
        {"say 'new', wait(1), say 'a', wait(4), say 'A'" AND
         "say 'b', wait(1), say 'pay', wait(5), say 'B'",
         "A\t4.0\nB\t6.0\n"},
        {"say 'a', wait(4), say 'A', wait(1), say 'new'" AND
         "say 'b', wait(1), say 'pay', wait(5), say 'B', wait(1)",
         "A\t4.0\nnew\t5.0\nB\t6.0\n"},
        {"say 'n', wait(4), say 'N'" AND "say 'a', wait(4), say 'A'" AND "say 'pay', wait(5)",
         "n\t2.0\nA\t4.0\nN\t6.0\n"},
    };
    assert_edits_print(
        *state, "say 'a', wait(4), say 'A'" AND "say 'b', wait(1), say 'pay', wait(5), say 'B'",
        edits, COUNT_OF(edits));
}

static void a_list_keeps_its_laps_when_others_are_added_beside_it(void **state) {
    static const Snippet edits[] = {
        {"{ wait(9), times = 5 }, { say 'new', say 'pay', wait(1.5), times = 3 }",
         "new\t3.0\npay\t3.0\n"},
        {"{ say 'x' }, { say 'pay', wait(1.5), times = 3 }, { say 'y' }", "pay\t3.0\ny\t4.5\n"},
        {"{ say 'pay', times = 3 }, { say 'y', times = 2 }", "pay\t2.0\ny\t2.0\ny\t2.0\n"},
    };
    assert_edits_print(*state, "{ say 'pay', wait(1.5), times = 3 }", edits, COUNT_OF(edits));
}

static void what_a_state_entered_beneath_a_push_spawns_is_frozen(void **state) {
    static const char *const additions[] = {
        "state 'wave' { enter = function() spawn 'orc' end }",
        "state 'wave' { scene = true, enter = function() spawn 'orc' end }",
        "parallel = true, state 'a' {}, state 'b' { enter = function() spawn 'nest' end }"};
    Game *game = *state;
    game_write(game, "orc.lua", "return machine 'orc' { after(2, function() print(now()) end) }");
    game_write(game, "nest.lua", "return machine 'nest' { enter = function() spawn 'orc' end }");
    for (size_t i = 0; i < 2 * COUNT_OF(additions); i++) {
        game_restart(game);
        game_play(game,
                  "return machine 'main' {\n"
                  "  state 'play' { scene = true, on('pause', { push = 'paused' }), --[[]] },\n"
                  "  state 'paused' { on('pause', { pop = true }) } }");
        assert_ok(game, game_dispatch(game, game->main, "pause"));
        game_edit(game, "main.lua", "--[[]]", additions[i / 2]);
        take_in(game, i % 2);
        assert_ok(game, stance_update(game->host, 5));
        assert_printed(game, "");
        assert_ok(game, game_dispatch(game, game->main, "pause"));
        assert_ok(game, stance_update(game->host, 5));
        assert_printed(game, "2.0\n");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_edited_sequence_keeps_its_place),
        GAME_TEST(a_sequence_that_takes_the_shape_of_another_is_still_itself),
        GAME_TEST(a_list_keeps_its_laps_when_others_are_added_beside_it),
        GAME_TEST(what_a_state_entered_beneath_a_push_spawns_is_frozen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
