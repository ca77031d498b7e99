/* Random games are played twice: straight through, and moved to a new host at every update. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/presses.h"
#include "saved.h"

enum { SEEDS = 20, UPDATES = 40, LINE_SIZE = 256, ENTITIES_SEEN = 16 };

static const char *const MACHINES[] = {"main", "first", "second"};
static const char *const EVENTS[] = {"a", "b", "c", "d.x", "d.y"};
static const double FRAMES[] = {0, 1.0 / 60, 0.05, 0.1, 0.25, 0.7};
#define COUNT(array) (sizeof(array) / sizeof *(array))

static uint32_t roll(uint64_t *dice) {
    *dice = *dice * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(*dice >> 33);
}

/* Puts the trace among what the scripts print. */
static void print_step(void *context, const stance_step *step) {
    Game *game = context;
    char line[LINE_SIZE];
    (void)snprintf(line, sizeof line, "%.9f %s %" PRIx64 " cause %d %s outcome %d rule %d",
                   step->time, step->machine, step->entity, step->cause,
                   step->event ? step->event : "-", step->outcome, step->rule);
    game->config.log(game, STANCE_PRINT, line);
    for (int i = 0; i < step->change_count; i++) {
        (void)snprintf(line, sizeof line, "  %d %s", step->changes[i].kind, step->changes[i].path);
        game->config.log(game, STANCE_PRINT, line);
    }
}

static Game *new_random_game(unsigned seed, Saved charts) {
    Game *game = game_new();
    game->config.seed = seed;
    game->config.max_chain = 30;
    game->config.max_events = 300;
    game_restart(game);
    game_write_bytes(game, "charts.lua", charts.bytes, charts.size);
    for (size_t i = 0; i < COUNT(MACHINES); i++) {
        char path[GAME_PATH_SIZE];
        char script[LINE_SIZE];
        (void)snprintf(path, sizeof path, "%s.lua", MACHINES[i]);
        (void)snprintf(script, sizeof script, "return require('charts')('%s', %zu)", MACHINES[i],
                       seed * COUNT(MACHINES) + i);
        game_write(game, path, script);
    }
    assert_ok(game, game_load(game));
    stance_set_trace(game->host, print_step, game);
    assert_true(stance_spawn(game->host, "main", NULL, NULL, 0));
    return game;
}

static void work_the_button(stance_host *host, bool down, int player) {
    stance_press input = {.event =
                              stance_event_id(host, down ? "input.fire" : "input.fire.released"),
                          .button = stance_event_id(host, "fire"),
                          .player = player};
    (down ? stance_host_press : stance_host_release)(host, &input, 1);
}

/* Random scripts may fail, so statuses go unchecked: failures must just be the same in both. */
static void play_a_frame(stance_host *host, uint64_t dice) {
    int player = (int)(roll(&dice) % 3);
    if (roll(&dice) % 3 == 0) work_the_button(host, roll(&dice) % 2, player);
    stance_update(host, FRAMES[roll(&dice) % COUNT(FRAMES)]);

    stance_entity entities[ENTITIES_SEEN];
    size_t count = stance_entities(host, NULL, entities, ENTITIES_SEEN);
    if (!count) return;
    stance_entity one = entities[roll(&dice) % (count < ENTITIES_SEEN ? count : ENTITIES_SEEN)];
    stance_event event = stance_event_id(host, EVENTS[roll(&dice) % COUNT(EVENTS)]);
    stance_field payload = {"n", stance_integer(roll(&dice) % 100)};
    switch (roll(&dice) % 8) {
    case 0: stance_despawn(host, one); break;
    case 1: stance_spawn(host, "main", NULL, NULL, 0); break;
    case 2: stance_broadcast(host, event, &payload, 1); break;
    case 3: stance_set_time_scale(host, one, 0.5, 0.3); break;
    case 4: stance_dispatch(host, one, event, &payload, 1); break;
    default: stance_send(host, one, event, &payload, 1); break;
    }
}

static void check_seed(unsigned seed, Saved charts) {
    Game *straight = new_random_game(seed, charts);
    Game *moved = new_random_game(seed, charts);
    uint64_t dice = seed;
    for (int update = 0; update < UPDATES; update++) {
        uint64_t frame = roll(&dice);
        play_a_frame(straight->host, frame);
        play_a_frame(moved->host, frame);
        const char *expected = game_log(straight, STANCE_PRINT);
        const char *found = game_log(moved, STANCE_PRINT);
        if (strcmp(expected, found) != 0) {
            fail_msg("seed %u, update %d:\n%s\nbut after a restore:\n%s", seed, update, expected,
                     found);
        }
        game_forget_logs(straight);

        Saved saved = saved_game(straight);
        if (!saved_matches(moved, saved))
            fail_msg("seed %u, update %d: saves differ", seed, update);
        game_restart(moved);
        assert_ok(moved, game_load(moved));
        stance_set_trace(moved->host, print_step, moved);
        if (stance_restore(moved->host, saved.bytes, saved.size) != STANCE_OK) {
            fail_msg("seed %u, update %d: %s", seed, update, stance_error(moved->host));
        }
        saved_free(saved);
    }
    game_free(straight);
    game_free(moved);
}

static unsigned long seed_count(void) {
    const char *wanted = getenv("STANCE_SEEDS");
    return wanted ? strtoul(wanted, NULL, 10) : SEEDS;
}

static void assert_saves_and_restores(Game *game) {
    Saved saved = saved_game(game);
    assert_ok(game, stance_restore(game->host, saved.bytes, saved.size));
    assert_true(saved_matches(game, saved));
    saved_free(saved);
}

static void restoring_into_a_new_host_is_the_same_as_not_stopping(void **state) {
    (void)state;
    Saved charts = saved_from_file("tests/fixtures/random_charts/charts.lua");
    for (unsigned seed = 1; seed <= seed_count(); seed++) check_seed(seed, charts);
    saved_free(charts);
}

/* The states of random charts share their names, so one is a wild edit of another. */
static void a_save_opens_under_any_other_charts_and_saves_again(void **state) {
    (void)state;
    Saved charts = saved_from_file("tests/fixtures/random_charts/charts.lua");
    Saved saved = {0};
    for (unsigned seed = 1; seed <= seed_count(); seed++) {
        Game *game = new_random_game(seed, charts);
        if (saved.bytes && seed % 4 != 0) {
            stance_status status = stance_restore(game->host, saved.bytes, saved.size);
            if (status != STANCE_SCRIPT_ERROR) assert_ok(game, status);
            assert_saves_and_restores(game);
        }
        uint64_t dice = seed;
        for (int update = 0; update < UPDATES / 4; update++) play_a_frame(game->host, roll(&dice));
        saved_free(saved);
        saved = saved_game(game);
        game_free(game);
    }
    saved_free(saved);
    saved_free(charts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_into_a_new_host_is_the_same_as_not_stopping),
        cmocka_unit_test(a_save_opens_under_any_other_charts_and_saves_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
