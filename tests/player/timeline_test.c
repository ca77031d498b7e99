/* The timeline, with no window: going back, playing again under new code, and taking over. */
#include "player/timeline_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "disk.h"

/* ---- Going back ----------------------------------------------------------------------------- */

static void a_seek_gives_exactly_the_game_of_that_moment(void **state) {
    enum { FRAMES = 400 };
    static const char *const keys[] = {"space", "s", "space", "l"};
    TimelineFixture *fixture = fixture_start(state);
    uint64_t seen[FRAMES + 1];
    for (int i = 0; i <= FRAMES; i++) {
        fixture_play_to(fixture, i);
        seen[i] = fixture_fingerprint(fixture);
        if (i % 23 == 0) fixture_send_at(fixture, i, RECORD_PRESS, keys[i / 23 % 4]);
        if (i % 23 == 9) fixture_send_at(fixture, i, RECORD_RELEASE, keys[i / 23 % 4]);
    }
    for (int i = 0; i < 3 * FRAMES; i++) {
        int moment = i < FRAMES ? FRAMES - 1 - i : i * 157 % (FRAMES + 1);
        fixture_seek(fixture, moment);
        assert_int_equal(fixture_fingerprint(fixture), seen[moment]);
    }
    fixture_seek(fixture, 5);
    fixture_play_to(fixture, FRAMES);
    assert_int_equal(fixture_fingerprint(fixture), seen[FRAMES]);
    assert_false(timeline_frame(&fixture->timeline));
}

/* A variant that picks, commits and holds a row of a sheet. `trail` sums up all that it did. */
static const char cast_script[] =
    "local rows = read_data('moves.csv', { key = 'id' })\n"
    "local function note(self, n) self.trail = (self.trail * 31 + n) % 1000003 end\n"
    "local function strike(self)\n"
    "  note(self, #tagged 'armoured' + entered_with().power + (self.row == rows.jab and 9 or 0))\n"
    "end\n"
    "local function is_bored(self) return self.trail % 3 == 0 end\n"
    "local function begin(self) self.row = rows.jab go('attack', rows.slam) end\n"
    "local base = state 'base' {\n"
    "  state 'rest' { after(0.05, begin) },\n"
    "  state 'attack' { pick = 'varied', execute = strike, when(is_bored, 'rest'),\n"
    "    state 'jab' { weight = 1 }, state 'kick' { weight = 2 } },\n"
    "}\n"
    "return machine 'main' { extends = base, data = { trail = 1 },\n"
    "  state 'attack' { state 'slam' {\n"
    "    weight = 9, committed = true, tags = 'armoured', after(0.3, 'rest') } },\n"
    "}";

static void picks_tags_and_commitment_go_the_same_way_after_a_seek(void **state) {
    enum { FRAMES = 300 };
    fixture_write_file(*state, "moves.csv", "id,power\njab,1\nslam,5\n");
    fixture_write_script(*state, cast_script);
    TimelineFixture *fixture = fixture_start(state);
    int64_t trail[FRAMES + 1];
    for (int i = 0; i <= FRAMES; i++) {
        fixture_play_to(fixture, i);
        trail[i] = fixture_field(fixture, "trail");
    }
    assert_int_not_equal(trail[FRAMES], trail[FRAMES / 2]);
    for (int i = 0; i < 2 * FRAMES; i++) {
        if (i == FRAMES) fixture_edit(fixture, "state 'jab'", "state 'idle' {}, state 'jab'");
        int moment = i * 157 % (FRAMES + 1);
        fixture_seek(fixture, moment);
        assert_int_equal(fixture_field(fixture, "trail"), trail[moment]);
    }
    assert_false(fixture_has_failed(fixture) || fixture->timeline.difference.found);
    fixture_replay_recording(fixture);
}

static void a_seek_out_of_time_goes_on_when_called_again(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_play_to(fixture, 100);
    int calls = 1;
    while (!timeline_seek(&fixture->timeline, 50, -1)) calls++;
    assert_true(calls > 1);
    assert_int_equal(fixture_field(fixture, "frames"), 50);
}

