/* Which rules an event or a condition selects, how conflicts end, and the order within a step. */
#include "fixture.h"

TEST(an_entity_enters_parents_first_and_regions_in_order) {
    fixture_load(fixture, "m { p parallel { a { a1 a2 } b initial b2 { b1 b2 } } q }");
    fixture_spawn(fixture, "m");
    assert_log(fixture, "+m +p +a +a1 +b +b2");
}

TEST(the_innermost_states_first_enabled_rule_wins) {
    fixture_start(fixture,
                  "m { on e do(say root)"
                  "  a { on e if(get first) do(say first) on e if(not none) do(say second) } }");
    assert_sending(fixture, "e", "second");
    fixture_do(fixture, "set first 1");
    assert_sending(fixture, "e", "first");
    fixture_do(fixture, "set first 0, set none 1");
    assert_sending(fixture, "e", "root");
}

TEST(a_step_runs_listeners_then_exits_then_actions_then_entries) {
    fixture_start(fixture, "m parallel { listen e (say outer)"
                           "  l { l1 { on e do(say left) to l2 listen e (say inner) } l2 }"
                           "  r { r1 { on e do(say right) to r2 } r2 } }");
    fixture_do(fixture, "send 1 e 7");
    assert_log(fixture, "outer(7) inner(7) -r1 -l1 left(7) right(7) +l2(7) +r2(7)");
}

TEST(names_match_exactly_unless_the_pattern_ends_in_a_star) {
    fixture_start(fixture, "m { on hit.* do(say below) on x|y do(say listed) on * do(say any) }");
    assert_sending(fixture, "hit.head hit.head.hard", "below below");
    assert_sending(fixture, "hit hitch x.y", "any any any");
    assert_sending(fixture, "x y", "listed listed");
}

TEST(an_ancestor_that_several_regions_reach_acts_once) {
    fixture_start(fixture, "m parallel { on e if(say asked) do(say once) a b c }");
    assert_sending(fixture, "e", "asked once");
}

TEST(of_two_conflicting_regions_the_first_wins) {
    fixture_start(fixture, "m { p parallel { a { on e to x } b { on e do(say lost) to y } } x y }");
    assert_sending(fixture, "e", "-b -a -p +x");
}

TEST(a_rule_in_a_region_wins_over_its_ancestors_conflicting_rule) {
    fixture_start(fixture, "m { p parallel { on e to out a b { b1 { on e to b2 } b2 } } out }");
    assert_sending(fixture, "e", "-b1 +b2");
    assert_sending(fixture, "e", "-b2 -b -a -p +out");
}

TEST(a_rule_with_no_target_conflicts_with_nothing) {
    fixture_start(fixture, "m { p parallel { a { on e to out } b { on e do(say too) } } out }");
    assert_sending(fixture, "e", "-b -a -p too +out");
}

TEST(ignore_hides_an_event_from_ancestors_but_not_from_other_regions) {
    fixture_start(fixture, "m parallel { on e do(say root) listen e (say heard)"
                           "  a b { ignore e } c { on e do(say c) } }");
    assert_sending(fixture, "e", "heard c");
}

TEST(a_when_can_leave_a_state_before_its_first_execute) {
    fixture_start(fixture, "m { a { on e to b } b execute(say moved) { when true to c } c }");
    fixture_do(fixture, "later 1 e 0.5");
    assert_waiting(fixture, 1, "@0.5 -a +b -b +c");
}

TEST(a_list_of_whens_reads_as_priorities) {
    fixture_start(fixture, "m { when(get hurt) to flee when(get near) to fight when true to idle"
                           "  idle fight flee }");
    fixture_do(fixture, "set hurt 1, set near 1");
    assert_waiting(fixture, 0, "-idle +flee");
    assert_waiting(fixture, 0, "");
    fixture_do(fixture, "set hurt 0");
    assert_waiting(fixture, 0, "-flee +fight");
}

