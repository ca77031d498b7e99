/* The trace. */
#include <stdio.h>

#include "battle.h"

static const char CHART[] =
    "return machine 'main' {\n"
    "  state 'idle' {\n"
    "    on('run', 'moving'),\n"
    "    on('fly', { guard = function() return false end, to = 'moving' }),\n"
    "    ignore 'taunt',\n"
    "    defer 'jump',\n"
    "    on('break', function() error 'broken' end),\n"
    "  },\n"
    "  state 'moving' { execute = function() end,\n"
    "    state 'fast' { after(1, { push = 'tired' }) },\n"
    "    state 'tired' { when(true, { pop = true }) },\n"
    "  },\n"
    "}\n";

/* As "TIME NAME CAUSE EVENT OUTCOME RULE_LINE CHANGES", among the prints. */
static void print_step(void *context, const stance_step *step) {
    static const char *const CAUSES[] = {"spawn",    "event",   "timer",  "when",  "call",
                                         "sequence", "despawn", "reload", "forced"};
    static const char *const OUTCOMES[] = {"taken",    "no_rule", "guard_false", "ignored",
                                           "deferred", "frozen",  "held"};
    Game *game = context;
    const stance_rule_info *rule = stance_rule_at(game->host, step->machine, step->rule);
    char line[300];
    int length = snprintf(line, sizeof line, "%g %s#%d %s %s %s %d", step->time, step->machine,
                          (int)step->number, CAUSES[step->cause], step->event ? step->event : "-",
                          OUTCOMES[step->outcome], rule ? rule->line : 0);
    for (int i = 0; i < step->change_count; i++) {
        const stance_change *change = &step->changes[i];
        assert_string_equal(change->path,
                            stance_state_at(game->host, step->machine, change->state)->path);
        length += snprintf(line + length, sizeof line - (size_t)length, " %c%s",
                           "-<+>"[change->kind], change -> path);
    }
    game->config.log(game, STANCE_PRINT, line);
}

static stance_entity play_traced(Game *game) {
    assert_ok(game, stance_set_trace(game->host, print_step, game));
    game_play(game, CHART);
    assert_printed(game, "0 main#1 spawn - taken 0 + +idle\n");
    return game->main;
}

static void each_step_comes_with_its_moment_cause_and_changes(void **state) {
    Game *game = *state;
    stance_entity main = play_traced(game);
    assert_ok(game, game_dispatch(game, main, "run"));
    assert_ok(game, stance_update(game->host, 1.5));
    assert_ok(game, stance_force(game->host, main, "idle"));
    assert_ok(game, stance_despawn(game->host, main));
    assert_printed(game, "0 main#1 event run taken 3 -idle +moving +moving.fast\n"
                         "1 main#1 timer - taken 10 <moving.fast +moving.tired\n"
                         "1 main#1 when - taken 11 -moving.tired >moving.fast\n"
                         "1.5 main#1 forced - taken 0 -moving.fast -moving +idle\n"
                         "1.5 main#1 despawn - taken 0 -idle -\n");
}

static void an_event_that_changes_nothing_comes_with_the_reason(void **state) {
    Game *game = *state;
    stance_entity main = play_traced(game);
    const char *const events[] = {"sing", "fly", "taunt", "jump", "break", "run"};
    for (size_t i = 0; i < sizeof events / sizeof *events; i++)
        game_dispatch(game, main, events[i]);
    assert_printed(game, "0 main#1 event sing no_rule 0\n"
                         "0 main#1 event fly guard_false 4\n"
                         "0 main#1 event taunt ignored 5\n"
                         "0 main#1 event jump deferred 6\n"
                         "0 main#1 event break taken 7\n"
                         "0 main#1 event run held 0\n");
}

static void turn_off(void *context, const stance_step *step) {
    print_step(context, step);
    assert_ok(context, stance_set_trace(((Game *)context)->host, NULL, NULL));
}

static void the_trace_may_turn_itself_off(void **state) {
    Game *game = *state;
    stance_entity main = play_traced(game);
    assert_ok(game, stance_set_trace(game->host, turn_off, game));
    assert_ok(game, game_dispatch(game, main, "sing"));
    assert_ok(game, game_dispatch(game, main, "run"));
    assert_printed(game, "0 main#1 event sing no_rule 0\n");
}

static stance_status stop_tracing(stance_call *call, void *context) {
    (void)context;
    return stance_set_trace(stance_call_host(call), NULL, NULL);
}

static void a_step_in_which_the_trace_was_turned_off_leaves_nothing_behind(void **state) {
    Game *game = *state;
    assert_ok(game, stance_define(game->host, "stop", stop_tracing, NULL));
    assert_ok(game, stance_set_trace(game->host, print_step, game));
    game_play(game, LUA(return machine "main" { state "quiet" { enter = stop } }));
    assert_ok(game, stance_set_trace(game->host, print_step, game));
    assert_ok(game, game_dispatch(game, game->main, "sing"));
    assert_printed(game, "0 main#1 event sing no_rule 0\n");
}

static void keep_count(void *context, const stance_step *step) {
    *(int *)context = step->change_count;
    assert_string_equal(step->changes[step->change_count - 1].path, "r300");
}

static void a_step_may_have_hundreds_of_changes(void **state) {
    Game *game = *state;
    int count = 0;
    assert_ok(game, stance_set_trace(game->host, keep_count, &count));
    game_play(game, LUA(
        local regions = {}
        for i = 1, 300 do regions[i] = state("r" .. i) {} end
        return machine "main" { parallel = true, regions }));
    assert_int_equal(count, 301);
}

/* A change here means that saved recordings will play differently. If that is meant, say so in the
 * commit and pin the new values. */
static void a_whole_battle_has_the_trace_it_always_had(void **state) {
    Game *game = *state;
    BattleRecord record = battle_play(game);
    assert_string_equal(game_log(game, STANCE_ERROR), "");
    assert_int_equal(record.failures, 0);
    assert_int_equal(record.steps, 922);
    assert_int_equal(record.hash, UINT64_C(0x752955995ab85d89));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_step_comes_with_its_moment_cause_and_changes),
        GAME_TEST(an_event_that_changes_nothing_comes_with_the_reason),
        GAME_TEST(the_trace_may_turn_itself_off),
        GAME_TEST(a_step_in_which_the_trace_was_turned_off_leaves_nothing_behind),
        GAME_TEST(a_step_may_have_hundreds_of_changes),
        GAME_TEST(a_whole_battle_has_the_trace_it_always_had),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
