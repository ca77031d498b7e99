/* The timeline, with no window: going back, playing again under new code, and taking over. */
#include "player/timeline_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bindings/storage_bindings.h"
#include "cli/headless.h"
#include "disk.h"

/* ---- Going back ----------------------------------------------------------------------------- */

static void a_seek_gives_exactly_the_game_of_that_moment(void **state) {
    enum { FRAMES = 400 };
    static const char *const keys[] = {"space", "s", "space", "l"};
    Rig *rig = rig_start(state);
    uint64_t seen[FRAMES + 1];
    for (int i = 0; i <= FRAMES; i++) {
        rig_play_to(rig, i);
        seen[i] = rig_fingerprint(rig);
        if (i % 23 == 0) rig_send_at(rig, i, RECORD_PRESS, keys[i / 23 % 4]);
        if (i % 23 == 9) rig_send_at(rig, i, RECORD_RELEASE, keys[i / 23 % 4]);
    }
    for (int i = 0; i < 3 * FRAMES; i++) {
        int moment = i < FRAMES ? FRAMES - 1 - i : i * 157 % (FRAMES + 1);
        rig_seek(rig, moment);
        assert_int_equal(rig_fingerprint(rig), seen[moment]);
    }
    rig_seek(rig, 5);
    rig_play_to(rig, FRAMES);
    assert_int_equal(rig_fingerprint(rig), seen[FRAMES]);
    assert_false(timeline_frame(&rig->timeline));
}

static void a_seek_out_of_time_goes_on_when_called_again(void **state) {
    Rig *rig = rig_start(state);
    rig_play_to(rig, 100);
    int calls = 1;
    while (!timeline_seek(&rig->timeline, 50, -1)) calls++;
    assert_true(calls > 1);
    assert_int_equal(rig_field(rig, "frames"), 50);
}

static void it_keeps_two_minutes_and_no_more(void **state) {
    Rig *rig = rig_start(state);
    rig_play_to(rig, 9000);
    rig_seek(rig, 0);
    assert_in_range(rig_field(rig, "frames"), 9000 - 121 * 60, 9000 - 120 * 60);
}

static void a_large_game_keeps_a_minute_within_the_memory(void **state) {
    enum { MEMORY = 1 << 20, FRAMES = 9000 };
    Rig *rig = rig_start_with(state, MEMORY);
    rig_tap_at(rig, 0, "b");
    for (int i = 100; i <= FRAMES; i += 100) {
        rig_tap_at(rig, i, "space");
        assert_true(timeline_memory(&rig->timeline) <= MEMORY);
    }
    rig_seek(rig, 0);
    assert_true(rig->timeline.moment <= FRAMES - 60 * 60);
    rig_edit(rig, "0.5", "0.6");
    rig_seek(rig, FRAMES);
    assert_int_equal(rig->timeline.moment, FRAMES);
    assert_true(timeline_memory(&rig->timeline) <= MEMORY);
}

static void a_crowd_keeps_only_its_first_checks_and_still_compares(void **state) {
    Rig *rig = *state;
    rig_write_file(rig, "ant.lua",
                   "return machine 'ant' { state 'a' { after(1 / 60, 'b') }, "
                   "state 'b' { after(1 / 60, 'a') } }");
    rig_start(state);
    rig_edit(rig, "error('oops')", "for _ = 1, 2000 do spawn('ant') end");
    rig_tap_at(rig, 0, "e");
    rig_tap_at(rig, 10, "space");
    rig_play_to(rig, 50);
    Reader frame = take_frame(&rig->timeline.played, 20);
    assert_in_range(reader_left(&frame), 1000, 5000);
    rig_seek(rig, 5);
    rig_edit(rig, "0.5", "0.25");
    rig_seek(rig, 50);
    assert_int_equal(rig->timeline.difference.frame, 24);
}