static void it_keeps_two_minutes_and_no_more(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_play_to(fixture, 9000);
    fixture_seek(fixture, 0);
    assert_in_range(fixture_field(fixture, "frames"), 9000 - 121 * 60, 9000 - 120 * 60);
}

static void a_large_game_keeps_a_minute_within_the_memory(void **state) {
    enum { MEMORY = 1 << 20, FRAMES = 9000 };
    TimelineFixture *fixture = fixture_start_with(state, MEMORY);
    fixture_tap_at(fixture, 0, "b");
    for (int i = 100; i <= FRAMES; i += 100) {
        fixture_tap_at(fixture, i, "space");
        assert_true(timeline_memory(&fixture->timeline) <= MEMORY);
    }
    fixture_seek(fixture, 0);
    assert_true(fixture->timeline.moment <= FRAMES - 60 * 60);
    fixture_edit(fixture, "0.5", "0.6");
    fixture_seek(fixture, FRAMES);
    assert_int_equal(fixture->timeline.moment, FRAMES);
    assert_true(timeline_memory(&fixture->timeline) <= MEMORY);
}

static void a_crowd_keeps_only_its_first_observations_and_still_compares(void **state) {
    TimelineFixture *fixture = *state;
    fixture_write_file(fixture, "ant.lua",
                       "return machine 'ant' { state 'a' { after(1 / 60, 'b') }, "
                       "state 'b' { after(1 / 60, 'a') } }");
    fixture_start(state);
    fixture_edit(fixture, "error('oops')", "for _ = 1, 2000 do spawn('ant') end");
    fixture_tap_at(fixture, 0, "e");
    fixture_tap_at(fixture, 10, "space");
    fixture_play_to(fixture, 50);
    Reader frame = history_observations(&fixture->timeline.played, 20);
    assert_in_range(reader_left(&frame), OBSERVATIONS_A_FRAME, 16 * OBSERVATIONS_A_FRAME);
    fixture_seek(fixture, 5);
    fixture_edit(fixture, "jumps + 1", "jumps + 2");
    fixture_seek(fixture, 50);
    assert_false(fixture->timeline.difference.found);
    fixture_edit(fixture, "0.5", "0.25");
    fixture_seek(fixture, 50);
    assert_int_equal(fixture->timeline.difference.frame, 24);
}

static void catching_up_prints_nothing_and_the_past_writes_no_file(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_tap_at(fixture, 10, "space");
    fixture_tap_at(fixture, 50, "s");
    fixture_tap_at(fixture, 55, "p");
    fixture_tap_at(fixture, 60, "space");
    fixture_play_to(fixture, 100);
    fixture_seek(fixture, 5);
    uint64_t storage = fixture_hash_of_file(fixture, "stance/past/storage");
    uint64_t slot = fixture_hash_of_file(fixture, "stance/past/saves/slot.save");

    fflush(stdout);
    int kept = dup(STDOUT_FILENO);
    FILE *heard = tmpfile();
    dup2(fileno(heard), STDOUT_FILENO);
    fixture_seek(fixture, 58);
    fixture_seek(fixture, 5);
    fixture_edit(fixture, "or 0) + 1", "or 0) + 7");
    fixture_edit(fixture, "jumps + 1", "jumps + 2");
    fixture_seek(fixture, 100);
    fflush(stdout);
    long silently = ftell(heard);
    timeline_again(&fixture->timeline);
    fixture_play_to(fixture, 100);
    fflush(stdout);
    dup2(kept, STDOUT_FILENO);
    close(kept);
    assert_int_equal(silently, 0);
    assert_int_equal(ftell(heard), sizeof "pressed");
    fclose(heard);

    user_data_write(&fixture->run.user_data, true);
    timeline_take_over(&fixture->timeline);
    run_finish(&fixture->run);
    assert_int_equal(fixture_hash_of_file(fixture, "stance/past/storage"), storage);
    assert_int_equal(fixture_hash_of_file(fixture, "stance/past/saves/slot.save"), slot);
}

