/* A run's recording replays, whatever edits and rewinds it has been through. */
#include "player/timeline_fixture.h"

static void a_recording_holds_the_game_as_it_went_in_the_end(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_tap_at(fixture, 10, "space");
    fixture_send_at(fixture, 70, RECORD_PRESS, "space");
    fixture_play_to(fixture, 200);
    fixture_seek(fixture, 75);
    timeline_take_over(&fixture->timeline);
    fixture_tap_at(fixture, 120, "space");
    fixture_play_to(fixture, 160);
    assert_int_equal(fixture_replay_recording(fixture), 160);

    fixture_seek(fixture, 100);
    fixture_edit(fixture, "0.5", "0.25");
    fixture_play_to(fixture, 150);
    timeline_take_over(&fixture->timeline);
    fixture_play_to(fixture, 170);
    assert_int_equal(fixture_replay_recording(fixture), 70);
}

static void any_mix_of_moves_leaves_a_history_that_plays_true(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    Timeline *timeline = &fixture->timeline;
    uint64_t dice = HASH_START;
    bool is_long = true;
    for (uint64_t move = 0; move < 400; move++) {
        dice = hash_number(dice, move);
        int64_t amount = (int64_t)(dice >> 8 & 127);
        switch (dice % 8) {
        case 0: fixture_seek(fixture, timeline->moment - amount); break;
        case 1: fixture_seek(fixture, timeline->moment + amount); break;
        case 2: timeline_take_over(timeline); break;
        case 3: (amount % 2 ? timeline_return : timeline_again)(timeline); break;
        case 4:
            fixture_edit(fixture, is_long ? "0.5" : "0.25", is_long ? "0.25" : "0.5");
            is_long = !is_long;
            break;
        default:
            if (!timeline->away)
                fixture_tap_at(fixture, timeline->moment, amount % 4 ? "space" : "s");
            while (amount-- > 0 && timeline_frame(timeline)) continue;
        }
        assert_int_equal(fixture_field(fixture, "frames"), timeline->moment);
        assert_in_range(fixture_field(fixture, "holds"), 0, 1);
        if (dice % 8 == 2) fixture_replay_recording(fixture);
    }
}

static void a_recording_from_before_two_renames_replays_under_the_last(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_play_to(fixture, 60);
    for (int i = 0; i < 2; i++) {
        fixture_write_script(fixture, i ? "return machine 'main' { state 'three' {} }"
                                        : "return machine 'main' { state 'two' {} }");
        fixture_reload(fixture);
        fixture_play_to(fixture, fixture->timeline.moment + 60);
    }
    fixture_seek(fixture, 100);
    fixture_seek(fixture, 0);
    timeline_take_over(&fixture->timeline);
    fixture_play_to(fixture, 30);
    assert_int_equal(fixture_replay_recording(fixture), 30);
}

static void a_recording_that_nobody_asked_for_replays_a_crowd(void **state) {
    TimelineFixture *fixture = *state;
    fixture_write_file(fixture, "ant.lua",
                       "return machine 'ant' { state 'a' { after(1 / 60, 'a') } }");
    fixture_start(state);
    fixture_edit(fixture, "error('oops')", "for _ = 1, 1000 do spawn('ant') end");
    fixture_tap_at(fixture, 0, "e");
    fixture_play_to(fixture, 40);
    assert_in_range(fixture->run.recorder.recording.records.size, 0,
                    16 * (OBSERVATIONS_IN_A_BURST + 40 * OBSERVATIONS_A_FRAME));
    assert_int_equal(fixture_replay_recording(fixture), 40);
}

static void each_players_presses_go_through_a_rewind_and_the_recording(void **state) {
    TimelineFixture *fixture = *state;
    fixture_write_file(fixture, "conf.lua",
                       "return { players = { { jump = 'pad:a' }, { jump = 'pad:a' } } }");
    fixture_start(state);
    fixture_edit(fixture, "error('oops')", "set_player(self, 2)");
    fixture_tap_at(fixture, 0, "e");
    fixture_tap_at(fixture, 5, "pad1:a");
    fixture_send_at(fixture, 50, RECORD_PRESS_ACTION, "2:jump");
    fixture_send_at(fixture, 70, RECORD_RELEASE_ACTION, "2:jump");
    fixture_tap_at(fixture, 100, "pad2:a");
    fixture_play_to(fixture, 140);
    assert_int_equal(fixture_field(fixture, "jumps"), 2);
    fixture_seek(fixture, 65);
    assert_int_equal(fixture_field(fixture, "jumps"), 1);
    assert_int_equal(fixture_field(fixture, "holds"), 1);
    timeline_take_over(&fixture->timeline);
    assert_int_equal(fixture_field(fixture, "holds"), 0);
    fixture_tap_at(fixture, 90, "pad1:a");
    fixture_play_to(fixture, 100);
    assert_int_equal(fixture_field(fixture, "jumps"), 1);
    assert_int_equal(fixture_replay_recording(fixture), 100);
}

static void the_past_has_its_own_bindings_and_taking_over_the_presents(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_edit(fixture, "error('oops')", "input.bind('jump', 'j')");
    fixture_tap_at(fixture, 10, "space");
    fixture_tap_at(fixture, 50, "e");
    fixture_tap_at(fixture, 60, "j");
    fixture_play_to(fixture, 100);
    fixture_seek(fixture, 5);
    fixture_play_to(fixture, 100);
    assert_int_equal(fixture_field(fixture, "jumps"), 2);
    fixture_seek(fixture, 5);
    timeline_take_over(&fixture->timeline);
    fixture_tap_at(fixture, 10, "space");
    fixture_play_to(fixture, 15);
    assert_int_equal(fixture_field(fixture, "jumps"), 0);
    fixture_tap_at(fixture, 20, "j");
    assert_int_equal(fixture_field(fixture, "jumps"), 1);
    assert_int_equal(fixture_replay_recording(fixture), 21);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_recording_holds_the_game_as_it_went_in_the_end),
        TEST(any_mix_of_moves_leaves_a_history_that_plays_true),
        TEST(a_recording_from_before_two_renames_replays_under_the_last),
        TEST(a_recording_that_nobody_asked_for_replays_a_crowd),
        TEST(each_players_presses_go_through_a_rewind_and_the_recording),
        TEST(the_past_has_its_own_bindings_and_taking_over_the_presents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
