/* Callbacks that fail, loops, and limits. The rig allows chains of 100, and 1,000 events and
 * entities. */
#include "fixture.h"

static bool is_held(const Rig *rig, uint64_t number) {
    return rig_entity(rig, number)->flags & ENTITY_HELD;
}

static void assert_loops(Rig *rig, const char *text) {
    stance_core_clear(&rig->core);
    rig_start(rig, text);
    rig_send(rig, "e");
    rig_update(rig, 1);
    assert_message(rig, "a loop: more than 100 steps in one instant");
}

TEST(a_step_completes_after_a_failure_and_then_the_entity_is_held) {
    rig_start(rig, "m { a exit(fail) { on e do(say act) to b } b { on e to a after 1 to a } }"
                   "n { after 1 do(say on) }");
    rig_do(rig, "spawn n");
    assert_sending(rig, "e e", "-a ! act +b");
    assert_waiting(rig, 2, "@1 2:on");
    assert_int_equal(rig->core.failures, 1);
}

TEST(a_failed_guard_counts_as_false) {
    rig_start(rig, "m { a { on e if(fail) to b on e to c } b c }");
    assert_sending(rig, "e", "! -a +c");
    assert_true(is_held(rig, 1));
}

TEST(a_reload_releases_a_held_entity_with_its_clock_and_its_events) {
    const char *text = "m { on bad do(fail) on e do(say e) after 2 do(now) }";
    rig_start(rig, text);
    rig_update(rig, 1);
    rig_do(rig, "send 1 bad, send 1 e 1, send 1 e 2");
    rig_update(rig, 10);
    rig_load(rig, text);
    assert_waiting(rig, 1, "@11 e(1) e(2) @12 now(2)");
}

TEST(a_failed_enter_is_run_again_with_its_payload_and_without_its_exit) {
    rig_start(rig, "m { a { on e to b } b scene enter(spawn n, fail) { b1 } } n");
    rig_do(rig, "send 1 e 7");
    assert_log(rig, "-a +b(7) ! +b1(7) 2:+n");
    rig_load(rig, "m { a { on e to b } b scene enter(spawn n) { b1 } } n");
    assert_log(rig, "-b1 +b(7) +b1(7) 2:-n 3:+n");
}

TEST(a_duration_that_is_no_time_is_an_error) {
    rig_do(rig, "set gap -1");
    rig_start(rig, "m { after(get gap) do(say late) }");
    assert_message(rig, "the function for the seconds gave -1");
    rig_start(rig, "n { every(get zero) do(say tick) }");
    assert_message(rig, "gave 0, so time could not pass");
    rig_do(rig, "set laps 1.5");
    rig_start(rig, "o { sequence [ times(get laps) [ wait 1 ] ] }");
    assert_message(rig, "it must return a whole number");
}

TEST(a_loop_is_an_error_that_shows_it) {
    assert_loops(rig, "m { a { on e to b } b { when true to c } c { when true to b } }");
    assert_message(rig, "m.b -> m.c -> m.b");
    assert_true(is_held(rig, 1));
}

TEST(every_kind_of_link_counts_towards_a_chain) {
    assert_loops(rig, "m { on e do(raise e) }");
    assert_loops(rig, "m { on e do(send self e) }");
    assert_loops(rig, "m { on e do(later self e 0) }");
    assert_loops(rig, "m { a enter(go a) }");
    assert_loops(rig, "m { a { after 0 to a } }");
    assert_loops(rig, "m { a { sequence [ (say beat) ] done to a } }");
    assert_loops(rig, "m { sequence [ loop [ (say beat) ] ] }");
    assert_loops(rig, "m { sequence [ loop [ wait 0 ] ] }");
    assert_loops(rig, "m { sequence [ times 1000 [ wait_until() ] ] }");
    assert_loops(rig, "m { a enter(raise x, raise y) { defer x on y to b } b { on x to a } }");
    assert_loops(rig, "m enter(spawn m, despawn self)");
    assert_loops(rig, "m enter(spawn n) { on ended.n do(spawn n) } n { z final }");
}

TEST(a_loop_that_keeps_changing_its_scenes_scale_is_stopped) {
    rig_do(rig, "set patience 1000");
    assert_loops(rig, "m scene enter(spawn n) n { a enter(scale 1 2) { when(get patience) to b }"
                      "  b enter(scale 1 1, add patience -1) { when true to a } }");
}

TEST(waits_under_a_microsecond_are_links_too) {
    assert_loops(rig, "m { every 0.0000005 do(add ticks 1) }");
    assert_loops(rig, "m { sequence [ loop [ wait 0.0000005 ] ] }");
    assert_loops(rig, "m enter(scale self 1e9) { every 1 do(add ticks 1) }");
}

