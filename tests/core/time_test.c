/* Timers, `execute`, delayed events and time scales. */
#include "fixture.h"

TEST(no_time_is_lost_between_states_at_any_frame_length) {
    fixture_start(fixture, "m { a { after 1 to b } b { after 1 to c } c { after 1 to a } }");
    assert_waiting(fixture, 3, "@1 -a +b @2 -b +c @3 -c +a");
    for (int frame = 0; frame < 10; frame++) fixture_update(fixture, 0.3);
    assert_log(fixture, "@4 -a +b @5 -b +c @6 -c +a");
}

TEST(common_frame_rates_are_exact) {
    const int rates[] = {24, 25, 30, 50, 60, 90, 120, 144, 240, 1000};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        Ticks before = fixture->core.play.now;
        for (int frame = 0; frame < rates[i]; frame++) fixture_update(fixture, 1.0 / rates[i]);
        assert_int_equal(fixture->core.play.now - before, TICKS_PER_SECOND);
    }
}

TEST(timers_fire_in_order_of_deadline_then_of_setting) {
    fixture_start(fixture, "m { after 2 do(say late) every 1 do(say tick) after 1 do(say once)"
                           "  a { after 2 do(say inner) } }");
    fixture_do(fixture, "spawn m");
    assert_waiting(fixture, 2,
                   "@1 tick once 2:tick 2:once @2 late tick inner 2:late 2:tick 2:inner");
}

TEST(every_does_not_drift) {
    fixture_start(fixture, "m { every 0.1 do(add ticks 1) }");
    for (int frame = 0; frame < 1000; frame++) fixture_update(fixture, 0.07);
    assert_int_equal(*fixture_variable(fixture, "ticks"), 700);
}

TEST(a_durations_function_is_asked_after_enter) {
    fixture_start(fixture, "m { a enter(set pause 3) { after(get pause) to b } b }");
    assert_waiting(fixture, 5, "@3 -a +b");
}

TEST(an_everys_function_is_asked_again_after_its_step) {
    fixture_do(fixture, "set gap 1");
    fixture_start(fixture, "m { every(get gap) do(say tick, add gap 1) }");
    assert_waiting(fixture, 6, "@1 tick @3 tick @6 tick");
}

TEST(a_timer_whose_guard_refuses_is_spent_unless_it_repeats) {
    fixture_start(fixture, "m { after 1 if(past 2) do(say once) every 1 if(past 2) do(say tick) }");
    assert_waiting(fixture, 3, "@2 tick @3 tick");
}

TEST(execute_catches_up_before_a_timer_and_runs_parents_first) {
    fixture_start(fixture,
                  "m execute(say m) { a execute(say a) { after 0.25 to b } b execute(say b) }");
    assert_waiting(fixture, 1, "@0.25 m(0.25) a(0.25) -a +b @1 m(0.75) b(0.75)");
}

TEST(dt_is_never_zero) {
    fixture_start(fixture, "m { a execute(say a) { after 1 to b } b execute(say b) }");
    assert_waiting(fixture, 1, "@1 a(1) -a +b");
    assert_waiting(fixture, 0, "");
}

TEST(only_the_entity_that_handles_something_catches_up) {
    fixture_start(fixture, "m execute(say run) { on e do(say e) }");
    fixture_do(fixture, "spawn m, later 2 e 0.5");
    assert_waiting(fixture, 2, "@0.5 2:run(0.5) 2:e @2 run(2) 2:run(1.5)");
}

TEST(an_entity_catches_up_before_it_is_despawned) {
    fixture_start(fixture, "m { after 1 do(despawn 2) } n execute(say run)");
    fixture_do(fixture, "spawn n");
    assert_waiting(fixture, 3, "@1 2:run(1) 2:-n");
}

TEST(every_entity_executes_before_any_takes_what_that_asked_for) {
    fixture_start(fixture, "m { on e do(say e) a execute(say run, go b, send self e) b }");
    fixture_do(fixture, "spawn m");
    assert_waiting(fixture, 1, "@1 run(1) 2:run(1) -a +b 2:-a 2:+b e 2:e");
}

TEST(a_delayed_event_outlives_its_senders_state_and_can_be_cancelled) {
    fixture_start(fixture,
                  "m { on e do(say e) a enter(later self e 2 1, later self e 1 2) { on f to b }"
                  "  b enter(cancel) }");
    fixture_send(fixture, "f");
    assert_waiting(fixture, 5, "@2 e(1)");
    assert_false(stance_core_cancel(&fixture->core, fixture->ticket));
    assert_false(stance_core_cancel(&fixture->core, fixture->ticket - 1));
}

TEST(a_scale_slows_timers_dts_and_delayed_events) {
    fixture_start(fixture, "m execute(say run) { after 1 do(now) on e do(say e) }");
    fixture_do(fixture, "scale 1 0.5, later 1 e 1.5");
    assert_waiting(fixture, 4, "@2 run(1) now(1) @3 run(0.5) e @4 run(0.5)");
}

TEST(a_stopped_entity_still_hears_events) {
    fixture_start(fixture, "m execute(say run) { after 1 do(say late) on e do(say e) }");
    fixture_do(fixture, "scale 1 0");
    assert_waiting(fixture, 5, "");
    assert_sending(fixture, "e", "@5 e");
}

TEST(a_passing_scale_multiplies_the_lasting_one_and_the_slowest_holds) {
    fixture_start(fixture, "m { on e do(now) }");
    fixture_do(fixture, "scale 1 2, scale 1 0.5 2, scale 1 0 1");
    fixture_update(fixture, 3);
    assert_sending(fixture, "e", "@3 now(3)");
}

/* This clock moves eleven ticks at a time, and a second is no multiple of that. */
TEST(a_fast_clock_does_not_overshoot_a_deadline) {
    fixture_start(fixture, "m { after 1 do(elapsed) }");
    fixture_do(fixture, "scale 1 11");
    fixture_update(fixture, 1);
    assert_non_null(strstr(test_text_get(&fixture->log), "elapsed(1)"));
}

TEST(timers_far_beyond_the_wheel_fire_on_time) {
    fixture_start(fixture, "m { after 100000 do(say far) after 30 do(say near) }");
    assert_waiting(fixture, 99999, "@30 near");
    assert_waiting(fixture, 1, "@100000 far");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(no_time_is_lost_between_states_at_any_frame_length),
        LISTED(common_frame_rates_are_exact),
        LISTED(timers_fire_in_order_of_deadline_then_of_setting),
        LISTED(every_does_not_drift),
        LISTED(a_durations_function_is_asked_after_enter),
        LISTED(an_everys_function_is_asked_again_after_its_step),
        LISTED(a_timer_whose_guard_refuses_is_spent_unless_it_repeats),
        LISTED(execute_catches_up_before_a_timer_and_runs_parents_first),
        LISTED(dt_is_never_zero),
        LISTED(only_the_entity_that_handles_something_catches_up),
        LISTED(an_entity_catches_up_before_it_is_despawned),
        LISTED(every_entity_executes_before_any_takes_what_that_asked_for),
        LISTED(a_delayed_event_outlives_its_senders_state_and_can_be_cancelled),
        LISTED(a_scale_slows_timers_dts_and_delayed_events),
        LISTED(a_stopped_entity_still_hears_events),
        LISTED(a_passing_scale_multiplies_the_lasting_one_and_the_slowest_holds),
        LISTED(a_fast_clock_does_not_overshoot_a_deadline),
        LISTED(timers_far_beyond_the_wheel_fire_on_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