TEST(a_when_whose_target_is_suspended_does_nothing) {
    fixture_start(fixture, "m { when true to a on e push b a b }");
    assert_sending(fixture, "e", "<a +b");
}

TEST(a_when_that_pushes_fires_again_only_after_being_seen_false) {
    fixture_start(fixture, "m { when(get hot) push b a b { on back pop } }");
    fixture_do(fixture, "set hot 1");
    assert_waiting(fixture, 0, "<a +b");
    assert_sending(fixture, "back", "-b >a");
    fixture_do(fixture, "set hot 0, send 1 look");
    fixture_do(fixture, "set hot 1");
    assert_waiting(fixture, 0, "<a +b");
}

TEST(a_latch_is_cleared_when_its_state_is_entered_afresh) {
    fixture_start(fixture, "m { p { on again to p when true push b a b { on back pop } } }");
    assert_sending(fixture, "back", "-b >a");
    assert_sending(fixture, "again", "-a -p +p +a <a +b");
}

TEST(a_latched_when_hides_nothing) {
    fixture_start(fixture, "m { when true push b when true to c a b { on back pop } c }");
    assert_sending(fixture, "back", "-b >a -a +c");
}

TEST(a_when_is_checked_after_an_event_that_no_rule_took) {
    fixture_start(fixture, "m { a { listen hit (set dead 1) when(get dead) to b } b }");
    assert_sending(fixture, "hit", "-a +b");
}

TEST(an_entity_takes_a_go_a_sequence_a_when_a_wait_until_a_raise_then_what_it_deferred) {
    fixture_start(
        fixture,
        "m parallel { on queued do(say queued) on raised do(say raised)"
        "  r { a { defer old on e do(send self queued, raise raised, set on 1, go c) to b }"
        "      b { defer old } c { sequence [ (say beat) ] on old do(say old) } }"
        "  s { sequence [ wait_until(get on) (say until) ] x { when(get on) to y } y } }");
    assert_sending(fixture, "old e", "-a +b -b +c beat -x +y until raised old queued");
}

TEST(the_last_call_to_go_wins) {
    fixture_start(fixture, "m { a { on e do(go b 1, push c 2) } b c }");
    assert_sending(fixture, "e", "<a +c(2)");
}

TEST(the_queue_is_first_in_first_out_across_entities) {
    fixture_start(fixture, "m { on e do(say e, send 1 f, send 2 f) on f do(say f) }");
    fixture_do(fixture, "spawn m");
    fixture_do(fixture, "send 2 e, send 1 e");
    assert_log(fixture, "2:+m 2:e e f 2:f f 2:f");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(an_entity_enters_parents_first_and_regions_in_order),
        LISTED(the_innermost_states_first_enabled_rule_wins),
        LISTED(a_step_runs_listeners_then_exits_then_actions_then_entries),
        LISTED(names_match_exactly_unless_the_pattern_ends_in_a_star),
        LISTED(an_ancestor_that_several_regions_reach_acts_once),
        LISTED(of_two_conflicting_regions_the_first_wins),
        LISTED(a_rule_in_a_region_wins_over_its_ancestors_conflicting_rule),
        LISTED(a_rule_with_no_target_conflicts_with_nothing),
        LISTED(ignore_hides_an_event_from_ancestors_but_not_from_other_regions),
        LISTED(a_when_can_leave_a_state_before_its_first_execute),
        LISTED(a_list_of_whens_reads_as_priorities),
        LISTED(a_when_whose_target_is_suspended_does_nothing),
        LISTED(a_when_that_pushes_fires_again_only_after_being_seen_false),
        LISTED(a_latch_is_cleared_when_its_state_is_entered_afresh),
        LISTED(a_latched_when_hides_nothing),
        LISTED(a_when_is_checked_after_an_event_that_no_rule_took),
        LISTED(an_entity_takes_a_go_a_sequence_a_when_a_wait_until_a_raise_then_what_it_deferred),
        LISTED(the_last_call_to_go_wins),
        LISTED(the_queue_is_first_in_first_out_across_entities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
