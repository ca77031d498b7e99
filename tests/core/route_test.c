/* Which states a rule exits and enters, and what a history restores. */
#include "fixture.h"

TEST(a_rule_exits_up_to_the_nearest_state_that_holds_both_ends) {
    fixture_start(fixture, "m { p { a { a1 { on e to b2 } } b { b1 b2 } } }");
    assert_sending(fixture, "e", "-a1 -a +b +b2");
}

TEST(a_target_inside_the_rules_state_leaves_that_state_active) {
    fixture_start(fixture, "m { p { on e to b on f to b reenter a b } }");
    assert_sending(fixture, "e", "-a +b");
    assert_sending(fixture, "e", "-b +b");
    assert_sending(fixture, "f", "-b -p +p +b");
}

TEST(a_rule_that_targets_its_own_state_restarts_its_timers) {
    fixture_start(fixture, "m { a { on e to a after 2 to b } b }");
    fixture_update(fixture, 1);
    assert_sending(fixture, "e", "@1 -a +a");
    assert_waiting(fixture, 5, "@3 -a +b");
}

TEST(the_root_is_never_exited) {
    fixture_start(fixture, "m { on e to m on f to b reenter a b }");
    assert_sending(fixture, "f", "-a +b");
    assert_sending(fixture, "e", "-b +a");
}

TEST(a_parallel_states_rule_changes_only_the_inside_of_the_targets_region) {
    fixture_start(fixture, "m { p parallel { on e to a2 on f to a  a { a1 a2 } b { b1 } } }");
    assert_sending(fixture, "e", "-a1 +a2");
    assert_sending(fixture, "f", "-a2 -a +a +a1");
}

TEST(a_rule_into_another_region_enters_the_parallel_state_again) {
    fixture_start(fixture, "m { p parallel { a { a1 { on e to b2 } } b { b1 b2 } } }");
    assert_sending(fixture, "e", "-b1 -b -a1 -a -p +p +a +a1 +b +b2");
}

TEST(a_list_of_targets_sets_one_state_in_each_region) {
    fixture_start(fixture, "m { out { on e to c2|a2 }"
                           "  p parallel { on f to c1|a1 a { a1 a2 } b { b1 } c { c1 c2 } } }");
    assert_sending(fixture, "e", "-out +p +a +a2 +b +b1 +c +c2");
    assert_sending(fixture, "f", "-c2 -a2 +a1 +c1");
}

TEST(an_initial_state_may_lie_deep) {
    fixture_load(fixture, "m initial b.y { a b { x y } }");
    fixture_spawn(fixture, "m");
    assert_log(fixture, "+m +b +y");
}

TEST(a_target_is_sought_among_children_then_siblings_then_outward_then_anywhere) {
    fixture_start(fixture,
                  "m { p { on child to x"
                  "        a { on sibling to x on outward to y on far to z } x enter(say near) }"
                  "    x y { on back to a z } }");
    assert_sending(fixture, "child", "-a +x near");
    fixture_do(fixture, "despawn 1, spawn m");
    test_text_clear(&fixture->log);
    fixture_do(fixture, "send 2 outward, send 2 back, send 2 far, send 2 back, send 2 sibling");
    assert_log(fixture,
               "2:-a 2:-p 2:+y 2:+z 2:-z 2:-y 2:+p 2:+a 2:-a 2:-p 2:+y 2:+z 2:-z 2:-y 2:+p "
               "2:+a 2:-a 2:+x 2:near");
}

TEST(a_go_from_a_state_that_has_exited_is_held_by_its_nearest_active_ancestor) {
    fixture_start(fixture, "m { p { a exit(go c) { on e to b } b c } }");
    assert_sending(fixture, "e", "-a +b -b +c");
}

TEST(a_shallow_history_restores_the_last_child_and_a_deep_one_the_last_leaves) {
    fixture_start(fixture, "m { p { on leave to out  h history  d history deep"
                           "        a { on e to b2 } b { b1 b2 } }"
                           "    out { on shallow to h on far to d } }");
    assert_sending(fixture, "e leave far", "-a +b +b2 -b2 -b -p +out -out +p +b +b2");
    assert_sending(fixture, "leave shallow", "-b2 -b -p +out -out +p +b +b1");
}

TEST(a_history_with_no_memory_takes_its_default_or_else_the_initial_state) {
    fixture_start(fixture,
                  "m { out { on e to h on f to g }"
                  "  p { on back to out h history default b a b } q initial y { g history x y } }");
    assert_sending(fixture, "e back f", "-out +p +b -b -p +out -out +q +y");
}

TEST(a_deep_history_restores_every_region) {
    fixture_start(fixture, "m { p parallel { on leave to out on e to a2|b2 h history deep"
                           "      a { a1 a2 } b { b1 b2 } } out { on back to h } }");
    fixture_send(fixture, "e leave");
    assert_sending(fixture, "back", "-out +p +a +a2 +b +b2");
}

TEST(a_history_records_the_bottom_of_a_stack) {
    fixture_start(fixture, "m { p { on leave to out h history a { on e to b } b { on e push c } c }"
                           "    out { on back to h } }");
    fixture_send(fixture, "e e leave");
    assert_sending(fixture, "back", "-out +p +b");
}

TEST(a_state_that_targets_its_own_history_comes_back_as_it_was) {
    fixture_start(fixture, "m { p { on again to h reenter h history a { on e to b } b } }");
    assert_sending(fixture, "e again", "-a +b -b -p +p +b");
}

TEST(a_forced_state_is_reached_as_by_a_rule_on_the_root) {
    Entity *entity = fixture_start(fixture, "m { a b { b1 b2 } }");
    StateId target =
        stance_chart_find(&fixture->core, entity->chart, ROOT, fixture_symbol(fixture, "b2"), NULL);
    assert_true(stance_core_force(&fixture->core, entity, target));
    assert_log(fixture, "-a +b +b2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(a_rule_exits_up_to_the_nearest_state_that_holds_both_ends),
        LISTED(a_target_inside_the_rules_state_leaves_that_state_active),
        LISTED(a_rule_that_targets_its_own_state_restarts_its_timers),
        LISTED(the_root_is_never_exited),
        LISTED(a_parallel_states_rule_changes_only_the_inside_of_the_targets_region),
        LISTED(a_rule_into_another_region_enters_the_parallel_state_again),
        LISTED(a_list_of_targets_sets_one_state_in_each_region),
        LISTED(an_initial_state_may_lie_deep),
        LISTED(a_target_is_sought_among_children_then_siblings_then_outward_then_anywhere),
        LISTED(a_go_from_a_state_that_has_exited_is_held_by_its_nearest_active_ancestor),
        LISTED(a_shallow_history_restores_the_last_child_and_a_deep_one_the_last_leaves),
        LISTED(a_history_with_no_memory_takes_its_default_or_else_the_initial_state),
        LISTED(a_deep_history_restores_every_region),
        LISTED(a_history_records_the_bottom_of_a_stack),
        LISTED(a_state_that_targets_its_own_history_comes_back_as_it_was),
        LISTED(a_forced_state_is_reached_as_by_a_rule_on_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
