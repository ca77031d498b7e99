/* Sequences, and the `done` of sequences, final states and regions. */
#include "fixture.h"

TEST(a_sequence_starts_once_all_entries_are_done) {
    fixture_start(fixture, "m { a { on e to b } b { sequence [ (say beat) ] b1 } }");
    fixture_do(fixture, "send 1 e 3");
    assert_log(fixture, "-a +b(3) +b1(3) beat(3)");
}

TEST(sequences_run_side_by_side_and_die_on_exit) {
    fixture_start(fixture, "m { a { sequence [ wait 1 (say one) wait 2 (say never) ]"
                           "        sequence [ wait 2 (say two) ] after 2.5 to b } b }");
    assert_waiting(fixture, 9, "@1 one @2 two @2.5 -a +b");
}

TEST(a_sequence_runs_until_it_waits_as_one_step) {
    fixture_start(fixture,
                  "m { a { when(get on) to b sequence [ wait 1 (set on 1, spawn n) (say next)"
                  "  wait 1 (say never) ] } b } n");
    assert_waiting(fixture, 5, "@1 next 2:+n -a +b");
}

TEST(a_sequence_yields_to_a_pending_go) {
    fixture_start(fixture, "m { a { sequence [ wait 1 (push b) (say next) ] } b { after 1 pop } }");
    assert_waiting(fixture, 5, "@1 <a +b @2 -b >a next");
}

TEST(wait_for_hides_the_event_from_no_rule_and_passes_its_payload_on) {
    fixture_start(
        fixture, "m { on e do(say rule) sequence [ wait_for e|f (say beat) wait 1 (say later) ] }");
    fixture_do(fixture, "send 1 e 5, send 1 e 6");
    assert_log(fixture, "rule(5) beat(5) rule(6)");
    assert_waiting(fixture, 1, "@1 later(5)");
}

TEST(wait_until_goes_on_when_its_condition_holds) {
    fixture_start(fixture, "m { sequence [ wait_until(get on) (say on) ] }");
    assert_waiting(fixture, 1, "");
    fixture_do(fixture, "set on 1");
    assert_waiting(fixture, 1, "@2 on");
}

TEST(during_follows_execute_and_rises_to_exactly_one) {
    fixture_start(fixture, "m execute(say run) { sequence [ during 2 (say t) (say end) ] }");
    assert_waiting(fixture, 0.5, "@0.5 run(0.5) t(0.25)");
    assert_waiting(fixture, 2, "@2 run(1.5) t(1) end @2.5 run(0.5)");
}

TEST(a_during_of_no_length_is_called_once_with_one) {
    fixture_start(fixture, "m { sequence [ during 0 (say t) (say end) ] }");
    assert_waiting(fixture, 1, "t(1) end");
}

TEST(lists_repeat_and_nest) {
    fixture_start(fixture, "m { sequence [ wait 1 times 2 [ (say a) times 2 [ (say b) ] wait 1 ]"
                           "  times 0 [ (say never) ] (say end) ] }");
    assert_waiting(fixture, 9, "@1 a b b @2 a b b @3 end");
}

TEST(times_is_asked_once_and_a_guard_before_each_lap) {
    fixture_do(fixture, "set laps 2, set fuel 3");
    fixture_start(fixture, "m { sequence [ times(get laps) [ wait 1 (say lap, add laps 1) ]"
                           "  loop if(get fuel) [ wait 1 (say burn, add fuel -1) ] (say end) ] }");
    assert_waiting(fixture, 9, "@1 lap @2 lap @3 burn @4 burn @5 burn end");
}

TEST(done_waits_for_all_of_a_states_sequences) {
    fixture_start(fixture, "m { a { sequence [ wait 1 ] sequence [ wait 2 ] done to b } b }");
    assert_waiting(fixture, 9, "@2 -a +b");
}

TEST(a_sequences_done_reaches_only_rules_that_name_it_in_full) {
    fixture_start(fixture, "m { on * do(say any) listen done.* (say heard)"
                           "  p { on done.b do(say named) a { sequence [ wait 1 ] done to b }"
                           "      b { on done.* do(say below) sequence [ wait 1 ] } } }");
    assert_waiting(fixture, 9, "@1 -a +b @2 named");
}

TEST(a_done_missed_while_suspended_is_heard_on_resume) {
    fixture_start(fixture,
                  "m { a { sequence [ wait 1 (push b) ] done to c } b { after 1 pop } c }");
    assert_waiting(fixture, 9, "@1 <a +b @2 -b >a -a +c");
}

TEST(a_done_taken_while_its_state_is_suspended_does_not_come_again) {
    fixture_start(
        fixture,
        "m { on done.a do(say done) a { sequence [ wait 1 (push b) ] } b { after 1 pop } }");
    assert_waiting(fixture, 9, "@1 <a +b done @2 -b >a");
}

TEST(a_done_is_not_heard_by_a_later_visit_of_its_state) {
    fixture_start(fixture, "m { a { sequence [ wait 1 (go a) ] done to b } b }");
    assert_waiting(fixture, 2, "@1 -a +a @2 -a +a");
}

TEST(a_final_child_raises_its_parents_done) {
    fixture_start(fixture,
                  "m { listen done.* (say heard) p { done to q a { on e to z } z final } q }");
    assert_sending(fixture, "e", "-a +z heard -z -p +q");
}

TEST(a_done_rule_hears_only_its_own_state) {
    fixture_start(fixture, "m { x { done do(say outer) x { a { on e to z } z final } } }");
    assert_sending(fixture, "e", "-a +z");
}

TEST(a_parallel_state_is_done_when_all_its_regions_are_final) {
    fixture_start(fixture, "m { p parallel { done to q l { a { on e to y } y final }"
                           "  r { done do(say right) b { on f to z } z final } } q }");
    assert_sending(fixture, "e", "-a +y");
    assert_sending(fixture, "f", "-b +z right -z -r -y -l -p +q");
}

TEST(a_final_state_under_the_root_ends_the_entity_and_tells_its_spawner) {
    fixture_start(fixture,
                  "m enter(spawn n) { on ended.n do(say ended) } n { a { after 1 to z } z final }");
    assert_waiting(fixture, 2, "@1 2:-a 2:+z 2:-z 2:-n ended(entity)");
    assert_null(fixture_entity(fixture, 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(a_sequence_starts_once_all_entries_are_done),
        LISTED(sequences_run_side_by_side_and_die_on_exit),
        LISTED(a_sequence_runs_until_it_waits_as_one_step),
        LISTED(a_sequence_yields_to_a_pending_go),
        LISTED(wait_for_hides_the_event_from_no_rule_and_passes_its_payload_on),
        LISTED(wait_until_goes_on_when_its_condition_holds),
        LISTED(during_follows_execute_and_rises_to_exactly_one),
        LISTED(a_during_of_no_length_is_called_once_with_one),
        LISTED(lists_repeat_and_nest),
        LISTED(times_is_asked_once_and_a_guard_before_each_lap),
        LISTED(done_waits_for_all_of_a_states_sequences),
        LISTED(a_sequences_done_reaches_only_rules_that_name_it_in_full),
        LISTED(a_done_missed_while_suspended_is_heard_on_resume),
        LISTED(a_done_taken_while_its_state_is_suspended_does_not_come_again),
        LISTED(a_done_is_not_heard_by_a_later_visit_of_its_state),
        LISTED(a_final_child_raises_its_parents_done),
        LISTED(a_done_rule_hears_only_its_own_state),
        LISTED(a_parallel_state_is_done_when_all_its_regions_are_final),
        LISTED(a_final_state_under_the_root_ends_the_entity_and_tells_its_spawner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
