/* Push, pop and replace. */
#include "fixture.h"

static const char *const screens = "m { on a push a on b push b on c push c on back pop"
                                   "  on swap_a replace a on swap_c replace c on jump to d"
                                   "  a b { on again to b on leave to a } c d }";

TEST(a_push_suspends_innermost_first_and_a_pop_resumes_outermost_first) {
    fixture_start(fixture, "m { a parallel { on e push b l { l1 } r } b { on e pop } }");
    assert_sending(fixture, "e", "<r <l1 <l <a +b");
    fixture_do(fixture, "send 1 e 4");
    assert_log(fixture, "-b >a(4) >l(4) >l1(4) >r(4)");
}

TEST(timers_sequences_and_elapsed_freeze_while_suspended) {
    fixture_start(fixture,
                  "m { a { after 1 push b after 2 do(elapsed) sequence [ wait 3 (elapsed) ] }"
                  "    b { after 10 pop } }");
    assert_waiting(fixture, 20, "@1 <a +b @11 -b >a @12 elapsed(2) @13 elapsed(3)");
}

TEST(a_suspended_state_misses_events_and_is_not_in) {
    fixture_start(fixture, "m { on ask if(in a) do(say in)"
                           "  a { on e push b on hit do(say hit) } b { on e pop } }");
    assert_sending(fixture, "e hit ask e ask", "<a +b -b >a in");
}

TEST(what_covers_a_state_can_defer_events_for_it) {
    fixture_start(fixture, "m { a { on e push b on hit do(say hit) } b { defer hit on e pop } }");
    assert_sending(fixture, "e hit e", "<a +b -b >a hit");
}

TEST(a_pop_exits_the_nearest_pushed_state_around_the_rule) {
    fixture_start(fixture,
                  "m { a { on e push b } b { x { on e push y on back pop } y { on back pop } } }");
    fixture_send(fixture, "e e");
    assert_sending(fixture, "back", "-y >x");
    assert_sending(fixture, "back", "-x -b >a");
}

TEST(a_pop_outside_any_pushed_state_takes_the_top_of_its_own_stack) {
    fixture_start(fixture, screens);
    assert_sending(fixture, "b c back back", "<a +b <b +c -c >b -b >a");
}

TEST(a_pop_with_nothing_pushed_is_an_error) {
    fixture_start(fixture, screens);
    assert_sending(fixture, "back b", "!");
    assert_message(fixture, "pop with nothing pushed");
}

TEST(a_push_needs_the_targets_parent_to_be_active) {
    fixture_start(fixture, "m { a { on e push y } b { x y } }");
    assert_sending(fixture, "e", "!");
    assert_message(fixture, "cannot push 'y': its parent 'b' is not active");
}

TEST(replace_exits_only_the_top) {
    fixture_start(fixture, screens);
    assert_sending(fixture, "b swap_c back", "<a +b -b +c -c >a");
}

TEST(to_exits_the_whole_stack_top_first_with_no_resume) {
    fixture_start(fixture, screens);
    fixture_send(fixture, "b c");
    assert_sending(fixture, "jump", "-c -b -a +d");
}

TEST(to_a_state_beneath_enters_it_afresh) {
    fixture_start(fixture, screens);
    assert_sending(fixture, "b leave", "<a +b -b -a +a");
}

TEST(a_pushed_state_that_targets_itself_is_entered_again_in_place) {
    fixture_start(fixture, screens);
    assert_sending(fixture, "b again back", "<a +b -b +b -b >a");
}

TEST(pushing_what_is_on_the_stack_enters_it_afresh_there) {
    fixture_start(fixture, screens);
    fixture_send(fixture, "b c");
    assert_sending(fixture, "b back", "-c -b +b -b >a");
    assert_sending(fixture, "b swap_a", "<a +b -b -a +a");
}

TEST(each_region_has_its_own_stack) {
    fixture_start(fixture, "m parallel { l { a { on e push b } b { on f pop } }"
                           "             r { x { on e push y } y } }");
    assert_sending(fixture, "e f", "<x <a +b +y -b >a");
}

TEST(a_stack_inside_a_suspended_state_resumes_only_its_top) {
    fixture_start(fixture,
                  "m { p { on cover push q a { on e push b } b { on e pop } } q { on e pop } }");
    assert_sending(fixture, "e cover e e", "<a +b <b <p +q -q >p >b -b >a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(a_push_suspends_innermost_first_and_a_pop_resumes_outermost_first),
        LISTED(timers_sequences_and_elapsed_freeze_while_suspended),
        LISTED(a_suspended_state_misses_events_and_is_not_in),
        LISTED(what_covers_a_state_can_defer_events_for_it),
        LISTED(a_pop_exits_the_nearest_pushed_state_around_the_rule),
        LISTED(a_pop_outside_any_pushed_state_takes_the_top_of_its_own_stack),
        LISTED(a_pop_with_nothing_pushed_is_an_error),
        LISTED(a_push_needs_the_targets_parent_to_be_active),
        LISTED(replace_exits_only_the_top),
        LISTED(to_exits_the_whole_stack_top_first_with_no_resume),
        LISTED(to_a_state_beneath_enters_it_afresh),
        LISTED(a_pushed_state_that_targets_itself_is_entered_again_in_place),
        LISTED(pushing_what_is_on_the_stack_enters_it_afresh_there),
        LISTED(each_region_has_its_own_stack),
        LISTED(a_stack_inside_a_suspended_state_resumes_only_its_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