static void catching_up_prints_nothing_and_the_past_writes_no_file(void **state) {
    Rig *rig = rig_start(state);
    rig_tap_at(rig, 10, "space");
    rig_tap_at(rig, 50, "s");
    rig_tap_at(rig, 55, "p");
    rig_tap_at(rig, 60, "space");
    rig_play_to(rig, 100);
    rig_seek(rig, 5);
    uint64_t storage = rig_hash_of_file(rig, "stance/past/storage");
    uint64_t slot = rig_hash_of_file(rig, "stance/past/saves/slot.save");

    fflush(stdout);
    int kept = dup(STDOUT_FILENO);
    FILE *heard = tmpfile();
    dup2(fileno(heard), STDOUT_FILENO);
    rig_seek(rig, 58);
    rig_seek(rig, 5);
    rig_edit(rig, "or 0) + 1", "or 0) + 7");
    rig_edit(rig, "jumps + 1", "jumps + 2");
    rig_seek(rig, 100);
    fflush(stdout);
    long silently = ftell(heard);
    timeline_again(&rig->timeline);
    rig_play_to(rig, 100);
    fflush(stdout);
    dup2(kept, STDOUT_FILENO);
    close(kept);
    assert_int_equal(silently, 0);
    assert_int_equal(ftell(heard), sizeof "pressed");
    fclose(heard);

    keeper_write_storage(&rig->run.keeper, true);
    timeline_take_over(&rig->timeline);
    run_finish(&rig->run);
    assert_int_equal(rig_hash_of_file(rig, "stance/past/storage"), storage);
    assert_int_equal(rig_hash_of_file(rig, "stance/past/saves/slot.save"), slot);
}

static bool is_humming(Rig *rig) {
    Buffer loops = {0};
    media_note_loops(rig->run.session.media, &loops);
    bool humming = loops.size > 0;
    stance_buffer_free(&loops);
    return humming;
}

static void a_loop_follows_rewinds_and_does_not_outlive_a_load(void **state) {
    Rig *rig = *state;
    Buffer sound = {0};
    assert_null(disk_read("scripts/sounds/jump.wav", &sound));
    assert_null(disk_write(rig_path_of(rig, "hum.wav"), sound.bytes, sound.size));
    stance_buffer_free(&sound);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    rig_start(state);
    rig_edit(rig, "error('oops')", "audio.play('hum.wav', { loop = true })");
    rig_tap_at(rig, 10, "s");
    rig_tap_at(rig, 20, "e");
    rig_tap_at(rig, 100, "l");
    assert_false(is_humming(rig));
    rig_seek(rig, 90);
    assert_true(is_humming(rig));
    rig_seek(rig, 15);
    assert_false(is_humming(rig));
}

/* ---- Taking over ---------------------------------------------------------------------------- */

static void taking_over_drops_the_future_and_leaves_no_key_down(void **state) {
    Rig *rig = rig_start(state);
    rig_send_at(rig, 10, RECORD_PRESS, "space");
    rig_send_at(rig, 20, RECORD_RELEASE, "space");
    rig_tap_at(rig, 60, "space");
    rig_play_to(rig, 100);
    rig_seek(rig, 15);
    assert_int_equal(rig_field(rig, "holds"), 1);
    timeline_take_over(&rig->timeline);
    assert_int_equal(rig_field(rig, "holds"), 0);
    assert_int_equal(timeline_end(&rig->timeline), 15);
    rig_play_to(rig, 100);
    assert_int_equal(rig_field(rig, "jumps"), 1);

    uint64_t present = rig_fingerprint(rig);
    rig_seek(rig, 12);
    rig_play_to(rig, 100);
    assert_int_equal(rig_fingerprint(rig), present);
}

