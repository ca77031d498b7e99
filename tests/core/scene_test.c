/* Spawning and despawning, and what scenes own. */
#include "fixture.h"

#define PAUSABLE                                                                                   \
    "m { play scene enter(spawn n) { on pause push menu on quit to over }"                         \
    "    menu { on back pop } over }"

TEST(spawns_and_despawns_follow_the_step_in_the_order_asked) {
    fixture_start(fixture,
                  "m enter(spawn n) { a { on e do(spawn n, despawn 2, spawn n) to b } b } n");
    assert_sending(fixture, "e", "-a +b 3:+n 2:-n 4:+n");
}

TEST(events_to_the_dead_are_dropped) {
    fixture_start(fixture, "m { on e do(say e) }");
    fixture_do(fixture, "send 1 e, later 1 e 1, despawn 1");
    assert_log(fixture, "-m");
    assert_waiting(fixture, 2, "");
}

TEST(the_id_of_an_entity_that_has_gone_stays_stale) {
    EntityId id = entity_id(fixture_start(fixture, "m"));
    fixture_do(fixture, "despawn 1");
    EntityId next = entity_id(fixture_spawn(fixture, "m"));
    assert_null(core_entity(&fixture->core, id));
    stance_core_clear(&fixture->core);
    fixture_spawn(fixture, "m");
    assert_null(core_entity(&fixture->core, next));
}

TEST(a_broadcast_goes_to_the_others_in_spawn_order) {
    fixture_start(fixture, "m { on e do(broadcast x) on x do(say x) }");
    fixture_do(fixture, "spawn m, spawn m");
    fixture_do(fixture, "despawn 2");
    fixture_do(fixture, "spawn m");
    assert_sending(fixture, "e", "3:x 4:x");
}

TEST(what_a_scene_owns_ends_with_it_and_sends_no_ended) {
    fixture_start(fixture, "m { on ended.* do(say ended) a scene enter(spawn n) { on e to b } b }"
                           "n enter(spawn o) o");
    assert_sending(fixture, "e", "-a +b 2:-n 3:-o");
}

TEST(what_is_spawned_in_no_scene_outlives_its_spawner) {
    fixture_start(fixture, "m enter(spawn n) n");
    fixture_do(fixture, "despawn 1");
    assert_log(fixture, "-m");
}

TEST(a_suspended_scene_freezes_what_it_owns) {
    fixture_start(fixture, PAUSABLE "n execute(say run) { after 2 do(now) }");
    fixture_do(fixture, "later 1 pause 1, later 1 back 5");
    assert_waiting(fixture, 6, "@1 <play +menu 2:run(1) @5 -menu >play @6 2:run(1) 2:now(2)");
}

TEST(events_wait_for_a_frozen_entity_and_broadcasts_pass_it_by) {
    fixture_start(fixture, PAUSABLE "n { on e do(say e) }");
    fixture_send(fixture, "pause");
    fixture_do(fixture, "send 2 e 1, broadcast e 2, send 2 e 3");
    assert_sending(fixture, "back", "-menu >play 2:e(1) 2:e(3)");
}

TEST(a_broadcast_in_the_step_of_a_pause_or_resume_goes_by_the_scene_as_it_is) {
    fixture_start(fixture,
                  "m { play scene enter(spawn n) resume(broadcast e 2) { on pause push menu }"
                  "    menu enter(broadcast e 1) { on back pop } }"
                  "n scene enter(spawn o) { on e do(say e) } o { on e do(say e) }");
    assert_sending(fixture, "pause", "<play +menu");
    assert_sending(fixture, "back", "-menu >play 2:e(2) 3:e(2)");
}

TEST(a_broadcast_already_queued_waits_for_an_entity_frozen_meanwhile) {
    fixture_start(fixture, PAUSABLE "n { on pause do(say heard) }");
    fixture_do(fixture, "broadcast pause");
    assert_log(fixture, "<play +menu");
    assert_sending(fixture, "back", "-menu >play 2:heard");
}

TEST(freezing_and_ending_pass_down_through_nested_scenes) {
    fixture_start(fixture, PAUSABLE "n scene enter(spawn o) o { every 1 do(say tick) }");
    fixture_send(fixture, "pause");
    assert_waiting(fixture, 5, "");
    assert_sending(fixture, "back quit", "@5 -menu >play -play +over 2:-n 3:-o");
}

