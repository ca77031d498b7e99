/* How forgiving a press was: the frames in which it would have led to the same states. */
#include "player/timeline_fixture.h"

#include <math.h>

/* A blow lands as frame 59 ends. A dodge lasts 10 frames, so presses in 51 to 59 avoid it. */
static const char duel[] =
    "return machine 'main' {\n"
    "  data = { frames = 0 }, execute = function(self) self.frames = self.frames + 1 end,\n"
    "  after(1, function(self) send(self, 'blow') end),\n"
    "  state 'standing' { on('input.jump', 'dodging'), on('blow', 'hurt') },\n"
    "  state 'dodging' { after(9.5 / 60, 'standing') },\n"
    "  state 'hurt' { enter = function() storage.hurt = true game.save('hurt') end } }\n";

static TimelineFixture *dodge_at(void **state, int64_t frame) {
    fixture_write_script(*state, duel);
    TimelineFixture *fixture = fixture_start(state);
    fixture_tap_at(fixture, frame, "space");
    fixture_play_to(fixture, 200);
    return fixture;
}

static void assert_band(TimelineFixture *fixture, int64_t press, int64_t first, int64_t last) {
    int64_t found_first, found_last;
    assert_true(
        timeline_press_band(&fixture->timeline, press, INFINITY, &found_first, &found_last));
    assert_int_equal(found_first, first);
    assert_int_equal(found_last, last);
}

static void a_dodge_has_the_band_in_which_it_avoids_the_blow(void **state) {
    TimelineFixture *fixture = dodge_at(state, 55);
    assert_true(fixture_is_in(fixture, "standing"));
    assert_band(fixture, 55, 51, 59);
}

static void a_miss_has_the_band_in_which_it_misses_alike_up_to_half_a_second(void **state) {
    assert_band(dodge_at(state, 45), 45, 15, 50);
}

static void an_edit_changes_the_band(void **state) {
    TimelineFixture *fixture = dodge_at(state, 55);
    assert_band(fixture, 55, 51, 59);
    fixture_edit(fixture, "9.5", "19.5");
    assert_band(fixture, 55, 41, 59);
}

static void a_search_leaves_the_game_and_its_files_as_they_were(void **state) {
    TimelineFixture *fixture = dodge_at(state, 55);
    uint64_t present = fixture_fingerprint(fixture);
    assert_band(fixture, 55, 51, 59);
    assert_false(fixture->timeline.away);
    assert_int_equal(fixture_fingerprint(fixture), present);
    assert_int_equal(fixture_replay_recording(fixture), 200);
    assert_false(fixture_has_file(fixture, "stance/past/saves/hurt.save"));
}

static void a_search_out_of_time_goes_on_when_called_again(void **state) {
    TimelineFixture *fixture = dodge_at(state, 55);
    int64_t first, last;
    int calls = 1;
    fixture_seek(fixture, 55);
    uint64_t past = fixture_fingerprint(fixture);
    for (; !timeline_press_band(&fixture->timeline, 55, -1, &first, &last); calls++)
        assert_int_equal(fixture_fingerprint(fixture), past);
    assert_true(calls > 9);
    assert_int_equal(first, 51);
    assert_int_equal(last, 59);
    timeline_take_over(&fixture->timeline);
    assert_int_equal(fixture_replay_recording(fixture), 55);
}

static void a_press_is_moved_with_its_release(void **state) {
    fixture_write_script(*state, "return machine 'main' {\n"
                                 "  state 'idle' { on('input.jump', 'charging') },\n"
                                 "  state 'charging' { on('input.jump.released', 'weak'),\n"
                                 "    after(9.5 / 60, 'charged') },\n"
                                 "  state 'weak' {}, state 'charged' {} }");
    TimelineFixture *fixture = fixture_start(state);
    fixture_send_at(fixture, 50, RECORD_PRESS, "space");
    for (int frame = 51; frame < 60; frame++)
        fixture_send_at(fixture, frame, RECORD_PRESS, "space");
    fixture_send_at(fixture, 60, RECORD_RELEASE, "space");
    fixture_play_to(fixture, 70);
    assert_true(fixture_is_in(fixture, "charged"));
    assert_band(fixture, 50, 20, 80);
}

static void a_stick_is_moved_with_the_tilts_that_lead_to_its_press(void **state) {
    fixture_write_script(*state, duel);
    fixture_write_file(*state, "conf.lua", "return { input = { jump = 'pad:lefty-' } }");
    TimelineFixture *fixture = fixture_start(state);
    for (int tenths = 1; tenths < 10; tenths++) {
        Record record = record_of_text(RECORD_TILT, "pad1:lefty-");
        record.amount = FULL_TILT * tenths / 10;
        fixture_play_to(fixture, 51 + tenths);
        record_write(&fixture->run.live, &record);
    }
    fixture_send_at(fixture, 70, RECORD_RELEASE, "pad1:lefty-");
    fixture_play_to(fixture, 200);
    assert_band(fixture, 55, 51, 59);
}

static void a_repeat_is_no_press(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    for (int frame = 10; frame < 20; frame++)
        fixture_send_at(fixture, frame, RECORD_PRESS, "space");
    fixture_send_at(fixture, 20, RECORD_RELEASE, "space");
    fixture_play_to(fixture, 30);
    for (int frame = 0; frame < 30; frame++)
        assert_int_equal(timeline_has_press(&fixture->timeline, frame), frame == 10);
    assert_band(fixture, 11, 11, 11);
}

static void an_error_in_a_trial_ends_the_band_and_not_the_game(void **state) {
    TimelineFixture *fixture = dodge_at(state, 55);
    fixture_edit(fixture, "on('blow', 'hurt')", "on('blow', function() error('ouch') end)");
    assert_band(fixture, 55, 51, 59);
    assert_false(fixture_has_failed(fixture));
    assert_int_equal(fixture->run.session.script_errors, 0);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_dodge_has_the_band_in_which_it_avoids_the_blow),
        TEST(a_miss_has_the_band_in_which_it_misses_alike_up_to_half_a_second),
        TEST(an_edit_changes_the_band),
        TEST(a_search_leaves_the_game_and_its_files_as_they_were),
        TEST(a_search_out_of_time_goes_on_when_called_again),
        TEST(a_press_is_moved_with_its_release),
        TEST(a_stick_is_moved_with_the_tilts_that_lead_to_its_press),
        TEST(a_repeat_is_no_press),
        TEST(an_error_in_a_trial_ends_the_band_and_not_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
