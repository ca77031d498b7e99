/* What a reload does to machines, states, stacks and histories. */
#include "fixture.h"

TEST(a_state_that_is_still_there_keeps_its_stack_and_history_and_runs_new_code) {
    fixture_start(fixture,
                  "m { p { h history a { on e to b } b { on e to q } } q { on e push r } r }");
    fixture_send(fixture, "e e e");
    assert_reload(fixture,
                  "m { new r { on e do(say new) pop } q { on e to h } p { a b h history } }", "");
    assert_sending(fixture, "e e", "-r new >q -q +p +b");
}

TEST(a_state_is_followed_by_was_and_then_by_a_lone_name) {
    fixture_start(fixture, "m { p { a } q }");
    assert_reload(fixture, "m { q r was p { x b was a } }", "");
    assert_message(fixture, "renamed 'p' to 'r', added 'r.x', renamed 'p.a' to 'r.b'");
    assert_reload(fixture, "m { q { y b } r { x } }", "-r +q");
    assert_message(fixture, "moved 'r.b' to 'q.b'");
}

TEST(was_may_be_a_path) {
    fixture_start(fixture, "m initial q { p { a } q { a } }");
    assert_reload(fixture, "m { x was p.a y was q.a }", "-q");
    assert_message(fixture, "m#1 moved from q to y");
}

TEST(a_name_under_the_same_parent_comes_before_was) {
    fixture_start(fixture, "m { a }");
    assert_reload(fixture, "m { b was a a }", "");
    fixture_do(fixture, "despawn 1");
    assert_log(fixture, "-a -m");
}

TEST(a_name_that_two_new_states_have_matches_neither) {
    fixture_start(fixture, "m { a }");
    assert_reload(fixture, "m { p { a } q { a } }", "-a +p +a");
}

TEST(a_state_that_is_gone_runs_its_old_exit_and_its_parent_starts_again) {
    fixture_start(fixture, "m { p { a exit(say old) { a1 } b c } }");
    assert_reload(fixture, "m { p initial c { b c } }", "-a1 -a old +c");
    assert_message(fixture, "m#1 moved from p.a.a1 to p.c");
}

TEST(when_the_top_of_a_stack_is_gone_what_lay_beneath_resumes) {
    fixture_start(fixture, "m { a { on e push b after 2 do(elapsed) } b }");
    fixture_send(fixture, "e");
    fixture_update(fixture, 5);
    assert_reload(fixture, "m { x a { after 2 do(elapsed) } }", "@5 -b >a");
    assert_waiting(fixture, 5, "@7 elapsed(2)");
}

TEST(when_the_middle_of_a_stack_is_gone_the_rest_closes_up) {
    fixture_start(fixture, "m { a { on e push b } b { on e push c } c }");
    fixture_send(fixture, "e e");
    assert_reload(fixture, "m { a c { on e pop } }", "-b");
    assert_sending(fixture, "e", "-c >a");
}

TEST(when_the_bottom_of_a_stack_is_gone_all_of_it_exits) {
    fixture_start(fixture, "m { a { on e push b } b }");
    fixture_send(fixture, "e");
    assert_reload(fixture, "m { x b }", "-b -a +x");
}

TEST(new_children_regions_and_parents_are_entered_round_what_stays) {
    fixture_start(fixture, "m { a }");
    assert_reload(fixture, "m { a { a1 a2 } }", "+a1");
    assert_reload(fixture, "m { x p parallel { l { b a { a1 a2 } } r { r1 } } }", "+p +l +r +r1");
}

TEST(of_regions_that_become_alternatives_the_first_is_kept) {
    fixture_start(fixture, "m parallel { l { l1 } r { r1 } }");
    assert_reload(fixture, "m { r { r1 } l { l1 } }", "-r1 -r");
}

TEST(what_is_entered_beneath_a_push_is_suspended_at_once) {
    fixture_start(fixture, "m { a { on e push b } b }");
    fixture_send(fixture, "e");
    assert_reload(fixture, "m { a { a1 } b { on e pop } }", "+a1 <a1");
    assert_sending(fixture, "e", "-b >a >a1");
}

TEST(a_history_forgets_what_no_longer_fits) {
    fixture_start(fixture, "m { p initial b { on e to out h history a b } out }");
    fixture_send(fixture, "e");
    assert_reload(fixture, "m { p { h history default c a c } b out { on e to h } }", "");
    assert_sending(fixture, "e", "-out +p +c");
}

TEST(a_state_made_final_while_active_counts_as_reached) {
    fixture_start(fixture, "m { p { done to q a } q }");
    assert_reload(fixture, "m { p { done to q a final } q }", "-a -p +q");
    assert_reload(fixture, "m { p q final }", "-q -m");
}

TEST(a_state_that_stops_being_a_scene_keeps_what_it_owns) {
    fixture_start(fixture, "m { a scene enter(spawn n) b } n");
    assert_reload(fixture, "m { a { on e to b } b } n", "");
    assert_sending(fixture, "e", "-a +b 2:-n");
}

TEST(a_migration_is_all_exits_then_all_entries_then_spawns_and_despawns) {
    fixture_start(fixture, "m { a scene enter(spawn n) } n { x exit(spawn o 1) } o");
    assert_reload(fixture, "m { b } n { y } o", "-a 2:-x +b 2:+y 2:-y 2:-n 3:+o");
}