static void storage_and_slots_are_not_rewound(void **state) {
    Rig *rig = rig_start(state);
    rig_tap_at(rig, 10, "space");
    rig_tap_at(rig, 50, "s");
    rig_play_to(rig, 60);
    rig_seek(rig, 5);
    const Buffer *stored = &rig->run.keeper.stored, *slots = &rig->run.session.gate.slots;
    const void *bytes;
    size_t size;
    assert_true(storage_bindings_get(rig->run.session.host, &bytes, &size));
    assert_false(buffer_equals(stored, bytes, size) || names_have(slots, "slot"));
    timeline_take_over(&rig->timeline);
    assert_true(storage_bindings_get(rig->run.session.host, &bytes, &size));
    assert_true(buffer_equals(stored, bytes, size) && names_have(slots, "slot"));
}

static void a_record_from_elsewhere_takes_over(void **state) {
    Rig *rig = rig_start(state);
    rig_play_to(rig, 100);
    rig_seek(rig, 40);
    Record typed = record_of_text(RECORD_TEXT, "x");
    gate_pass(&rig->run.session.gate, &typed);
    rig_play_to(rig, 41);
    assert_false(rig->timeline.away);
    assert_int_equal(timeline_end(&rig->timeline), 41);
}

/* Replays the run's recording, and returns how many frames it has. */
static int replay_recording(Rig *rig) {
    char path[64];
    snprintf(path, sizeof path, "%s/tape", rig->folder);
    assert_true(run_write_recording(&rig->run, path));
    Options options = {.given = FLAG_HEADLESS, .folder = rig->folder, .replay = path};
    assert_int_equal(headless_play(&options), 0);
    int frames = 0;
    Reader cursor = reader_of(&rig->run.recording.tape, 0);
    for (Record record; record_read(&cursor, &record);) frames += record.kind == RECORD_UPDATE;
    return frames;
}

static void a_recording_holds_the_game_as_it_went_in_the_end(void **state) {
    Rig *rig = rig_start(state);
    rig_tap_at(rig, 10, "space");
    rig_send_at(rig, 70, RECORD_PRESS, "space");
    rig_play_to(rig, 200);
    rig_seek(rig, 75);
    timeline_take_over(&rig->timeline);
    rig_tap_at(rig, 120, "space");
    rig_play_to(rig, 160);
    assert_int_equal(replay_recording(rig), 160);

    rig_seek(rig, 100);
    rig_edit(rig, "0.5", "0.25");
    rig_play_to(rig, 150);
    timeline_take_over(&rig->timeline);
    rig_play_to(rig, 170);
    assert_int_equal(replay_recording(rig), 70);
}

/* ---- Editing the past ----------------------------------------------------------------------- */

static void assert_difference(Rig *rig, int64_t frame, const char *then, const char *now) {
    Difference *difference = &rig->timeline.difference;
    assert_true(difference->found);
    assert_int_equal(difference->frame, frame);
    assert_string_equal(buffer_text(&difference->then), then);
    assert_string_equal(buffer_text(&difference->now), now);
}

static void each_edit_plays_the_same_jump_again_and_marks_what_differs(void **state) {
    static const char then[] = "at 1.5 s, main#1 by a timer: exit air, enter ground";
    Rig *rig = rig_start(state);
    rig_tap_at(rig, 60, "space");
    rig_play_to(rig, 200);
    rig_seek(rig, 50);
    rig_edit(rig, "0.5", "0.25");
    rig_play_to(rig, 80);
    assert_true(rig_is_in(rig, "ground") && rig_field(rig, "jumps") == 1);
    assert_difference(rig, 74, then, "at 1.25 s, main#1 by a timer: exit air, enter ground");

    rig_seek(rig, 70);
    rig_edit(rig, "0.25", "1");
    assert_int_equal(rig_field(rig, "frames"), 50);
    assert_false(rig->timeline.difference.found);
    rig_play_to(rig, 100);
    assert_true(rig_is_in(rig, "air"));
    assert_difference(rig, 89, then, "");
    rig_seek(rig, 200);
    assert_difference(rig, 89, then, "at 2 s, main#1 by a timer: exit air, enter ground");

    rig_edit(rig, "after(1", "after(0.5");
    rig_play_to(rig, 200);
    assert_false(rig->timeline.difference.found);
}

