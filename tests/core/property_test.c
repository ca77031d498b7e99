/* What holds of any game. Every game is audited: the active states are a legal set, every entry
 * has one exit, a state's dts add up to its active time, nothing due is left undone, and no
 * payload, slot or byte leaks.
 *
 * STANCE_SEEDS=N runs N seeds for each property, and STANCE_SEED=N starts from that one. */
#include <stdio.h>
#include <stdlib.h>

#include "random_game.h"

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/common_interface_defs.h>
#endif

enum { USUAL_SEEDS = 40, ROUNDS = 40, SHOWN = 600 };

#define TWENTIETH (TICKS_PER_SECOND / 20)

static RandomGame game, twin;
static unsigned long long seed;
static bool is_under_way;

static void tell_seed(void) {
    if (!is_under_way) return;
    fprintf(stderr, "To repeat: STANCE_SEED=%llu STANCE_SEEDS=1%s\n", seed,
            test_text_get(&game.text));
    if (!game.fixture) return;
    const TestText *log = &game.fixture->log;
    fprintf(stderr, "The log ends: %s\n",
            test_text_get(log) + (log->length > SHOWN ? log->length - SHOWN : 0));
}

static int tear_down(void **state) {
    (void)state;
    tell_seed();
    is_under_way = false;
    return 0;
}

static unsigned long long setting(const char *name, unsigned long long usual) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : usual;
}

/* Over many seeds every kind of callback must have run, or the games would prove little. */
static void for_each_seed(void (*property)(TestRandom *random)) {
    unsigned long long first = setting("STANCE_SEED", 1);
    unsigned long long count = setting("STANCE_SEEDS", USUAL_SEEDS);
    size_t calls[CALL_KIND_COUNT] = {0};
    is_under_way = true;
    for (seed = first; seed < first + count; seed++) {
        property(&(TestRandom){~seed});
        for (int kind = 0; kind < CALL_KIND_COUNT; kind++) calls[kind] += game.audit.calls[kind];
    }
    is_under_way = false;
    for (int kind = 0; count >= USUAL_SEEDS && kind < CALL_KIND_COUNT; kind++)
        assert_true(calls[kind]);
}

/* Often a moment at which timers are due, and else any. */
static Ticks some_frame(TestRandom *random) {
    return one_in(random, 4) ? random_below(random, TICKS_PER_SECOND)
                             : (Ticks)random_below(random, 12) * TWENTIETH;
}

static void play(TestRandom *random, GameOptions options, unsigned edit_odds) {
    if (seed % 3 == 0) options.tuning = (Tuning){.few = 1, .lanes = 4};
    random_game_begin(&game, seed, options);
    for (int round = 0; round < ROUNDS; round++) {
        do random_game_act(&game);
        while (one_in(random, 2));
        if (one_in(random, edit_odds)) random_game_edit(&game);
        random_game_update(&game, some_frame(random));
        if (random_game_has_held(&game) && one_in(random, 6)) random_game_reload(&game);
    }
    random_game_end(&game);
}

static void assert_same_logs(void) {
    const char *one = test_text_get(&game.fixture->log);
    const char *other = test_text_get(&twin.fixture->log);
    size_t same = 0;
    while (one[same] && one[same] == other[same]) same++;
    if (one[same] != other[same]) {
        size_t from = same > SHOWN / 2 ? same - SHOWN / 2 : 0;
        fprintf(stderr, "%.*s\n%.*s\n", SHOWN, one + from, SHOWN, other + from);
        fail_msg("these two logs differ after %zu characters", same - from);
    }
    test_text_clear(&game.fixture->log);
    test_text_clear(&twin.fixture->log);
}

/* Both twins get the same from outside, and only the first is treated in `differ`'s own way. */
static void compare(TestRandom *random, GameOptions options,
                    void (*differ)(TestRandom *random, Ticks dt)) {
    random_game_begin(&game, seed, options);
    if (options.tuning.few) options.tuning = (Tuning){.few = UINT32_MAX, .lanes = 0};
    random_game_begin(&twin, seed, options);
    twin.fixture->core.watchers.trace = NULL; /* tracing must make no difference either */
    for (int round = 0; round < ROUNDS; round++) {
        Ticks dt = some_frame(random);
        random_game_act(&game);
        random_game_act(&twin);
        differ(random, dt);
        random_game_update(&twin, dt);
        assert_same_logs();
        if (!random_game_has_held(&game) || !one_in(random, 6)) continue;
        random_game_reload(&game);
        random_game_reload(&twin);
    }
    random_game_end(&twin);
    random_game_end(&game);
}

