/* Deferred events and input buffering. */
#include "fixture.h"

static const char *const buffered = "m { busy { defer hit 1 on e to free }"
                                    "    free { on hit do(say hit) } }";

TEST(deferred_events_come_back_oldest_first_ahead_of_the_queue) {
    fixture_start(fixture, "m { a { defer x|y on e to b } b { on x|y do(say got) } }");
    fixture_do(fixture, "send 1 y 1, send 1 x 2, send 1 y 3, send 1 e, send 1 x 4");
    assert_log(fixture, "-a +b got(1) got(2) got(3) got(4)");
}

TEST(an_event_that_is_deferred_again_keeps_its_place) {
    fixture_start(fixture,
                  "m { a { defer x|y on e to b } b { defer x on y to c } c { on x do(say x) } }");
    fixture_do(fixture, "send 1 x 1, send 1 y, send 1 x 2, send 1 e");
    assert_log(fixture, "-a +b -b +c x(1) x(2)");
}

TEST(an_event_is_dropped_once_a_state_neither_takes_nor_defers_it) {
    fixture_start(fixture, "m { a { defer x on e to b } b { on e to c } c { on x do(say x) } }");
    assert_sending(fixture, "x e e", "-a +b -b +c");
}

TEST(an_event_that_a_rule_or_a_wait_for_takes_is_not_deferred) {
    fixture_start(fixture, "m parallel { l { a { defer x|y on e to b } b { on x|y do(say again) } }"
                           "  r { on x do(say rule) sequence [ wait_for y (say beat) ] } }");
    assert_sending(fixture, "x y e", "rule beat -a +b");
}

TEST(a_defer_in_any_region_hides_the_event_from_ancestors) {
    fixture_start(fixture, "m parallel { on x do(say root) l r { a { defer x on e to b } b } }");
    assert_sending(fixture, "x", "");
    assert_sending(fixture, "e", "-a +b root");
}

TEST(listeners_hear_a_deferred_event_once_on_arrival) {
    fixture_start(fixture,
                  "m { listen x (say heard) a { defer x on e to b } b { on x do(say taken) } }");
    assert_sending(fixture, "x e", "heard -a +b taken");
}

TEST(with_seconds_only_the_newest_is_kept_and_the_end_is_included) {
    fixture_start(fixture, buffered);
    fixture_do(fixture, "send 1 hit 1, later 1 hit 0.5 2, later 1 e 1.5");
    assert_waiting(fixture, 9, "@1.5 -busy +free hit(2)");
}

TEST(a_buffered_event_expires) {
    fixture_start(fixture, buffered);
    fixture_do(fixture, "send 1 hit, later 1 e 1.001");
    assert_waiting(fixture, 9, "@1.001 -busy +free");
}

TEST(a_buffers_seconds_run_on_the_entitys_clock) {
    fixture_start(fixture, buffered);
    fixture_do(fixture, "send 1 hit, scale 1 0");
    fixture_update(fixture, 9);
    assert_sending(fixture, "e", "@9 -busy +free hit");
}

TEST(a_long_backlog_is_no_loop) {
    fixture_start(fixture, "m { a { defer x on e to b } b { on x do(add taken 1) to b } }");
    for (int i = 0; i < 500; i++) fixture_send(fixture, "x");
    fixture_send(fixture, "e");
    assert_int_equal(*fixture_variable(fixture, "taken"), 500);
    assert_int_equal(fixture->core.failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(deferred_events_come_back_oldest_first_ahead_of_the_queue),
        LISTED(an_event_that_is_deferred_again_keeps_its_place),
        LISTED(an_event_is_dropped_once_a_state_neither_takes_nor_defers_it),
        LISTED(an_event_that_a_rule_or_a_wait_for_takes_is_not_deferred),
        LISTED(a_defer_in_any_region_hides_the_event_from_ancestors),
        LISTED(listeners_hear_a_deferred_event_once_on_arrival),
        LISTED(with_seconds_only_the_newest_is_kept_and_the_end_is_included),
        LISTED(a_buffered_event_expires),
        LISTED(a_buffers_seconds_run_on_the_entitys_clock),
        LISTED(a_long_backlog_is_no_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
