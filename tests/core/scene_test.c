/* Spawning and despawning, and what scenes own. */
#include "fixture.h"

#define PAUSABLE                                                                                   \
    "m { play scene enter(spawn n) { on pause push menu on quit to over }"                         \
    "    menu { on back pop } over }"

TEST(spawns_and_despawns_follow_the_step_in_the_order_asked) {
    rig_start(rig, "m enter(spawn n) { a { on e do(spawn n, despawn 2, spawn n) to b } b } n");
    assert_sending(rig, "e", "-a +b 3:+n 2:-n 4:+n");
}

TEST(events_to_the_dead_are_dropped) {
    rig_start(rig, "m { on e do(say e) }");
    rig_do(rig, "send 1 e, later 1 e 1, despawn 1");
    assert_log(rig, "-m");
    assert_waiting(rig, 2, "");
}

TEST(the_id_of_an_entity_that_has_gone_stays_stale) {
    EntityId id = entity_id(rig_start(rig, "m"));
    rig_do(rig, "despawn 1");
    EntityId next = entity_id(rig_spawn(rig, "m"));
    assert_null(core_entity(&rig->core, id));
    stance_core_clear(&rig->core);
    rig_spawn(rig, "m");
    assert_null(core_entity(&rig->core, next));
}

TEST(a_broadcast_goes_to_the_others_in_spawn_order) {
    rig_start(rig, "m { on e do(broadcast x) on x do(say x) }");
    rig_do(rig, "spawn m, spawn m");
    rig_do(rig, "despawn 2");
    rig_do(rig, "spawn m");
    assert_sending(rig, "e", "3:x 4:x");
}

TEST(what_a_scene_owns_ends_with_it_and_sends_no_ended) {
    rig_start(rig, "m { on ended.* do(say ended) a scene enter(spawn n) { on e to b } b }"
                   "n enter(spawn o) o");
    assert_sending(rig, "e", "-a +b 2:-n 3:-o");
}

TEST(what_is_spawned_in_no_scene_outlives_its_spawner) {
    rig_start(rig, "m enter(spawn n) n");
    rig_do(rig, "despawn 1");
    assert_log(rig, "-m");
}

TEST(a_suspended_scene_freezes_what_it_owns) {
    rig_start(rig, PAUSABLE "n execute(say run) { after 2 do(now) }");
    rig_do(rig, "later 1 pause 1, later 1 back 5");
    assert_waiting(rig, 6, "@1 <play +menu 2:run(1) @5 -menu >play @6 2:run(1) 2:now(2)");
}

TEST(events_wait_for_a_frozen_entity_and_broadcasts_pass_it_by) {
    rig_start(rig, PAUSABLE "n { on e do(say e) }");
    rig_send(rig, "pause");
    rig_do(rig, "send 2 e 1, broadcast e 2, send 2 e 3");
    assert_sending(rig, "back", "-menu >play 2:e(1) 2:e(3)");
}

TEST(a_broadcast_in_the_step_of_a_pause_or_resume_goes_by_the_scene_as_it_is) {
    rig_start(rig, "m { play scene enter(spawn n) resume(broadcast e 2) { on pause push menu }"
                   "    menu enter(broadcast e 1) { on back pop } }"
                   "n scene enter(spawn o) { on e do(say e) } o { on e do(say e) }");
    assert_sending(rig, "pause", "<play +menu");
    assert_sending(rig, "back", "-menu >play 2:e(2) 3:e(2)");
}

TEST(a_broadcast_already_queued_waits_for_an_entity_frozen_meanwhile) {
    rig_start(rig, PAUSABLE "n { on pause do(say heard) }");
    rig_do(rig, "broadcast pause");
    assert_log(rig, "<play +menu");
    assert_sending(rig, "back", "-menu >play 2:heard");
}

TEST(freezing_and_ending_pass_down_through_nested_scenes) {
    rig_start(rig, PAUSABLE "n scene enter(spawn o) o { every 1 do(say tick) }");
    rig_send(rig, "pause");
    assert_waiting(rig, 5, "");
    assert_sending(rig, "back quit", "@5 -menu >play -play +over 2:-n 3:-o");
}

TEST(the_innermost_scene_owns_a_spawn) {
    rig_start(rig, "m scene { on e do(spawn n) a scene { on f to b } b } n");
    assert_sending(rig, "e f", "2:+n -a +b 2:-n");
}

TEST(scenes_in_the_callers_own_region_come_first) {
    rig_start(rig, "m parallel { l { deeper { a scene { on left to b } b } }"
                   "  r { x scene { on e do(spawn n) on right to y } y } } n");
    assert_sending(rig, "e left right", "2:+n -a +b -x +y 2:-n");
}

TEST(a_scene_that_is_exiting_owns_no_new_spawn) {
    rig_start(rig, "m { a scene { on e to b a1 exit(spawn n) } b } n");
    assert_sending(rig, "e", "-a1 -a +b 2:+n");
}

TEST(a_scene_entered_again_ends_the_old_members_and_keeps_the_new) {
    rig_start(rig, "m { a scene enter(spawn n) { on e to a } } n");
    assert_sending(rig, "e", "-a +a 2:-n 3:+n");
}

TEST(beside_overrides_the_spawners_own_scene) {
    rig_start(rig, "m { a scene enter(spawn n) { on e to b } b }"
                   "n scene { on e do(spawn o self, despawn self) } o");
    rig_do(rig, "send 2 e");
    assert_log(rig, "3:+o 2:-n");
    assert_sending(rig, "e", "-a +b 3:-o");
}

TEST(what_is_spawned_into_a_scene_that_is_over_never_enters) {
    rig_start(rig, PAUSABLE "n exit(spawn o) o");
    assert_sending(rig, "quit", "-play +over 2:-n");
    assert_int_equal(rig->core.play.in_use, 1);
}

TEST(what_is_spawned_into_a_frozen_scene_enters_and_then_waits) {
    rig_start(rig, PAUSABLE "n { after 1 do(say late) } o { after 1 do(now) }");
    assert_sending(rig, "pause", "<play +menu");
    rig_do(rig, "spawn o 2, later 1 back 5");
    assert_log(rig, "3:+o");
    assert_waiting(rig, 9, "@5 -menu >play @6 2:late 3:now(1)");
}

TEST(time_scales_multiply_downward) {
    rig_start(rig, PAUSABLE "n scene enter(spawn o) o { after 1 do(now) }");
    rig_do(rig, "scale 1 0.5, scale 2 0.5, scale 3 2");
    assert_waiting(rig, 9, "@2 3:now(1)");
}

TEST(a_passing_scale_is_not_counted_while_frozen) {
    rig_start(rig, PAUSABLE "n { after 1 do(say late) }");
    rig_do(rig, "scale 2 0 2, later 1 pause 1, later 1 back 11");
    assert_waiting(rig, 20, "@1 <play +menu @11 -menu >play @13 2:late");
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