static void update_in_pieces(TestRandom *random, Ticks dt) {
    do {
        Ticks piece = one_in(random, 2) ? TWENTIETH : random_below(random, 4 * TWENTIETH);
        if (piece > dt) piece = dt;
        random_game_update(&game, piece);
        dt -= piece;
    } while (dt);
}

/* A reload releases held entities, which is meant to change the game. */
static void reload_and_update(TestRandom *random, Ticks dt) {
    if (one_in(random, 3) && !random_game_has_held(&game)) random_game_reload(&game);
    random_game_update(&game, dt);
}

/* A save leaves out expired events and what last overflowed, which matter only at the limit. */
static void restore_and_update(TestRandom *random, Ticks dt) {
    const Core *core = &game.fixture->core;
    bool is_near_limit =
        core->play.overflow.backlog || core->play.messages.used > core->limits.events / 2;
    if (one_in(random, 2) && !is_near_limit) fixture_save_and_restore(game.fixture);
    random_game_update(&game, dt);
}

static void update(TestRandom *random, Ticks dt) {
    (void)random;
    random_game_update(&game, dt);
}

#define PROPERTY(name)                                                                             \
    static void name##_for(TestRandom *random);                                                    \
    static void name(void **state) {                                                               \
        (void)state;                                                                               \
        for_each_seed(name##_for);                                                                 \
    }                                                                                              \
    static void name##_for(TestRandom *random)

PROPERTY(any_game_keeps_the_rules) {
    play(random, (GameOptions){0}, 0);
}

PROPERTY(failing_callbacks_break_no_rule) {
    play(random, (GameOptions){.failure_odds = 40}, 0);
}

PROPERTY(structural_edits_break_no_rule) {
    play(random, (GameOptions){.failure_odds = seed % 2 ? 60 : 0}, 4);
}

PROPERTY(running_out_of_memory_breaks_no_rule) {
    play(random, (GameOptions){.refusal_odds = 4}, 8);
}

PROPERTY(timers_and_events_give_one_trace_at_any_frame_length) {
    compare(random, (GameOptions){.is_steady = true}, update_in_pieces);
}

PROPERTY(reloading_unchanged_logic_changes_no_trace) {
    compare(random, (GameOptions){.failure_odds = seed % 2 ? 200 : 0}, reload_and_update);
}

PROPERTY(saving_and_restoring_changes_no_trace) {
    compare(random, (GameOptions){.failure_odds = seed % 2 ? 200 : 0}, restore_and_update);
}

/* The twin has none. */
PROPERTY(indexes_change_no_trace) {
    compare(random, (GameOptions){.tuning = {.few = 1, .lanes = 1 + seed % 8}}, update);
}

static size_t unwound[CALL_KIND_COUNT];

static void update_with_twin_unbatched(TestRandom *random, Ticks dt) {
    twin.fixture->core.scripts.protect = NULL;
    update(random, dt);
    for (int kind = 0; kind < CALL_KIND_COUNT; kind++) unwound[kind] += game.fixture->unwound[kind];
}

static void fail_in_batches(TestRandom *random) {
    compare(random, (GameOptions){.failure_odds = 12}, update_with_twin_unbatched);
}

static void a_batch_that_unwinds_changes_no_trace(void **state) {
    (void)state;
    for_each_seed(fail_in_batches);
    static const CallKind batched[] = {CALL_EXECUTE, CALL_CONDITION, CALL_GUARD,
                                       CALL_EXIT,    CALL_ACTION,    CALL_ENTER};
    if (setting("STANCE_SEEDS", USUAL_SEEDS) < USUAL_SEEDS) return;
    for (size_t i = 0; i < sizeof batched / sizeof *batched; i++) assert_true(unwound[batched[i]]);
}

int main(void) {
#if defined(__SANITIZE_ADDRESS__)
    __sanitizer_set_death_callback(tell_seed);
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(any_game_keeps_the_rules, tear_down),
        cmocka_unit_test_teardown(failing_callbacks_break_no_rule, tear_down),
        cmocka_unit_test_teardown(structural_edits_break_no_rule, tear_down),
        cmocka_unit_test_teardown(running_out_of_memory_breaks_no_rule, tear_down),
        cmocka_unit_test_teardown(timers_and_events_give_one_trace_at_any_frame_length, tear_down),
        cmocka_unit_test_teardown(reloading_unchanged_logic_changes_no_trace, tear_down),
        cmocka_unit_test_teardown(saving_and_restoring_changes_no_trace, tear_down),
        cmocka_unit_test_teardown(indexes_change_no_trace, tear_down),
        cmocka_unit_test_teardown(a_batch_that_unwinds_changes_no_trace, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