static bool is_humming(TimelineFixture *fixture) {
    Buffer loops = {0};
    media_note_loops(fixture->run.session.media, &loops);
    bool humming = loops.size > 0;
    stance_buffer_free(&loops);
    return humming;
}

static void a_loop_follows_rewinds_and_does_not_outlive_a_load(void **state) {
    TimelineFixture *fixture = *state;
    Buffer sound = {0};
    assert_null(disk_read("scripts/sounds/jump.wav", &sound));
    assert_null(disk_write(fixture_path_of(fixture, "hum.wav"), sound.bytes, sound.size));
    stance_buffer_free(&sound);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    fixture_start(state);
    fixture_edit(fixture, "error('oops')", "audio.play('hum.wav', { loop = true })");
    fixture_tap_at(fixture, 10, "s");
    fixture_tap_at(fixture, 20, "e");
    fixture_tap_at(fixture, 100, "l");
    assert_false(is_humming(fixture));
    fixture_seek(fixture, 90);
    assert_true(is_humming(fixture));
    fixture_seek(fixture, 15);
    assert_false(is_humming(fixture));
}

/* ---- Taking over ---------------------------------------------------------------------------- */

static void taking_over_drops_the_future_and_leaves_no_key_down(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_send_at(fixture, 10, RECORD_PRESS, "space");
    fixture_send_at(fixture, 20, RECORD_RELEASE, "space");
    fixture_tap_at(fixture, 60, "space");
    fixture_play_to(fixture, 100);
    fixture_seek(fixture, 15);
    assert_int_equal(fixture_field(fixture, "holds"), 1);
    timeline_take_over(&fixture->timeline);
    assert_int_equal(fixture_field(fixture, "holds"), 0);
    assert_int_equal(timeline_end(&fixture->timeline), 15);
    fixture_play_to(fixture, 100);
    assert_int_equal(fixture_field(fixture, "jumps"), 1);

    uint64_t present = fixture_fingerprint(fixture);
    fixture_seek(fixture, 12);
    fixture_play_to(fixture, 100);
    assert_int_equal(fixture_fingerprint(fixture), present);
}

static void storage_and_slots_are_not_rewound(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_tap_at(fixture, 10, "space");
    fixture_tap_at(fixture, 50, "s");
    fixture_play_to(fixture, 60);
    fixture_seek(fixture, 5);
    InputRouter *router = &fixture->run.session.router;
    const Buffer *stored = &fixture->run.user_data.storage, *packed = &router->storage.packed;
    assert_true(storage_table_pack(&router->storage));
    assert_false(buffer_equals(stored, packed->bytes, packed->size));
    assert_false(names_have(&router->slot_names, "slot"));
    timeline_take_over(&fixture->timeline);
    assert_true(storage_table_pack(&router->storage));
    assert_true(buffer_equals(stored, packed->bytes, packed->size));
    assert_true(names_have(&router->slot_names, "slot"));
}

static void a_record_from_elsewhere_takes_over(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_play_to(fixture, 100);
    fixture_seek(fixture, 40);
    Record typed = record_of_text(RECORD_TEXT, "x");
    run_timeline_dispatch(&fixture->adapter, &typed);
    fixture_play_to(fixture, 41);
    assert_false(fixture->timeline.away);
    assert_int_equal(timeline_end(&fixture->timeline), 41);
}

/* ---- Editing the past ----------------------------------------------------------------------- */

static void assert_difference(TimelineFixture *fixture, int64_t frame, const char *then,
                              const char *now) {
    Difference *difference = &fixture->timeline.difference;
    assert_true(difference->found);
    assert_int_equal(difference->frame, frame);
    assert_string_equal(buffer_text(&difference->then), then);
    assert_string_equal(buffer_text(&difference->now), now);
}

