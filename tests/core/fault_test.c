/* Callbacks that fail, loops, and limits. The fixture allows chains of 100, and 1,000 events and
 * entities. */
#include "fixture.h"

static bool is_held(const CoreFixture *fixture, uint64_t number) {
    return fixture_entity(fixture, number)->flags & ENTITY_HELD;
}

static void assert_loops(CoreFixture *fixture, const char *text) {
    stance_core_clear(&fixture->core);
    fixture_start(fixture, text);
    fixture_send(fixture, "e");
    fixture_update(fixture, 1);
    assert_message(fixture, "a loop: more than 100 steps in one instant");
}

TEST(a_step_completes_after_a_failure_and_then_the_entity_is_held) {
    fixture_start(fixture,
                  "m { a exit(fail) { on e do(say act) to b } b { on e to a after 1 to a } }"
                  "n { after 1 do(say on) }");
    fixture_do(fixture, "spawn n");
    assert_sending(fixture, "e e", "-a ! act +b");
    assert_waiting(fixture, 2, "@1 2:on");
    assert_int_equal(fixture->core.failures, 1);
}

TEST(a_failed_guard_counts_as_false) {
    fixture_start(fixture, "m { a { on e if(fail) to b on e to c } b c }");
    assert_sending(fixture, "e", "! -a +c");
    assert_true(is_held(fixture, 1));
}

TEST(a_reload_releases_a_held_entity_with_its_clock_and_its_events) {
    const char *text = "m { on bad do(fail) on e do(say e) after 2 do(now) }";
    fixture_start(fixture, text);
    fixture_update(fixture, 1);
    fixture_do(fixture, "send 1 bad, send 1 e 1, send 1 e 2");
    fixture_update(fixture, 10);
    fixture_load(fixture, text);
    assert_waiting(fixture, 1, "@11 e(1) e(2) @12 now(2)");
}

TEST(a_failed_enter_is_run_again_with_its_payload_and_without_its_exit) {
    fixture_start(fixture, "m { a { on e to b } b scene enter(spawn n, fail) { b1 } } n");
    fixture_do(fixture, "send 1 e 7");
    assert_log(fixture, "-a +b(7) ! +b1(7) 2:+n");
    fixture_load(fixture, "m { a { on e to b } b scene enter(spawn n) { b1 } } n");
    assert_log(fixture, "-b1 +b(7) +b1(7) 2:-n 3:+n");
}

TEST(a_duration_that_is_no_time_is_an_error) {
    fixture_do(fixture, "set gap nan");
    fixture_start(fixture, "m { after(get gap) do(say late) }");
    assert_message(fixture, "the function for the seconds gave no number");
    fixture_start(fixture, "n { every(get zero) do(say tick) }");
    assert_message(fixture, "gave 0 or less, so time could not pass");
    fixture_do(fixture, "set laps 1.5");
    fixture_start(fixture, "o { sequence [ times(get laps) [ wait 1 ] ] }");
    assert_message(fixture, "it must return a whole number");
}

TEST(a_loop_is_an_error_that_shows_it) {
    assert_loops(fixture, "m { a { on e to b } b { when true to c } c { when true to b } }");
    assert_message(fixture, "m.b -> m.c -> m.b");
    assert_true(is_held(fixture, 1));
}

TEST(every_kind_of_link_counts_towards_a_chain) {
    assert_loops(fixture, "m { on e do(raise e) }");
    assert_loops(fixture, "m { on e do(send self e) }");
    assert_loops(fixture, "m { on e do(later self e 0) }");
    assert_loops(fixture, "m { a enter(go a) }");
    assert_loops(fixture, "m { a { after 0 to a } }");
    assert_loops(fixture, "m { a { sequence [ (say beat) ] done to a } }");
    assert_loops(fixture, "m { sequence [ loop [ (say beat) ] ] }");
    assert_loops(fixture, "m { sequence [ loop [ wait 0 ] ] }");
    assert_loops(fixture, "m { sequence [ times 1000 [ wait_until() ] ] }");
    assert_loops(fixture, "m { a enter(raise x, raise y) { defer x on y to b } b { on x to a } }");
    assert_loops(fixture, "m enter(spawn m, despawn self)");
    assert_loops(fixture, "m enter(spawn n) { on ended.n do(spawn n) } n { z final }");
}