TEST(the_innermost_scene_owns_a_spawn) {
    fixture_start(fixture, "m scene { on e do(spawn n) a scene { on f to b } b } n");
    assert_sending(fixture, "e f", "2:+n -a +b 2:-n");
}

TEST(scenes_in_the_callers_own_region_come_first) {
    fixture_start(fixture, "m parallel { l { deeper { a scene { on left to b } b } }"
                           "  r { x scene { on e do(spawn n) on right to y } y } } n");
    assert_sending(fixture, "e left right", "2:+n -a +b -x +y 2:-n");
}

TEST(a_scene_that_is_exiting_owns_no_new_spawn) {
    fixture_start(fixture, "m { a scene { on e to b a1 exit(spawn n) } b } n");
    assert_sending(fixture, "e", "-a1 -a +b 2:+n");
}

TEST(a_scene_entered_again_ends_the_old_members_and_keeps_the_new) {
    fixture_start(fixture, "m { a scene enter(spawn n) { on e to a } } n");
    assert_sending(fixture, "e", "-a +a 2:-n 3:+n");
}

TEST(beside_overrides_the_spawners_own_scene) {
    fixture_start(fixture, "m { a scene enter(spawn n) { on e to b } b }"
                           "n scene { on e do(spawn o self, despawn self) } o");
    fixture_do(fixture, "send 2 e");
    assert_log(fixture, "3:+o 2:-n");
    assert_sending(fixture, "e", "-a +b 3:-o");
}

TEST(what_is_spawned_into_a_scene_that_is_over_never_enters) {
    fixture_start(fixture, PAUSABLE "n exit(spawn o) o");
    assert_sending(fixture, "quit", "-play +over 2:-n");
    assert_int_equal(fixture->core.play.in_use, 1);
}

TEST(what_is_spawned_into_a_frozen_scene_enters_and_then_waits) {
    fixture_start(fixture, PAUSABLE "n { after 1 do(say late) } o { after 1 do(now) }");
    assert_sending(fixture, "pause", "<play +menu");
    fixture_do(fixture, "spawn o 2, later 1 back 5");
    assert_log(fixture, "3:+o");
    assert_waiting(fixture, 9, "@5 -menu >play @6 2:late 3:now(1)");
}

TEST(time_scales_multiply_downward) {
    fixture_start(fixture, PAUSABLE "n scene enter(spawn o) o { after 1 do(now) }");
    fixture_do(fixture, "scale 1 0.5, scale 2 0.5, scale 3 2");
    assert_waiting(fixture, 9, "@2 3:now(1)");
}

TEST(a_passing_scale_is_not_counted_while_frozen) {
    fixture_start(fixture, PAUSABLE "n { after 1 do(say late) }");
    fixture_do(fixture, "scale 2 0 2, later 1 pause 1, later 1 back 11");
    assert_waiting(fixture, 20, "@1 <play +menu @11 -menu >play @13 2:late");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTED(spawns_and_despawns_follow_the_step_in_the_order_asked),
        LISTED(events_to_the_dead_are_dropped),
        LISTED(the_id_of_an_entity_that_has_gone_stays_stale),
        LISTED(a_broadcast_goes_to_the_others_in_spawn_order),
        LISTED(what_a_scene_owns_ends_with_it_and_sends_no_ended),
        LISTED(what_is_spawned_in_no_scene_outlives_its_spawner),
        LISTED(a_suspended_scene_freezes_what_it_owns),
        LISTED(events_wait_for_a_frozen_entity_and_broadcasts_pass_it_by),
        LISTED(a_broadcast_in_the_step_of_a_pause_or_resume_goes_by_the_scene_as_it_is),
        LISTED(a_broadcast_already_queued_waits_for_an_entity_frozen_meanwhile),
        LISTED(freezing_and_ending_pass_down_through_nested_scenes),
        LISTED(the_innermost_scene_owns_a_spawn),
        LISTED(scenes_in_the_callers_own_region_come_first),
        LISTED(a_scene_that_is_exiting_owns_no_new_spawn),
        LISTED(a_scene_entered_again_ends_the_old_members_and_keeps_the_new),
        LISTED(beside_overrides_the_spawners_own_scene),
        LISTED(what_is_spawned_into_a_scene_that_is_over_never_enters),
        LISTED(what_is_spawned_into_a_frozen_scene_enters_and_then_waits),
        LISTED(time_scales_multiply_downward),
        LISTED(a_passing_scale_is_not_counted_while_frozen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
