/* Presses and releases. */
#include "fixture.h"

#define MENU                                                                                       \
    "m { play scene enter(spawn n) { on menu push paused } paused { on menu|key pop } }"           \
    "n { on * do(say heard) }"

/* An action, and then the raw event. */
static void press(CoreFixture *fixture, const char *action) {
    Symbol button = fixture_symbol(fixture, action);
    const Input inputs[] = {{.event = button, .button = button},
                            {.event = fixture_symbol(fixture, "key")}};
    stance_core_press(&fixture->core, inputs, 2);
}

static void release(CoreFixture *fixture, const char *action) {
    Input input = {.event = fixture_symbol(fixture, "released"),
                   .button = fixture_symbol(fixture, action)};
    assert_int_equal(stance_core_release(&fixture->core, &input, 1), RESULT_OK);
}

TEST(a_press_gives_each_event_to_all_in_turn_and_then_what_that_caused) {
    fixture_start(fixture,
                  "m { on jump do(say jump, send self e) on key do(say key) on e do(say e) }");
    fixture_do(fixture, "spawn m");
    press(fixture, "jump");
    assert_log(fixture, "2:+m jump 2:jump key 2:key e 2:e");
}

TEST(once_a_press_changes_an_entitys_state_the_rest_pass_it_by) {
    fixture_start(fixture, "m { play { on menu push paused } paused { on key pop } }");
    press(fixture, "menu");
    assert_log(fixture, "<play +paused");
    press(fixture, "menu");
    assert_log(fixture, "-paused >play");
}

TEST(a_press_passes_by_an_entity_frozen_or_thawed_meanwhile) {
    fixture_start(fixture, MENU);
    press(fixture, "menu");
    press(fixture, "menu");
    assert_log(fixture, "<play +paused -paused >play");
}

TEST(a_press_passes_by_an_entity_that_it_spawned) {
    fixture_start(fixture, "m { on fire do(spawn n) } n { on * do(say heard) }");
    press(fixture, "fire");
    assert_log(fixture, "2:+n");
}

TEST(a_release_waits_for_a_frozen_entity_that_heard_the_press) {
    fixture_start(fixture, MENU);
    press(fixture, "left");
    assert_sending(fixture, "menu", "<play +paused");
    release(fixture, "left");
    release(fixture, "right");
    assert_log(fixture, "");
    assert_sending(fixture, "menu", "-paused >play 2:heard");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(a_press_gives_each_event_to_all_in_turn_and_then_what_that_caused),
        LISTED(once_a_press_changes_an_entitys_state_the_rest_pass_it_by),
        LISTED(a_press_passes_by_an_entity_frozen_or_thawed_meanwhile),
        LISTED(a_press_passes_by_an_entity_that_it_spawned),
        LISTED(a_release_waits_for_a_frozen_entity_that_heard_the_press),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