TEST(a_loop_that_keeps_changing_its_scenes_scale_is_stopped) {
    fixture_do(fixture, "set patience 1000");
    assert_loops(fixture,
                 "m scene enter(spawn n) n { a enter(scale 1 2) { when(get patience) to b }"
                 "  b enter(scale 1 1, add patience -1) { when true to a } }");
}

TEST(waits_under_a_microsecond_are_links_too) {
    assert_loops(fixture, "m { every 0.0000005 do(add ticks 1) }");
    assert_loops(fixture, "m { sequence [ loop [ wait 0.0000005 ] ] }");
    assert_loops(fixture, "m enter(scale self 1e9) { every 1 do(add ticks 1) }");
}

TEST(a_chain_as_long_as_the_limit_is_no_loop) {
    fixture_start(fixture, "m { on e do(add left -1, only left, raise e) }");
    fixture_do(fixture, "set left 100");
    fixture_send(fixture, "e");
    assert_false(is_held(fixture, 1));
    fixture_do(fixture, "set left 101");
    fixture_send(fixture, "e");
    assert_true(is_held(fixture, 1));
}

TEST(many_steps_that_do_not_cause_each_other_are_no_loop) {
    fixture_start(fixture, "m { every 0.001 do(raise e) on e do(add count 1) }");
    fixture_update(fixture, 1);
    assert_int_equal(*fixture_variable(fixture, "count"), 1000);
}

TEST(a_times_list_may_run_a_million_laps_without_waiting) {
    fixture_start(fixture, "m { sequence [ times 1000000 [ ] ] }");
    assert_false(is_held(fixture, 1));
    fixture_start(fixture, "n { sequence [ times 1000001 [ ] ] }");
    assert_message(fixture, "more than 1000000 laps without waiting");
}

TEST(a_loop_of_events_that_widens_meets_the_limit) {
    fixture_start(fixture, "m { on e do(send self e, send self e) }");
    fixture_send(fixture, "e");
    assert_message(fixture, "more than 1000 events would be queued");
}

TEST(a_loop_that_a_crowd_shares_ends_where_it_meets_the_limit) {
    fixture_start(fixture, "m { on e do(broadcast e) }");
    fixture_do(fixture, "spawn m, spawn m");
    fixture_send(fixture, "e");
    assert_message(fixture, "more than 1000 events would be queued");
    assert_true(fixture->core.play.last_order < 4 * (uint64_t)fixture->core.limits.events);
}

TEST(others_can_send_while_a_held_entity_keeps_a_full_queue) {
    fixture_start(fixture, "m enter(spawn n) { on e do(send self e, send self e) }"
                           "n { after 1 do(send self x) on x do(say x) }");
    fixture_send(fixture, "e");
    assert_waiting(fixture, 1, "@1 2:x");
}

TEST(a_loop_of_dones_that_widens_meets_the_limit) {
    fixture->memory.limit = 1000000;
    fixture_start(fixture, "m { p parallel { r { on done.* to z z final } } }");
    assert_message(fixture, "more than 1000 events would be queued");
}

TEST(a_full_queue_loses_no_done) {
    fixture->core.limits.events = 2;
    fixture_start(fixture, "m { a { sequence [ wait 1 ] done to b } b }");
    fixture_do(fixture, "later 1 x 5, later 1 x 5");
    assert_waiting(fixture, 1, "@1 -a +b");
}

