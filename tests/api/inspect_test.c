/* Looking at charts and entities. */
#include "game.h"

enum { ROOT, CALM, IDLE, WALK, LAST, MENU, GONE, STATE_COUNT };

static const char CHART[] =
    "return machine 'main' {\n"
    "  state 'calm' { initial = 'walk', scene = true,\n"
    "    on({ 'pause', 'menu.*' }, { push = 'menu', guard = alive }),\n"
    "    on('breed', function() world.child = spawn 'child' end),\n"
    "    defer('jump', 2),\n"
    "    state 'idle' { after(function() return 1 end, { to = 'walk', reenter = true }) },\n"
    "    state 'walk' { every(4, print), after(0.5, print),\n"
    "      sequence { wait(0.25), { wait(3), wait_for 'cue', times = 2 } } },\n"
    "    history 'last' { deep = true, default = 'idle' },\n"
    "  },\n"
    "  state 'menu' { overlay = true, on('back', { pop = true }) },\n"
    "  state 'gone' { final = true },\n"
    "  on('later', function(self) for i = 3, 1, -1 do send(self, 'e' .. i, nil, i) end end),\n"
    "}\n";

static stance_entity play(Game *game) {
    game_write(game, "folk/child.lua", LUA(return machine "child" {}));
    return game_play(game, CHART);
}

static const stance_rule_info *rule_of(Game *game, int state, stance_trigger trigger) {
    const stance_rule_info *rule;
    for (int i = 0; (rule = stance_rule_at(game->host, "main", i)); i++) {
        if (rule->state == state && rule->trigger == trigger) break;
    }
    assert_non_null(rule);
    return rule;
}

static void machines_come_in_order_of_name(void **state) {
    Game *game = *state;
    assert_null(stance_machine_at(game->host, 0));
    play(game);
    assert_string_equal(stance_machine_at(game->host, 0)->file, "folk/child.lua");
    stance_machine_info main = *stance_machine_at(game->host, 1);
    assert_string_equal(main.name, "main");
    assert_int_equal(main.state_count, STATE_COUNT);
    assert_int_equal(main.rule_count, 8);

    game_edit(game, "main.lua", "0.5", "0.6");
    assert_ok(game, stance_reload(game->host));
    assert_int_not_equal(stance_machine_at(game->host, 1)->revision, main.revision);
}

static void an_index_out_of_range_is_no_failure(void **state) {
    Game *game = *state;
    stance_host *host = game->host;
    stance_entity main = play(game);
    const int outside[] = {-1, 100, 65536 + CALM, INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++) {
        int index = outside[i];
        assert_false(stance_machine_at(host, index) || stance_state_at(host, "main", index) ||
                     stance_rule_at(host, "main", index) || stance_activity_at(host, main, index) ||
                     stance_wait_at(host, main, index));
    }
    assert_string_equal(stance_error(host), "");
}

static void states_are_described_as_written(void **state) {
    Game *game = *state;
    play(game);
    const stance_state_info *info = stance_state_at(game->host, "main", ROOT);
    assert_string_equal(info->path, "");
    assert_true(info->parent == STANCE_NONE && info->initial[0] == CALM);
    info = stance_state_at(game->host, "main", CALM);
    assert_true(info->scene && !info->parallel && info->initial_count == 1 &&
                info->initial[0] == WALK);
    info = stance_state_at(game->host, "main", WALK);
    assert_string_equal(info->name, "walk");
    assert_string_equal(info->path, "calm.walk");
    assert_string_equal(info->file, "main.lua");
    assert_int_equal(info->line, 7);
    assert_true(info->parent == CALM && info->sequence_count == 1 && info->initial_count == 0);
    info = stance_state_at(game->host, "main", LAST);
    assert_true(info->history && info->deep && info->initial[0] == IDLE);
    assert_true(stance_state_at(game->host, "main", MENU)->overlay);
    assert_true(stance_state_at(game->host, "main", GONE)->final);
}

static void a_variant_names_its_base(void **state) {
    Game *game = *state;
    game_write(game, "grunt.lua", LUA(return machine "grunt" {}));
    game_play(game, "return machine 'main' { extends = require 'grunt' }");
    assert_string_equal(stance_state_at(game->host, "main", ROOT)->extends, "grunt");
    assert_null(stance_state_at(game->host, "grunt", ROOT)->extends);
}

static void rules_are_described_as_written(void **state) {
    Game *game = *state;
    play(game);
    const stance_rule_info *rule = rule_of(game, CALM, STANCE_TRIGGER_ON);
    assert_int_equal(rule->line, 3);
    assert_int_equal(rule->event_count, 2);
    assert_string_equal(rule->events[1], "menu.*");
    assert_true(rule->move == STANCE_MOVE_PUSH && rule->target_count == 1 &&
                rule->targets[0] == MENU);
    assert_true(rule->has_guard && !rule->has_action && rule->seconds < 0);
    rule = rule_of(game, IDLE, STANCE_TRIGGER_AFTER);
    assert_true(rule->move == STANCE_MOVE_TO && rule->reenter && rule->seconds < 0);
    rule = rule_of(game, WALK, STANCE_TRIGGER_EVERY);
    assert_true(rule->move == STANCE_MOVE_NONE && rule->has_action && rule->seconds == 4);
    assert_true(rule_of(game, CALM, STANCE_TRIGGER_DEFER)->seconds == 2);
    assert_int_equal(rule_of(game, MENU, STANCE_TRIGGER_ON)->move, STANCE_MOVE_POP);
}

