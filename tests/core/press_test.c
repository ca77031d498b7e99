/* Presses and releases. */
#include "fixture.h"

#define MENU                                                                                       \
    "m { play scene enter(spawn n) { on menu push paused } paused { on menu|key pop } }"           \
    "n { on * do(say heard) }"

/* An action, and then the raw event. */
static void press(Rig *rig, const char *action) {
    Symbol button = rig_symbol(rig, action);
    const Input inputs[] = {{.event = button, .button = button}, {.event = rig_symbol(rig, "key")}};
    stance_core_press(&rig->core, inputs, 2);
}

static void release(Rig *rig, const char *action) {
    Input input = {.event = rig_symbol(rig, "released"), .button = rig_symbol(rig, action)};
    assert_int_equal(stance_core_release(&rig->core, &input, 1), RESULT_OK);
}

TEST(a_press_gives_each_event_to_all_in_turn_and_then_what_that_caused) {
    rig_start(rig, "m { on jump do(say jump, send self e) on key do(say key) on e do(say e) }");
    rig_do(rig, "spawn m");
    press(rig, "jump");
    assert_log(rig, "2:+m jump 2:jump key 2:key e 2:e");
}

TEST(once_a_press_changes_an_entitys_state_the_rest_pass_it_by) {
    rig_start(rig, "m { play { on menu push paused } paused { on key pop } }");
    press(rig, "menu");
    assert_log(rig, "<play +paused");
    press(rig, "menu");
    assert_log(rig, "-paused >play");
}

TEST(a_press_passes_by_an_entity_frozen_or_thawed_meanwhile) {
    rig_start(rig, MENU);
    press(rig, "menu");
    press(rig, "menu");
    assert_log(rig, "<play +paused -paused >play");
}

TEST(a_press_passes_by_an_entity_that_it_spawned) {
    rig_start(rig, "m { on fire do(spawn n) } n { on * do(say heard) }");
    press(rig, "fire");
    assert_log(rig, "2:+n");
}

TEST(a_release_waits_for_a_frozen_entity_that_heard_the_press) {
    rig_start(rig, MENU);
    press(rig, "left");
    assert_sending(rig, "menu", "<play +paused");
    release(rig, "left");
    release(rig, "right");
    assert_log(rig, "");
    assert_sending(rig, "menu", "-paused >play 2:heard");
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