TEST(a_loop_of_spawns_that_widens_is_stopped) {
    fixture_start(fixture, "m enter(spawn m, spawn m, despawn self)");
    assert_message(fixture, "a loop");
}

TEST(a_loop_of_spawns_is_stopped_whichever_of_its_steps_meets_the_limit) {
    fixture_do(fixture, "set patience 5000");
    fixture_start(fixture,
                  "m scene { a { when true to b } b { when true to c }"
                  "  c enter(only patience, add patience -1, spawn m, spawn m, despawn self) }");
    assert_message(fixture, "a loop");
    assert_true(*fixture_variable(fixture, "patience") > 0);
}

TEST(a_loop_that_spawns_does_not_stop_others_from_spawning) {
    fixture_start(fixture, "m { on e do(spawn n, send self e) } n o { on e do(spawn n) }");
    fixture_do(fixture, "spawn o");
    fixture_send(fixture, "e");
    assert_true(is_held(fixture, 1));
    assert_int_equal(stance_core_dispatch(&fixture->core, fixture_entity(fixture, 2),
                                          fixture_symbol(fixture, "e"), 0),
                     RESULT_OK);
    assert_false(is_held(fixture, 2));
}

TEST(there_is_a_limit_on_entities) {
    fixture_start(fixture, "m { sequence [ times 1000 [ (spawn n) ] ] } n");
    assert_message(fixture, "there are 1000 entities (max_entities)");
}

TEST(a_step_needs_no_memory_and_what_does_fails_at_its_call) {
    fixture_start(fixture, "m { a { after 1 push b } b { after 1 do(spawn m) to c } c }");
    fixture->memory.limit = fixture->memory.used;
    assert_waiting(fixture, 3, "@1 <a +b @2 -b -a ! +c");
    assert_message(fixture, "the game has reached its limit (max_memory)");
}

TEST(a_broadcast_reaches_all_or_none) {
    fixture->core.limits.events = 2;
    fixture_start(fixture, "m { on e do(say e) }");
    fixture_do(fixture, "spawn m, spawn m");
    assert_int_equal(stance_core_broadcast(&fixture->core, fixture_symbol(fixture, "e"), 0),
                     RESULT_LIMIT);
    assert_waiting(fixture, 0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(a_step_completes_after_a_failure_and_then_the_entity_is_held),
        LISTED(a_failed_guard_counts_as_false),
        LISTED(a_reload_releases_a_held_entity_with_its_clock_and_its_events),
        LISTED(a_failed_enter_is_run_again_with_its_payload_and_without_its_exit),
        LISTED(a_duration_that_is_no_time_is_an_error),
        LISTED(a_loop_is_an_error_that_shows_it),
        LISTED(every_kind_of_link_counts_towards_a_chain),
        LISTED(a_loop_that_keeps_changing_its_scenes_scale_is_stopped),
        LISTED(waits_under_a_microsecond_are_links_too),
        LISTED(a_chain_as_long_as_the_limit_is_no_loop),
        LISTED(many_steps_that_do_not_cause_each_other_are_no_loop),
        LISTED(a_times_list_may_run_a_million_laps_without_waiting),
        LISTED(a_loop_of_events_that_widens_meets_the_limit),
        LISTED(a_loop_that_a_crowd_shares_ends_where_it_meets_the_limit),
        LISTED(others_can_send_while_a_held_entity_keeps_a_full_queue),
        LISTED(a_loop_of_dones_that_widens_meets_the_limit),
        LISTED(a_full_queue_loses_no_done),
        LISTED(a_loop_of_spawns_that_widens_is_stopped),
        LISTED(a_loop_of_spawns_is_stopped_whichever_of_its_steps_meets_the_limit),
        LISTED(a_loop_that_spawns_does_not_stop_others_from_spawning),
        LISTED(there_is_a_limit_on_entities),
        LISTED(a_step_needs_no_memory_and_what_does_fails_at_its_call),
        LISTED(a_broadcast_reaches_all_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
