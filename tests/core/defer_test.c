/* Deferred events and input buffering. */
#include "fixture.h"

static const char *const buffered = "m { busy { defer hit 1 on e to free }"
                                    "    free { on hit do(say hit) } }";

TEST(deferred_events_come_back_oldest_first_ahead_of_the_queue) {
    rig_start(rig, "m { a { defer x|y on e to b } b { on x|y do(say got) } }");
    rig_do(rig, "send 1 y 1, send 1 x 2, send 1 y 3, send 1 e, send 1 x 4");
    assert_log(rig, "-a +b got(1) got(2) got(3) got(4)");
}

TEST(an_event_that_is_deferred_again_keeps_its_place) {
    rig_start(rig, "m { a { defer x|y on e to b } b { defer x on y to c } c { on x do(say x) } }");
    rig_do(rig, "send 1 x 1, send 1 y, send 1 x 2, send 1 e");
    assert_log(rig, "-a +b -b +c x(1) x(2)");
}

TEST(an_event_is_dropped_once_a_state_neither_takes_nor_defers_it) {
    rig_start(rig, "m { a { defer x on e to b } b { on e to c } c { on x do(say x) } }");
    assert_sending(rig, "x e e", "-a +b -b +c");
}

TEST(an_event_that_a_rule_or_a_wait_for_takes_is_not_deferred) {
    rig_start(rig, "m parallel { l { a { defer x|y on e to b } b { on x|y do(say again) } }"
                   "  r { on x do(say rule) sequence [ wait_for y (say beat) ] } }");
    assert_sending(rig, "x y e", "rule beat -a +b");
}

TEST(a_defer_in_any_region_hides_the_event_from_ancestors) {
    rig_start(rig, "m parallel { on x do(say root) l r { a { defer x on e to b } b } }");
    assert_sending(rig, "x", "");
    assert_sending(rig, "e", "-a +b root");
}

TEST(listeners_hear_a_deferred_event_once_on_arrival) {
    rig_start(rig, "m { listen x (say heard) a { defer x on e to b } b { on x do(say taken) } }");
    assert_sending(rig, "x e", "heard -a +b taken");
}

TEST(with_seconds_only_the_newest_is_kept_and_the_end_is_included) {
    rig_start(rig, buffered);
    rig_do(rig, "send 1 hit 1, later 1 hit 0.5 2, later 1 e 1.5");
    assert_waiting(rig, 9, "@1.5 -busy +free hit(2)");
}

TEST(a_buffered_event_expires) {
    rig_start(rig, buffered);
    rig_do(rig, "send 1 hit, later 1 e 1.001");
    assert_waiting(rig, 9, "@1.001 -busy +free");
}

TEST(a_buffers_seconds_run_on_the_entitys_clock) {
    rig_start(rig, buffered);
    rig_do(rig, "send 1 hit, scale 1 0");
    rig_update(rig, 9);
    assert_sending(rig, "e", "@9 -busy +free hit");
}

TEST(a_long_backlog_is_no_loop) {
    rig_start(rig, "m { a { defer x on e to b } b { on x do(add taken 1) to b } }");
    for (int i = 0; i < 500; i++) rig_send(rig, "x");
    rig_send(rig, "e");
    assert_int_equal(*rig_variable(rig, "taken"), 500);
    assert_int_equal(rig->core.failures, 0);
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