static void what_was_played_stays_until_a_retake_is_taken_over(void **state) {
    Rig *rig = rig_start(state);
    rig_tap_at(rig, 60, "space");
    rig_play_to(rig, 200);
    rig_seek(rig, 50);
    rig_edit(rig, "jumps + 1", "jumps + 10");
    rig_seek(rig, 200);
    assert_int_equal(rig_field(rig, "jumps"), 10);
    timeline_return(&rig->timeline);
    assert_int_equal(rig_field(rig, "jumps"), 1);

    rig_seek(rig, 50);
    rig_play_to(rig, 150);
    timeline_take_over(&rig->timeline);
    rig_play_to(rig, 160);
    rig_seek(rig, 100);
    assert_int_equal(rig_field(rig, "jumps"), 10);
}

static void old_snapshots_migrate_after_a_reload(void **state) {
    Rig *rig = rig_start(state);
    rig_tap_at(rig, 20, "space");
    rig_play_to(rig, 100);
    rig_edit(rig, "jump', 'air'", "jump', 'ground'");
    rig_edit(rig, "state 'air' {", "state 'sky' { was = 'air',");
    rig_play_to(rig, 120);
    rig_seek(rig, 35);
    assert_true(rig_is_in(rig, "sky"));
}

static void a_retake_saves_and_loads_by_its_own_code(void **state) {
    Rig *rig = rig_start(state);
    rig_tap_at(rig, 10, "s");
    rig_tap_at(rig, 30, "x");
    rig_tap_at(rig, 40, "l");
    rig_tap_at(rig, 70, "s");
    rig_play_to(rig, 100);
    rig_seek(rig, 20);
    rig_edit(rig, "'l' then game.load", "'x' then game.load");
    rig_play_to(rig, 50);
    assert_int_equal(rig_field(rig, "frames"), 11 + 19);

    rig_seek(rig, 5);
    rig_edit(rig, "frames + 1", "frames + 100");
    rig_play_to(rig, 31);
    assert_int_equal(rig_field(rig, "frames"), 5 + 600);
}

static void any_mix_of_moves_leaves_a_history_that_plays_true(void **state) {
    Rig *rig = rig_start(state);
    Timeline *timeline = &rig->timeline;
    uint64_t dice = HASH_START;
    bool is_long = true;
    for (uint64_t move = 0; move < 400; move++) {
        dice = hash_number(dice, move);
        int64_t amount = (int64_t)(dice >> 8 & 127);
        switch (dice % 8) {
        case 0: rig_seek(rig, timeline->moment - amount); break;
        case 1: rig_seek(rig, timeline->moment + amount); break;
        case 2: timeline_take_over(timeline); break;
        case 3: (amount % 2 ? timeline_return : timeline_again)(timeline); break;
        case 4:
            rig_edit(rig, is_long ? "0.5" : "0.25", is_long ? "0.25" : "0.5");
            is_long = !is_long;
            break;
        default:
            if (!timeline->away) rig_tap_at(rig, timeline->moment, amount % 4 ? "space" : "s");
            while (amount-- > 0 && timeline_frame(timeline)) continue;
        }
        assert_int_equal(rig_field(rig, "frames"), timeline->moment);
        assert_in_range(rig_field(rig, "holds"), 0, 1);
        if (dice % 8 == 2) replay_recording(rig);
    }
}

/* ---- What goes wrong ------------------------------------------------------------------------ */

static void an_error_can_be_rewound_met_again_and_mended(void **state) {
    Rig *rig = rig_start(state);
    rig_send_at(rig, 59, RECORD_PRESS, "e");
    rig_play_to(rig, 60);
    assert_true(rig_has_failed(rig));
    rig_seek(rig, 59);
    assert_false(rig_has_failed(rig));
    rig_seek(rig, 60);
    assert_true(rig_has_failed(rig));
    rig_seek(rig, 40);
    rig_edit(rig, "error('oops')", "self.jumps = 99");
    rig_play_to(rig, 60);
    assert_false(rig_has_failed(rig));
    assert_int_equal(rig_field(rig, "jumps"), 99);
}

