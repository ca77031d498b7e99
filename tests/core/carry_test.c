/* What a reload does to timers, sequences and latches. */
#include "fixture.h"

static void play_for(CoreFixture *fixture, double seconds, const char *text) {
    fixture_start(fixture, text);
    fixture_update(fixture, seconds);
}

TEST(a_changed_or_new_timer_counts_from_the_states_entry) {
    play_for(fixture, 1, "m { a { after 2 to b } b }");
    assert_reload(fixture, "m { a { after 4 to b after 3 do(say new) } b }", "");
    assert_waiting(fixture, 9, "@3 new @4 -a +b");
}

TEST(an_every_counts_from_its_last_firing) {
    play_for(fixture, 2.5, "m { every 1 do(say tick) }");
    assert_reload(fixture, "m { every 2 do(say tick) }", "");
    assert_waiting(fixture, 4, "@4 tick @6 tick");
}

TEST(an_overdue_timer_is_due_at_once_and_fires_once) {
    play_for(fixture, 5.5, "m { every 10 do(say tick) }");
    assert_reload(fixture, "m { every 1 do(say tick) after 1 do(say new) }", "");
    assert_waiting(fixture, 1, "@5.5 tick new @6.5 tick");
}

TEST(an_after_that_has_fired_stays_fired) {
    play_for(fixture, 2, "m { after 1 do(say once) }");
    assert_reload(fixture, "m { after 3 do(say again) }", "");
    assert_waiting(fixture, 9, "");
}

TEST(timers_match_by_equal_duration_first) {
    play_for(fixture, 2, "m { after 1 do(say one) after 5 do(say five) }");
    assert_reload(fixture, "m { after 5 do(say five) after 3 do(say one) }", "");
    assert_waiting(fixture, 9, "@5 five");
}

TEST(a_timer_with_another_destination_is_new) {
    play_for(fixture, 2, "m { a { after 1 do(say once) } b }");
    assert_reload(fixture, "m { a { after 1 to b } b }", "");
    assert_waiting(fixture, 0, "@2 -a +b");
}

TEST(a_suspended_states_timer_is_retimed_and_stays_frozen) {
    play_for(fixture, 5, "m { a { after 1 push b after 2 do(say late) } b { after 9 pop } }");
    assert_reload(fixture, "m { a { after 1 push b after 3 do(say late) } b { after 9 pop } }", "");
    assert_waiting(fixture, 9, "@10 -b >a @12 late");
}

TEST(a_durations_function_is_asked_again_only_if_it_failed) {
    fixture_do(fixture, "set gap 2");
    fixture_start(fixture, "m { after(get gap) do(say kept) every(fail) do(say fixed) }");
    fixture_do(fixture, "set gap 3");
    assert_reload(fixture, "m { after(get gap) do(say kept) every(get gap) do(say fixed) }", "");
    assert_waiting(fixture, 3, "@2 kept @3 fixed");
}

TEST(a_sequence_keeps_its_place_and_a_wait_counts_from_its_start) {
    play_for(fixture, 2, "m { sequence [ wait 1 (say one) wait 2 (say old) ] }");
    assert_reload(fixture, "m { sequence [ wait 9 (say one) wait 4 (say new) ] }", "");
    assert_waiting(fixture, 9, "@5 new");
}

TEST(a_during_cut_short_still_ends_on_one) {
    play_for(fixture, 2, "m { sequence [ during 4 (say t) (say end) ] }");
    assert_reload(fixture, "m { sequence [ during 1 (say t) (say end) ] }", "");
    assert_waiting(fixture, 0, "t(1) end");
}

TEST(laps_done_count_towards_a_new_times) {
    play_for(fixture, 2.5, "m { sequence [ times 9 [ wait 1 (say lap) ] (say end) ] }");
    assert_reload(fixture, "m { sequence [ times 4 [ wait 1 (say lap) ] (say end) ] }", "");
    assert_waiting(fixture, 9, "@3 lap @4 lap end");
}

TEST(sequences_match_by_equal_durations_and_events_first) {
    fixture_start(fixture, "m { sequence [ wait_for x (say x) ] sequence [ wait_for y (say y) ] }");
    fixture_send(fixture, "x");
    assert_reload(fixture, "m { sequence [ wait_for y (say y) ] sequence [ wait_for x (say x) ] }",
                  "");
    assert_sending(fixture, "x y", "y");
}

TEST(an_unmatched_sequence_starts_with_the_payload_of_entry) {
    fixture_start(fixture, "m { a { on e to b } b { sequence [ wait_for x wait_for y ] } }");
    fixture_do(fixture, "send 1 e 1, send 1 x 2");
    assert_reload(fixture, "m { a b { sequence [ (say first) wait 1 ] } }", "first(1)");
    assert_message(fixture, "a sequence of 'b' starts again");
}

TEST(done_fires_when_the_last_running_sequence_is_removed) {
    play_for(fixture, 2, "m { a { sequence [ wait 1 ] sequence [ wait_for x ] done to b } b }");
    assert_reload(fixture, "m { a { sequence [ wait 1 ] done to b } b }", "@2 -a +b");
}

TEST(done_does_not_fire_when_the_only_sequence_is_removed) {
    fixture_start(fixture, "m { a { sequence [ wait 1 ] done to b } b }");
    assert_reload(fixture, "m { a { done to b } b }", "");
}

TEST(a_first_done_added_after_the_sequences_ended_fires_once) {
    play_for(fixture, 2, "m { sequence [ wait 1 ] }");
    assert_reload(fixture, "m { sequence [ wait 1 ] done do(say done) }", "@2 done");
    assert_reload(fixture, "m { sequence [ wait 1 ] done do(say done) }", "");
}

TEST(a_latched_when_stays_latched) {
    fixture_start(fixture, "m { when true push b a b { on e pop } }");
    fixture_send(fixture, "e");
    assert_reload(fixture, "m { when(get no) push c when true push b a b c }", "");
    assert_waiting(fixture, 1, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(a_changed_or_new_timer_counts_from_the_states_entry),
        LISTED(an_every_counts_from_its_last_firing),
        LISTED(an_overdue_timer_is_due_at_once_and_fires_once),
        LISTED(an_after_that_has_fired_stays_fired),
        LISTED(timers_match_by_equal_duration_first),
        LISTED(a_timer_with_another_destination_is_new),
        LISTED(a_suspended_states_timer_is_retimed_and_stays_frozen),
        LISTED(a_durations_function_is_asked_again_only_if_it_failed),
        LISTED(a_sequence_keeps_its_place_and_a_wait_counts_from_its_start),
        LISTED(a_during_cut_short_still_ends_on_one),
        LISTED(laps_done_count_towards_a_new_times),
        LISTED(sequences_match_by_equal_durations_and_events_first),
        LISTED(an_unmatched_sequence_starts_with_the_payload_of_entry),
        LISTED(done_fires_when_the_last_running_sequence_is_removed),
        LISTED(done_does_not_fire_when_the_only_sequence_is_removed),
        LISTED(a_first_done_added_after_the_sequences_ended_fires_once),
        LISTED(a_latched_when_stays_latched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