TEST(frozen_entities_migrate_too) {
    fixture_start(fixture, "m { a scene enter(spawn n) { on e push b } b } n { x }");
    fixture_send(fixture, "e");
    assert_reload(fixture, "m { a scene b { after 5 pop } } n { y { after 1 do(now) } }",
                  "2:-x 2:+y");
    assert_waiting(fixture, 9, "@5 -b >a @6 2:now(1)");
}

TEST(events_in_flight_are_kept_and_an_entity_that_moved_is_offered_its_deferred_ones) {
    Entity *entity = fixture_start(fixture, "m { a { defer x } }");
    fixture_do(fixture, "send 1 x 1, later 1 x 1 2");
    assert_int_equal(stance_core_send(&fixture->core, entity, fixture_symbol(fixture, "x"), 0),
                     RESULT_OK);
    assert_reload(fixture, "m { a { on x do(say x) } }", "");
    assert_reload(fixture, "m { b { on x do(say x) } }", "-a +b x(1)");
    assert_waiting(fixture, 1, "x @1 x(2)");
}

TEST(a_callback_that_fails_meanwhile_holds_its_entity_and_the_reload_stands) {
    Entity *entity = fixture_start(fixture, "m { a exit(fail) }");
    assert_reload(fixture, "m { b }", "-a ! +b");
    assert_true(entity->flags & ENTITY_HELD);
}

TEST(a_machine_that_is_gone_plays_on_with_a_warning_until_was_names_it) {
    fixture_start(fixture, "m { a { on e do(say old) } }");
    assert_reload(fixture, "n { a { on e do(say new) } }", "");
    assert_message(fixture, "warning: chart:1: machine 'm' is gone");
    assert_sending(fixture, "e", "old");
    assert_reload(fixture, "n was m { a { on e do(say new) } }", "");
    assert_sending(fixture, "e", "new");
}

TEST(a_refused_reload_changes_nothing) {
    fixture_start(fixture, "m { a { on e do(say old) } } n");
    assert_false(fixture_try_load(fixture, "m { b } n { on e to nowhere }"));
    assert_sending(fixture, "e", "old");
}

static bool note_merge(void *context, const Entity *entity, const Chart *old) {
    assert_ptr_not_equal(old, entity->chart);
    fixture_note(context, entity, 0, "merged", 0);
    return true;
}

TEST(data_is_merged_after_the_old_exits_and_before_the_entries) {
    fixture->core.scripts.merge_data = note_merge;
    fixture_start(fixture, "m { a }");
    assert_reload(fixture, "m { b }", "-a merged +b");
}

static bool refuse_merge(void *context, const Entity *entity, const Chart *old) {
    return !note_merge(context, entity, old);
}

TEST(data_that_cannot_be_merged_holds_its_entity) {
    fixture->core.scripts.merge_data = refuse_merge;
    Entity *entity = fixture_start(fixture, "m { a }");
    assert_reload(fixture, "m { a }", "merged !");
    assert_true(entity->flags & ENTITY_HELD);
}

TEST(on_request_the_active_leaves_are_entered_afresh_with_their_payloads) {
    Entity *entity =
        fixture_start(fixture, "m parallel { l { a { on e push b } b { on e pop } } r }");
    fixture_do(fixture, "send 1 e 3");
    test_text_clear(&fixture->log);
    stance_core_reenter(&fixture->core, entity->chart);
    assert_log(fixture, "-r -b +b(3) +r");
    assert_sending(fixture, "e", "-b >a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(a_state_that_is_still_there_keeps_its_stack_and_history_and_runs_new_code),
        LISTED(a_state_is_followed_by_was_and_then_by_a_lone_name),
        LISTED(was_may_be_a_path),
        LISTED(a_name_under_the_same_parent_comes_before_was),
        LISTED(a_name_that_two_new_states_have_matches_neither),
        LISTED(a_state_that_is_gone_runs_its_old_exit_and_its_parent_starts_again),
        LISTED(when_the_top_of_a_stack_is_gone_what_lay_beneath_resumes),
        LISTED(when_the_middle_of_a_stack_is_gone_the_rest_closes_up),
        LISTED(when_the_bottom_of_a_stack_is_gone_all_of_it_exits),
        LISTED(new_children_regions_and_parents_are_entered_round_what_stays),
        LISTED(of_regions_that_become_alternatives_the_first_is_kept),
        LISTED(what_is_entered_beneath_a_push_is_suspended_at_once),
        LISTED(a_history_forgets_what_no_longer_fits),
        LISTED(a_state_made_final_while_active_counts_as_reached),
        LISTED(a_state_that_stops_being_a_scene_keeps_what_it_owns),
        LISTED(a_migration_is_all_exits_then_all_entries_then_spawns_and_despawns),
        LISTED(frozen_entities_migrate_too),
        LISTED(events_in_flight_are_kept_and_an_entity_that_moved_is_offered_its_deferred_ones),
        LISTED(a_callback_that_fails_meanwhile_holds_its_entity_and_the_reload_stands),
        LISTED(a_machine_that_is_gone_plays_on_with_a_warning_until_was_names_it),
        LISTED(a_refused_reload_changes_nothing),
        LISTED(data_is_merged_after_the_old_exits_and_before_the_entries),
        LISTED(data_that_cannot_be_merged_holds_its_entity),
        LISTED(on_request_the_active_leaves_are_entered_afresh_with_their_payloads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