TEST(a_chain_as_long_as_the_limit_is_no_loop) {
    rig_start(rig, "m { on e do(add left -1, only left, raise e) }");
    rig_do(rig, "set left 100");
    rig_send(rig, "e");
    assert_false(is_held(rig, 1));
    rig_do(rig, "set left 101");
    rig_send(rig, "e");
    assert_true(is_held(rig, 1));
}

TEST(many_steps_that_do_not_cause_each_other_are_no_loop) {
    rig_start(rig, "m { every 0.001 do(raise e) on e do(add count 1) }");
    rig_update(rig, 1);
    assert_int_equal(*rig_variable(rig, "count"), 1000);
}

TEST(a_times_list_may_run_a_million_laps_without_waiting) {
    rig_start(rig, "m { sequence [ times 1000000 [ ] ] }");
    assert_false(is_held(rig, 1));
    rig_start(rig, "n { sequence [ times 1000001 [ ] ] }");
    assert_message(rig, "more than 1000000 laps without waiting");
}

TEST(a_loop_of_events_that_widens_meets_the_limit) {
    rig_start(rig, "m { on e do(send self e, send self e) }");
    rig_send(rig, "e");
    assert_message(rig, "more than 1000 events would be queued");
}

TEST(a_loop_that_a_crowd_shares_ends_where_it_meets_the_limit) {
    rig_start(rig, "m { on e do(broadcast e) }");
    rig_do(rig, "spawn m, spawn m");
    rig_send(rig, "e");
    assert_message(rig, "more than 1000 events would be queued");
    assert_true(rig->core.play.last_order < 4 * (uint64_t)rig->core.limits.events);
}

TEST(others_can_send_while_a_held_entity_keeps_a_full_queue) {
    rig_start(rig, "m enter(spawn n) { on e do(send self e, send self e) }"
                   "n { after 1 do(send self x) on x do(say x) }");
    rig_send(rig, "e");
    assert_waiting(rig, 1, "@1 2:x");
}

TEST(a_loop_of_dones_that_widens_meets_the_limit) {
    rig->memory.limit = 1000000;
    rig_start(rig, "m { p parallel { r { on done.* to z z final } } }");
    assert_message(rig, "more than 1000 events would be queued");
}

TEST(a_full_queue_loses_no_done) {
    rig->core.limits.events = 2;
    rig_start(rig, "m { a { sequence [ wait 1 ] done to b } b }");
    rig_do(rig, "later 1 x 5, later 1 x 5");
    assert_waiting(rig, 1, "@1 -a +b");
}

TEST(a_loop_of_spawns_that_widens_is_stopped) {
    rig_start(rig, "m enter(spawn m, spawn m, despawn self)");
    assert_message(rig, "a loop");
}

TEST(a_loop_of_spawns_is_stopped_whichever_of_its_steps_meets_the_limit) {
    rig_do(rig, "set patience 5000");
    rig_start(rig, "m scene { a { when true to b } b { when true to c }"
                   "  c enter(only patience, add patience -1, spawn m, spawn m, despawn self) }");
    assert_message(rig, "a loop");
    assert_true(*rig_variable(rig, "patience") > 0);
}

TEST(a_loop_that_spawns_does_not_stop_others_from_spawning) {
    rig_start(rig, "m { on e do(spawn n, send self e) } n o { on e do(spawn n) }");
    rig_do(rig, "spawn o");
    rig_send(rig, "e");
    assert_true(is_held(rig, 1));
    assert_int_equal(stance_core_dispatch(&rig->core, rig_entity(rig, 2), rig_symbol(rig, "e"), 0),
                     RESULT_OK);
    assert_false(is_held(rig, 2));
}

TEST(there_is_a_limit_on_entities) {
    rig_start(rig, "m { sequence [ times 1000 [ (spawn n) ] ] } n");
    assert_message(rig, "there are 1000 entities (max_entities)");
}

TEST(a_step_needs_no_memory_and_what_does_fails_at_its_call) {
    rig_start(rig, "m { a { after 1 push b } b { after 1 do(spawn m) to c } c }");
    rig->memory.limit = rig->memory.used;
    assert_waiting(rig, 3, "@1 <a +b @2 -b -a ! +c");
    assert_message(rig, "the game has reached its limit (max_memory)");
}

TEST(a_broadcast_reaches_all_or_none) {
    rig->core.limits.events = 2;
    rig_start(rig, "m { on e do(say e) }");
    rig_do(rig, "spawn m, spawn m");
    assert_int_equal(stance_core_broadcast(&rig->core, rig_symbol(rig, "e"), 0), RESULT_LIMIT);
    assert_waiting(rig, 0, "");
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