static void each_edit_plays_the_same_jump_again_and_marks_what_differs(void **state) {
    static const char then[] = "at 1.5 s, main#1 by a timer: exit air, enter ground";
    TimelineFixture *fixture = fixture_start(state);
    fixture_tap_at(fixture, 60, "space");
    fixture_play_to(fixture, 200);
    fixture_seek(fixture, 50);
    fixture_edit(fixture, "0.5", "0.25");
    fixture_play_to(fixture, 80);
    assert_true(fixture_is_in(fixture, "ground") && fixture_field(fixture, "jumps") == 1);
    assert_difference(fixture, 74, then, "at 1.25 s, main#1 by a timer: exit air, enter ground");

    fixture_seek(fixture, 70);
    fixture_edit(fixture, "0.25", "1");
    assert_int_equal(fixture_field(fixture, "frames"), 50);
    assert_false(fixture->timeline.difference.found);
    fixture_play_to(fixture, 100);
    assert_true(fixture_is_in(fixture, "air"));
    assert_difference(fixture, 89, then, "");
    fixture_seek(fixture, 200);
    assert_difference(fixture, 89, then, "at 2 s, main#1 by a timer: exit air, enter ground");

    fixture_edit(fixture, "after(1", "after(0.5");
    fixture_play_to(fixture, 200);
    assert_false(fixture->timeline.difference.found);
}

static void what_was_played_stays_until_a_branch_is_taken_over(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_tap_at(fixture, 60, "space");
    fixture_play_to(fixture, 200);
    fixture_seek(fixture, 50);
    fixture_edit(fixture, "jumps + 1", "jumps + 10");
    fixture_seek(fixture, 200);
    assert_int_equal(fixture_field(fixture, "jumps"), 10);
    timeline_return(&fixture->timeline);
    assert_int_equal(fixture_field(fixture, "jumps"), 1);

    fixture_seek(fixture, 50);
    fixture_play_to(fixture, 150);
    timeline_take_over(&fixture->timeline);
    fixture_play_to(fixture, 160);
    fixture_seek(fixture, 100);
    assert_int_equal(fixture_field(fixture, "jumps"), 10);
}

static void old_snapshots_migrate_after_a_reload(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_tap_at(fixture, 20, "space");
    fixture_play_to(fixture, 100);
    fixture_edit(fixture, "jump', 'air'", "jump', 'ground'");
    fixture_edit(fixture, "state 'air' {", "state 'sky' { was = 'air',");
    fixture_play_to(fixture, 120);
    fixture_seek(fixture, 35);
    assert_true(fixture_is_in(fixture, "sky"));
}

static void a_branch_saves_and_loads_by_its_own_code(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_tap_at(fixture, 10, "s");
    fixture_tap_at(fixture, 30, "x");
    fixture_tap_at(fixture, 40, "l");
    fixture_tap_at(fixture, 70, "s");
    fixture_play_to(fixture, 100);
    fixture_seek(fixture, 20);
    fixture_edit(fixture, "'l' then game.load", "'x' then game.load");
    fixture_play_to(fixture, 50);
    assert_int_equal(fixture_field(fixture, "frames"), 11 + 19);

    fixture_seek(fixture, 5);
    fixture_edit(fixture, "frames + 1", "frames + 100");
    fixture_play_to(fixture, 31);
    assert_int_equal(fixture_field(fixture, "frames"), 5 + 600);
}

/* ---- What goes wrong ------------------------------------------------------------------------ */

static void an_error_can_be_rewound_met_again_and_mended(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_send_at(fixture, 59, RECORD_PRESS, "e");
    fixture_play_to(fixture, 60);
    assert_true(fixture_has_failed(fixture));
    fixture_seek(fixture, 59);
    assert_false(fixture_has_failed(fixture));
    fixture_seek(fixture, 60);
    assert_true(fixture_has_failed(fixture));
    fixture_seek(fixture, 40);
    fixture_edit(fixture, "error('oops')", "self.jumps = 99");
    fixture_play_to(fixture, 60);
    assert_false(fixture_has_failed(fixture));
    assert_int_equal(fixture_field(fixture, "jumps"), 99);
}