static void a_retake_stops_at_an_error_of_the_new_code(void **state) {
    Rig *rig = rig_start(state);
    rig_tap_at(rig, 60, "space");
    rig_play_to(rig, 200);
    rig_seek(rig, 50);
    rig_edit(rig, "self.jumps + 1", "self.jmups + 1");
    rig_seek(rig, 200);
    assert_true(rig_has_failed(rig));
    assert_int_equal(rig->timeline.moment, 61);
    rig_edit(rig, "jmups", "jumps");
    rig_play_to(rig, 200);
}

static void with_no_snapshot_play_goes_on_and_the_timeline_says_why(void **state) {
    Rig *rig = rig_start(state);
    rig_tap_at(rig, 40, "f");
    rig_play_to(rig, 200);
    assert_non_null(strstr(buffer_text(&rig->timeline.trouble), "main#1.bag"));
    rig_seek(rig, 150);
    rig_edit(rig, "frames + 1", "frames + 2");
    rig_play_to(rig, 160);
    assert_int_equal(rig->timeline.moment, 160);
    timeline_take_over(&rig->timeline);
    rig_tap_at(rig, 170, "f");
    rig_play_to(rig, 1200);
    assert_int_equal(rig->timeline.trouble.size, 0);
}

static void a_headless_run_keeps_no_timeline(void **state) {
    ((Rig *)*state)->options.given = FLAG_HEADLESS;
    Rig *rig = rig_start(state);
    rig_play_to(rig, 50);
    rig_seek(rig, 0);
    assert_int_equal(rig_field(rig, "frames"), 50);
    assert_int_equal(timeline_memory(&rig->timeline), 0);
}

static void turning_the_tools_off_returns_to_the_present_and_keeps_none(void **state) {
    Rig *rig = rig_start(state);
    rig_play_to(rig, 50);
    rig_seek(rig, 10);
    rig_write_file(rig, "conf.lua", "return { tools = false }");
    rig_reload(rig);
    rig_play_to(rig, 60);
    assert_int_equal(rig_field(rig, "frames"), 60);
    assert_int_equal(timeline_memory(&rig->timeline), 0);
    rig_write_file(rig, "conf.lua", rig_conf);
    rig_reload(rig);
    rig_play_to(rig, 70);
    rig_seek(rig, 0);
    assert_int_equal(rig_field(rig, "frames"), 60);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_seek_gives_exactly_the_game_of_that_moment),
        TEST(a_seek_out_of_time_goes_on_when_called_again),
        TEST(it_keeps_two_minutes_and_no_more),
        TEST(a_large_game_keeps_a_minute_within_the_memory),
        TEST(a_crowd_keeps_only_its_first_checks_and_still_compares),
        TEST(catching_up_prints_nothing_and_the_past_writes_no_file),
        TEST(a_loop_follows_rewinds_and_does_not_outlive_a_load),
        TEST(taking_over_drops_the_future_and_leaves_no_key_down),
        TEST(storage_and_slots_are_not_rewound),
        TEST(a_record_from_elsewhere_takes_over),
        TEST(a_recording_holds_the_game_as_it_went_in_the_end),
        TEST(each_edit_plays_the_same_jump_again_and_marks_what_differs),
        TEST(what_was_played_stays_until_a_retake_is_taken_over),
        TEST(old_snapshots_migrate_after_a_reload),
        TEST(a_retake_saves_and_loads_by_its_own_code),
        TEST(any_mix_of_moves_leaves_a_history_that_plays_true),
        TEST(an_error_can_be_rewound_met_again_and_mended),
        TEST(a_retake_stops_at_an_error_of_the_new_code),
        TEST(with_no_snapshot_play_goes_on_and_the_timeline_says_why),
        TEST(a_headless_run_keeps_no_timeline),
        TEST(turning_the_tools_off_returns_to_the_present_and_keeps_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