static void a_push_shows_as_a_stack_whose_bottom_stands_still(void **state) {
    Game *game = *state;
    stance_entity main = play(game);
    assert_ok(game, stance_update(game->host, 1));
    assert_ok(game, game_dispatch(game, main, "pause"));
    assert_ok(game, stance_update(game->host, 2));
    const stance_activity *activity = stance_activity_at(game->host, main, MENU);
    assert_true(activity->active && activity->beneath == CALM && activity->elapsed == 2);
    activity = stance_activity_at(game->host, main, WALK);
    assert_true(!activity->active && activity->suspended && activity->elapsed == 1);
    assert_int_equal(activity->beneath, STANCE_NONE);
    assert_int_equal(stance_activity_at(game->host, main, ROOT)->beneath, STANCE_NONE);
    activity = stance_activity_at(game->host, main, IDLE);
    assert_true(!activity->active && !activity->suspended && activity->elapsed == 0);
}

static void a_scenes_member_shows_its_owner_and_the_events_it_keeps(void **state) {
    Game *game = *state;
    stance_entity main = play(game), child = 0;
    assert_ok(game, game_dispatch(game, main, "breed"));
    stance_entities(game->host, "child", &child, 1);
    assert_ok(game, stance_set_time_scale(game->host, main, 0.5, 0));
    assert_ok(game, game_dispatch(game, main, "pause"));
    assert_ok(game, game_dispatch(game, child, "poke"));

    const stance_entity_info *info = stance_inspect(game->host, child);
    assert_string_equal(info->machine, "child");
    assert_true(info->number == 2 && info->spawner == main && info->owner == main);
    assert_true(info->frozen && !info->held && info->time_scale == 0.5);
    info = stance_inspect(game->host, main);
    assert_true(!info->spawner && !info->owner && !info->frozen);
    const stance_wait *kept = stance_wait_at(game->host, child, 0);
    assert_int_equal(kept->kind, STANCE_WAIT_KEPT);
    assert_string_equal(kept->name, "poke");
}

static const stance_wait *assert_wait(Game *game, int index, stance_wait_kind kind,
                                      const char *name, double elapsed, double seconds) {
    const stance_wait *wait = stance_wait_at(game->host, game->main, index);
    assert_non_null(wait);
    assert_int_equal(wait->kind, kind);
    assert_string_equal(wait->name, name);
    assert_float_equal(wait->elapsed, elapsed, 0);
    assert_float_equal(wait->seconds, seconds, 0);
    return wait;
}

static void waits_show_their_progress(void **state) {
    Game *game = *state;
    stance_entity main = play(game);
    assert_ok(game, game_dispatch(game, main, "jump"));
    assert_ok(game, game_dispatch(game, main, "later"));
    assert_ok(game, stance_update(game->host, 0.75));
    const stance_wait *wait = assert_wait(game, 0, STANCE_WAIT_TIMER, "every", 0.75, 4);
    assert_int_equal(wait->state, WALK);
    assert_int_equal(stance_rule_at(game->host, "main", wait->rule)->trigger, STANCE_TRIGGER_EVERY);
    wait = assert_wait(game, 1, STANCE_WAIT_SEQUENCE, "wait", 0.5, 3);
    assert_true(wait->beat == 1 && wait->beat_count == 3 && !wait->event);
    assert_wait(game, 2, STANCE_WAIT_DEFERRED, "jump", 0.75, 2);
    assert_wait(game, 3, STANCE_WAIT_DELAYED, "e1", 0, 0.25);
    assert_wait(game, 4, STANCE_WAIT_DELAYED, "e2", 0, 1.25);
    assert_wait(game, 5, STANCE_WAIT_DELAYED, "e3", 0, 2.25);
    assert_null(stance_wait_at(game->host, main, 6));

    assert_wait(game, 0, STANCE_WAIT_TIMER, "every", 0.75, 4);
    assert_ok(game, stance_update(game->host, 3.5));
    wait = assert_wait(game, 1, STANCE_WAIT_SEQUENCE, "wait_for", 1, -1);
    assert_string_equal(wait->event, "cue");
    assert_null(stance_wait_at(game->host, main, 2));
    assert_wait(game, 0, STANCE_WAIT_TIMER, "every", 0.25, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(machines_come_in_order_of_name),
        GAME_TEST(an_index_out_of_range_is_no_failure),
        GAME_TEST(states_are_described_as_written),
        GAME_TEST(a_variant_names_its_base),
        GAME_TEST(rules_are_described_as_written),
        GAME_TEST(a_push_shows_as_a_stack_whose_bottom_stands_still),
        GAME_TEST(a_scenes_member_shows_its_owner_and_the_events_it_keeps),
        GAME_TEST(waits_show_their_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
