/* What loading checks. A problem is logged as "line: words". */
#include "fixture.h"

static void assert_refused(CoreFixture *fixture, const char *text, const char *why) {
    assert_false(fixture_try_load(fixture, text));
    assert_message(fixture, why);
}

TEST(an_unknown_target_is_named_with_its_line_and_the_nearest_spelling) {
    assert_refused(fixture, "m {\n idle {\n on e to patorl }\n patrol }",
                   "3: machine 'm' has no state 'patorl'; did you mean 'patrol'?");
    assert_refused(fixture, "m { on e to wrong.idle calm { idle } }", "did you mean 'calm.idle'?");
}

TEST(an_ambiguous_target_is_refused_until_a_path_settles_it) {
    assert_refused(fixture, "m { on e to x a { x } b { x } }", "write 'a.x' or 'b.x'");
    fixture_start(fixture, "m { on e to b.x a { x } b { x } }");
    assert_sending(fixture, "e", "-x -a +b +x");
}

TEST(one_load_reports_every_problem) {
    assert_refused(fixture, "m { on e to x\n on f to y }", "1: machine 'm' has no state 'x'");
    assert_message(fixture, "2: machine 'm' has no state 'y'");
}

TEST(siblings_need_different_names_without_dots) {
    assert_refused(fixture, "m { a\n a }",
                   "2: 'm' has two children named 'a'; the other is on line 1");
    assert_refused(fixture, "m { a.b }", "holds a dot");
}

TEST(a_final_state_is_a_leaf_and_neither_a_region_nor_the_root) {
    assert_refused(fixture, "m { z final { a } }", "'z' is final, so it cannot have children");
    assert_refused(fixture, "m parallel { z final }", "'z' is a region");
    assert_refused(fixture, "m final", "'m' is a machine");
}

TEST(only_a_state_on_a_stack_can_be_pushed) {
    assert_refused(fixture, "m parallel { on e push a a b }", "it is a region");
    assert_refused(fixture, "m { on e replace h a h history }", "it is a history");
    assert_refused(fixture, "m { on e push m a }", "it is the machine itself");
    assert_refused(fixture, "m { on e push a|b a b }", "only `to` takes a list");
}

TEST(a_list_takes_one_target_a_region) {
    assert_refused(fixture, "m { on e to a|b a b }", "not in different regions");
    assert_refused(fixture, "m parallel { on e to a|x a { x } b }", "not in different regions");
}

TEST(an_initial_state_or_a_default_lies_inside) {
    assert_refused(fixture, "m { a initial b { x } b }",
                   "the initial state 'b' does not lie inside");
    assert_refused(fixture, "m { a { x h history default b } b }", "the default 'b' does not lie");
    assert_refused(fixture, "m { a h history default g g history }", "leads nowhere");
}

TEST(a_history_is_no_state) {
    assert_refused(fixture, "m { a { h history } }", "a state with no children");
    assert_refused(fixture, "m { a h history { on e to a } }", "a history takes no rules");
    assert_refused(fixture, "m { a h history { sequence [ wait 1 ] } }", "only a state takes");
}

TEST(rules_that_could_never_rest_are_refused) {
    assert_refused(fixture, "m { every 0 do(say tick) }", "every(0)");
    assert_refused(fixture, "m { when true do(say again) }", "a `when` needs a destination");
}

TEST(nesting_has_a_limit) {
    fixture->core.limits.nesting = 2;
    fixture_load(fixture, "m { a { b { sequence [ [ [ wait 1 ] ] ] } } }");
    assert_refused(fixture, "m { a { b { c { d } } } }", "states are nested more than 2 deep");
    assert_refused(fixture, "m { sequence [ [ [ [ wait 1 ] ] ] ] }",
                   "beats are nested more than 2");
}

TEST(an_unknown_machine_gets_the_nearest_spelling) {
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    fixture_load(fixture, "hero goblin door");
    assert_null(stance_core_machine(&fixture->core, "gobin", &why));
    assert_string_equal(buffer, "there is no machine named 'gobin'; did you mean 'goblin'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(an_unknown_target_is_named_with_its_line_and_the_nearest_spelling),
        LISTED(an_ambiguous_target_is_refused_until_a_path_settles_it),
        LISTED(one_load_reports_every_problem),
        LISTED(siblings_need_different_names_without_dots),
        LISTED(a_final_state_is_a_leaf_and_neither_a_region_nor_the_root),
        LISTED(only_a_state_on_a_stack_can_be_pushed),
        LISTED(a_list_takes_one_target_a_region),
        LISTED(an_initial_state_or_a_default_lies_inside),
        LISTED(a_history_is_no_state),
        LISTED(rules_that_could_never_rest_are_refused),
        LISTED(nesting_has_a_limit),
        LISTED(an_unknown_machine_gets_the_nearest_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