static void a_branch_stops_at_an_error_of_the_new_code(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_tap_at(fixture, 60, "space");
    fixture_play_to(fixture, 200);
    fixture_seek(fixture, 50);
    fixture_edit(fixture, "self.jumps + 1", "self.jmups + 1");
    fixture_seek(fixture, 200);
    assert_true(fixture_has_failed(fixture));
    assert_int_equal(fixture->timeline.moment, 61);
    fixture_edit(fixture, "jmups", "jumps");
    fixture_play_to(fixture, 200);
}

static void with_no_snapshot_play_goes_on_and_the_timeline_says_why(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_tap_at(fixture, 40, "f");
    fixture_play_to(fixture, 200);
    assert_non_null(strstr(buffer_text(&fixture->timeline.trouble), "main#1.bag"));
    fixture_seek(fixture, 150);
    fixture_edit(fixture, "frames + 1", "frames + 2");
    fixture_play_to(fixture, 160);
    assert_int_equal(fixture->timeline.moment, 160);
    timeline_take_over(&fixture->timeline);
    fixture_tap_at(fixture, 170, "f");
    fixture_play_to(fixture, 1200);
    assert_int_equal(fixture->timeline.trouble.size, 0);
}

static void a_headless_run_keeps_no_timeline(void **state) {
    ((TimelineFixture *)*state)->options.given = FLAG_HEADLESS;
    TimelineFixture *fixture = fixture_start(state);
    fixture_play_to(fixture, 50);
    fixture_seek(fixture, 0);
    assert_int_equal(fixture_field(fixture, "frames"), 50);
    assert_int_equal(timeline_memory(&fixture->timeline), 0);
}

static void turning_the_tools_off_returns_to_the_present_and_keeps_none(void **state) {
    TimelineFixture *fixture = fixture_start(state);
    fixture_play_to(fixture, 50);
    fixture_seek(fixture, 10);
    fixture_write_file(fixture, "conf.lua", "return { tools = false }");
    fixture_reload(fixture);
    fixture_play_to(fixture, 60);
    assert_int_equal(fixture_field(fixture, "frames"), 60);
    assert_int_equal(timeline_memory(&fixture->timeline), 0);
    fixture_write_file(fixture, "conf.lua", fixture_conf);
    fixture_reload(fixture);
    fixture_play_to(fixture, 70);
    fixture_seek(fixture, 0);
    assert_int_equal(fixture_field(fixture, "frames"), 60);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_seek_gives_exactly_the_game_of_that_moment),
        TEST(picks_tags_and_commitment_go_the_same_way_after_a_seek),
        TEST(a_seek_out_of_time_goes_on_when_called_again),
        TEST(it_keeps_two_minutes_and_no_more),
        TEST(a_large_game_keeps_a_minute_within_the_memory),
        TEST(a_crowd_keeps_only_its_first_observations_and_still_compares),
        TEST(catching_up_prints_nothing_and_the_past_writes_no_file),
        TEST(a_loop_follows_rewinds_and_does_not_outlive_a_load),
        TEST(taking_over_drops_the_future_and_leaves_no_key_down),
        TEST(storage_and_slots_are_not_rewound),
        TEST(a_record_from_elsewhere_takes_over),
        TEST(each_edit_plays_the_same_jump_again_and_marks_what_differs),
        TEST(what_was_played_stays_until_a_branch_is_taken_over),
        TEST(old_snapshots_migrate_after_a_reload),
        TEST(a_branch_saves_and_loads_by_its_own_code),
        TEST(an_error_can_be_rewound_met_again_and_mended),
        TEST(a_branch_stops_at_an_error_of_the_new_code),
        TEST(with_no_snapshot_play_goes_on_and_the_timeline_says_why),
        TEST(a_headless_run_keeps_no_timeline),
        TEST(turning_the_tools_off_returns_to_the_present_and_keeps_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
