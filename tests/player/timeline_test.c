/* The timeline, with no window: going back, playing again under new code, and taking over. */
#include "player/studio.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "player/disk.h"
#include "player/headless.h"
#include "player/storage_bindings.h"
#include "player/timeline/timeline.h"

static const char conf_script[] = "return { identity = 'past', input = { jump = { 'space' } } }";
static const char main_script[] =
    "local function count(self) self.frames, self.luck = self.frames + 1, math.random(1e9) end\n"
    "local function jump(self) self.jumps = self.jumps + 1 end\n"
    "local function land(self) storage.landings = (storage.landings or 0) + 1 end\n"
    "local function key(self, press)\n"
    "  if press.key == 's' then game.save('slot') end\n"
    "  if press.key == 'l' then game.load('slot') end\n"
    "  if press.key == 'p' then print('pressed') end\n"
    "  if press.key == 'e' then error('oops') end\n"
    "  if press.key == 'f' then self.bag = not self.bag and function() end end\n"
    "  if press.key == 'b' then self.bulk = ('x'):rep(40000) end\n"
    "end\n"
    "return machine 'main' {\n"
    "  data = { frames = 0, jumps = 0, holds = 0 },\n"
    "  execute = count,\n"
    "  listen('key.pressed', key),\n"
    "  listen('input.jump', function(self) self.holds = self.holds + 1 end),\n"
    "  listen('input.jump.released', function(self) self.holds = self.holds - 1 end),\n"
    "  state 'ground' { on('input.jump', 'air') },\n"
    "  state 'air' { enter = jump, after(0.5, { to = 'ground', action = land }) } }\n";

typedef struct Rig {
    char folder[32];
    Buffer path, script;
    Options options;
    Run run;
    Timeline timeline;
} Rig;

static const char *path_of(Rig *rig, const char *name) {
    rig->path.size = 0;
    buffer_print(&rig->path, "%s/%s", rig->folder, name);
    return buffer_text(&rig->path);
}

static void write_file(Rig *rig, const char *name, const char *text) {
    assert_null(disk_write(path_of(rig, name), text, strlen(text)));
}

static int set_up(void **state) {
    Rig *rig = *state = test_calloc(1, sizeof *rig);
    *rig = (Rig){.folder = "/tmp/stance-timeline-XXXXXX"};
    assert_non_null(mkdtemp(rig->folder));
    setenv("XDG_DATA_HOME", rig->folder, 1);
    write_file(rig, "conf.lua", conf_script);
    write_file(rig, "main.lua", main_script);
    buffer_print(&rig->script, "%s", main_script);
    rig->options = (Options){.folder = rig->folder, .dt = STANCE_TICKS_PER_SECOND / 60};
    return 0;
}

static Rig *start_with(void **state, size_t memory) {
    Rig *rig = *state;
    assert_true(run_open(&rig->run, &rig->options));
    assert_true(session_load(&rig->run.session, rig->folder));
    assert_true(run_start(&rig->run));
    timeline_open(&rig->timeline, &rig->run, memory);
    return rig;
}

static Rig *start(void **state) {
    return start_with(state, TIMELINE_MEMORY);
}

static int tear_down(void **state) {
    Rig *rig = *state;
    timeline_close(&rig->timeline);
    run_close(&rig->run);
    studio_remove_tree(rig->folder);
    buffer_free(&rig->path);
    buffer_free(&rig->script);
    test_free(rig);
    return 0;
}

/* ---- Playing -------------------------------------------------------------------------------- */

static void play_to(Rig *rig, int64_t moment) {
    while (rig->timeline.moment < moment) assert_true(timeline_frame(&rig->timeline));
}

static void send_at(Rig *rig, int64_t moment, RecordKind kind, const char *key) {
    play_to(rig, moment);
    Record record = record_of_text(kind, key);
    record_write(&rig->run.live, &record);
}

static void tap_at(Rig *rig, int64_t moment, const char *key) {
    send_at(rig, moment, RECORD_PRESS, key);
    send_at(rig, moment + 1, RECORD_RELEASE, key);
}

static void seek(Rig *rig, int64_t moment) {
    assert_true(timeline_seek(&rig->timeline, moment, INFINITY));
}

static void reload(Rig *rig) {
    assert_int_equal(stance_reload(rig->run.session.host), STANCE_OK);
    run_after_edit(&rig->run);
    timeline_after_edit(&rig->timeline);
}

static void edit(Rig *rig, const char *old, const char *new) {
    const char *text = buffer_text(&rig->script), *at = strstr(text, old);
    assert_non_null(at);
    Buffer edited = {0};
    buffer_print(&edited, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    buffer_free(&rig->script);
    rig->script = edited;
    write_file(rig, "main.lua", buffer_text(&rig->script));
    reload(rig);
}

static stance_entity hero(Rig *rig) {
    stance_entity entity = 0;
    stance_entities(rig->run.session.host, "main", &entity, 1);
    return entity;
}

static int64_t field(Rig *rig, const char *name) {
    stance_host *host = rig->run.session.host;
    return (int64_t)stance_get_number(host, hero(rig), stance_key_id(host, name), -1);
}

static bool is_in(Rig *rig, const char *state) {
    return stance_is_in(rig->run.session.host, hero(rig), state);
}

static bool has_failed(Rig *rig) {
    return stance_tools_play_fault(rig->run.session.host) != NULL;
}

static uint64_t hash_of(const void *bytes, size_t size) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < size; i++) hash = hash_number(hash, ((const uint8_t *)bytes)[i]);
    return hash;
}

/* The whole game, `storage`, the slots and the keys. */
static uint64_t fingerprint(Rig *rig) {
    Buffer tape = {0};
    assert_true(gate_snapshot(&rig->run.session.gate, &tape));
    uint64_t hash = hash_of(tape.bytes, tape.size);
    buffer_free(&tape);
    return hash;
}

static uint64_t hash_of_file(Rig *rig, const char *name) {
    Buffer file = {0};
    assert_null(disk_read(path_of(rig, name), &file));
    uint64_t hash = hash_of(file.bytes, file.size);
    buffer_free(&file);
    return hash;
}

/* ---- Going back ----------------------------------------------------------------------------- */

static void a_seek_gives_exactly_the_game_of_that_moment(void **state) {
    enum { FRAMES = 400 };
    static const char *const keys[] = {"space", "s", "space", "l"};
    Rig *rig = start(state);
    uint64_t seen[FRAMES + 1];
    for (int i = 0; i <= FRAMES; i++) {
        play_to(rig, i);
        seen[i] = fingerprint(rig);
        if (i % 23 == 0) send_at(rig, i, RECORD_PRESS, keys[i / 23 % 4]);
        if (i % 23 == 9) send_at(rig, i, RECORD_RELEASE, keys[i / 23 % 4]);
    }
    for (int i = 0; i < 3 * FRAMES; i++) {
        int moment = i < FRAMES ? FRAMES - 1 - i : i * 157 % (FRAMES + 1);
        seek(rig, moment);
        assert_int_equal(fingerprint(rig), seen[moment]);
    }
    seek(rig, 5);
    play_to(rig, FRAMES);
    assert_int_equal(fingerprint(rig), seen[FRAMES]);
    assert_false(timeline_frame(&rig->timeline));
}

static void a_seek_out_of_time_goes_on_when_called_again(void **state) {
    Rig *rig = start(state);
    play_to(rig, 100);
    int calls = 1;
    while (!timeline_seek(&rig->timeline, 50, -1)) calls++;
    assert_true(calls > 1);
    assert_int_equal(field(rig, "frames"), 50);
}

static void it_keeps_two_minutes_and_no_more(void **state) {
    Rig *rig = start(state);
    play_to(rig, 9000);
    seek(rig, 0);
    assert_in_range(field(rig, "frames"), 9000 - 121 * 60, 9000 - 120 * 60);
}

static void a_large_game_keeps_a_minute_within_the_memory(void **state) {
    enum { MEMORY = 1 << 20, FRAMES = 9000 };
    Rig *rig = start_with(state, MEMORY);
    tap_at(rig, 0, "b");
    for (int i = 100; i <= FRAMES; i += 100) {
        tap_at(rig, i, "space");
        assert_true(timeline_memory(&rig->timeline) <= MEMORY);
    }
    seek(rig, 0);
    assert_true(rig->timeline.moment <= FRAMES - 60 * 60);
    edit(rig, "0.5", "0.6");
    seek(rig, FRAMES);
    assert_int_equal(rig->timeline.moment, FRAMES);
    assert_true(timeline_memory(&rig->timeline) <= MEMORY);
}

static void catching_up_prints_nothing_and_the_past_writes_no_file(void **state) {
    Rig *rig = start(state);
    tap_at(rig, 10, "space");
    tap_at(rig, 50, "s");
    tap_at(rig, 55, "p");
    tap_at(rig, 60, "space");
    play_to(rig, 100);
    seek(rig, 5);
    uint64_t storage = hash_of_file(rig, "stance/past/storage");
    uint64_t slot = hash_of_file(rig, "stance/past/saves/slot.save");

    fflush(stdout);
    int kept = dup(STDOUT_FILENO);
    FILE *heard = tmpfile();
    dup2(fileno(heard), STDOUT_FILENO);
    seek(rig, 58);
    seek(rig, 5);
    edit(rig, "or 0) + 1", "or 0) + 7");
    edit(rig, "jumps + 1", "jumps + 2");
    seek(rig, 100);
    fflush(stdout);
    long silently = ftell(heard);
    timeline_again(&rig->timeline);
    play_to(rig, 100);
    fflush(stdout);
    dup2(kept, STDOUT_FILENO);
    close(kept);
    assert_int_equal(silently, 0);
    assert_int_equal(ftell(heard), sizeof "pressed");
    fclose(heard);

    keeper_write_storage(&rig->run.keeper, true);
    timeline_take_over(&rig->timeline);
    run_finish(&rig->run);
    assert_int_equal(hash_of_file(rig, "stance/past/storage"), storage);
    assert_int_equal(hash_of_file(rig, "stance/past/saves/slot.save"), slot);
}

/* ---- Taking over ---------------------------------------------------------------------------- */

static void taking_over_drops_the_future_and_leaves_no_key_down(void **state) {
    Rig *rig = start(state);
    send_at(rig, 10, RECORD_PRESS, "space");
    send_at(rig, 20, RECORD_RELEASE, "space");
    tap_at(rig, 60, "space");
    play_to(rig, 100);
    seek(rig, 15);
    assert_int_equal(field(rig, "holds"), 1);
    timeline_take_over(&rig->timeline);
    assert_int_equal(field(rig, "holds"), 0);
    assert_int_equal(timeline_end(&rig->timeline), 15);
    play_to(rig, 100);
    assert_int_equal(field(rig, "jumps"), 1);

    uint64_t present = fingerprint(rig);
    seek(rig, 12);
    play_to(rig, 100);
    assert_int_equal(fingerprint(rig), present);
}

static void storage_and_slots_are_not_rewound(void **state) {
    Rig *rig = start(state);
    tap_at(rig, 10, "space");
    tap_at(rig, 50, "s");
    play_to(rig, 60);
    seek(rig, 5);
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
    Rig *rig = start(state);
    play_to(rig, 100);
    seek(rig, 40);
    Record typed = record_of_text(RECORD_TEXT, "x");
    gate_pass(&rig->run.session.gate, &typed);
    play_to(rig, 41);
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
    Cursor cursor = cursor_of(&rig->run.recording.tape, 0);
    for (Record record; record_read(&cursor, &record);) frames += record.kind == RECORD_UPDATE;
    return frames;
}

static void a_recording_holds_the_game_as_it_went_in_the_end(void **state) {
    Rig *rig = start(state);
    tap_at(rig, 10, "space");
    send_at(rig, 70, RECORD_PRESS, "space");
    play_to(rig, 200);
    seek(rig, 75);
    timeline_take_over(&rig->timeline);
    tap_at(rig, 120, "space");
    play_to(rig, 160);
    assert_int_equal(replay_recording(rig), 160);

    seek(rig, 100);
    edit(rig, "0.5", "0.25");
    play_to(rig, 150);
    timeline_take_over(&rig->timeline);
    play_to(rig, 170);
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
    Rig *rig = start(state);
    tap_at(rig, 60, "space");
    play_to(rig, 200);
    seek(rig, 50);
    edit(rig, "0.5", "0.25");
    play_to(rig, 80);
    assert_true(is_in(rig, "ground") && field(rig, "jumps") == 1);
    assert_difference(rig, 74, then, "at 1.25 s, main#1 by a timer: exit air, enter ground");

    seek(rig, 70);
    edit(rig, "0.25", "1");
    assert_int_equal(field(rig, "frames"), 50);
    assert_false(rig->timeline.difference.found);
    play_to(rig, 100);
    assert_true(is_in(rig, "air"));
    assert_difference(rig, 89, then, "");
    seek(rig, 200);
    assert_difference(rig, 89, then, "at 2 s, main#1 by a timer: exit air, enter ground");

    edit(rig, "after(1", "after(0.5");
    play_to(rig, 200);
    assert_false(rig->timeline.difference.found);
}

static void what_was_played_stays_until_a_retake_is_taken_over(void **state) {
    Rig *rig = start(state);
    tap_at(rig, 60, "space");
    play_to(rig, 200);
    seek(rig, 50);
    edit(rig, "jumps + 1", "jumps + 10");
    seek(rig, 200);
    assert_int_equal(field(rig, "jumps"), 10);
    timeline_return(&rig->timeline);
    assert_int_equal(field(rig, "jumps"), 1);

    seek(rig, 50);
    play_to(rig, 150);
    timeline_take_over(&rig->timeline);
    play_to(rig, 160);
    seek(rig, 100);
    assert_int_equal(field(rig, "jumps"), 10);
}

static void old_snapshots_migrate_after_a_reload(void **state) {
    Rig *rig = start(state);
    tap_at(rig, 20, "space");
    play_to(rig, 100);
    edit(rig, "jump', 'air'", "jump', 'ground'");
    edit(rig, "state 'air' {", "state 'sky' { was = 'air',");
    play_to(rig, 120);
    seek(rig, 35);
    assert_true(is_in(rig, "sky"));
}

static void a_retake_saves_and_loads_by_its_own_code(void **state) {
    Rig *rig = start(state);
    tap_at(rig, 10, "s");
    tap_at(rig, 30, "x");
    tap_at(rig, 40, "l");
    tap_at(rig, 70, "s");
    play_to(rig, 100);
    seek(rig, 20);
    edit(rig, "'l' then game.load", "'x' then game.load");
    play_to(rig, 50);
    assert_int_equal(field(rig, "frames"), 11 + 19);

    seek(rig, 5);
    edit(rig, "frames + 1", "frames + 100");
    play_to(rig, 31);
    assert_int_equal(field(rig, "frames"), 5 + 600);
}

/* ---- What goes wrong ------------------------------------------------------------------------ */

static void an_error_can_be_rewound_met_again_and_mended(void **state) {
    Rig *rig = start(state);
    send_at(rig, 59, RECORD_PRESS, "e");
    play_to(rig, 60);
    assert_true(has_failed(rig));
    seek(rig, 59);
    assert_false(has_failed(rig));
    seek(rig, 60);
    assert_true(has_failed(rig));
    seek(rig, 40);
    edit(rig, "error('oops')", "self.jumps = 99");
    play_to(rig, 60);
    assert_false(has_failed(rig));
    assert_int_equal(field(rig, "jumps"), 99);
}

static void a_retake_stops_at_an_error_of_the_new_code(void **state) {
    Rig *rig = start(state);
    tap_at(rig, 60, "space");
    play_to(rig, 200);
    seek(rig, 50);
    edit(rig, "self.jumps + 1", "self.jmups + 1");
    seek(rig, 200);
    assert_true(has_failed(rig));
    assert_int_equal(rig->timeline.moment, 61);
    edit(rig, "jmups", "jumps");
    play_to(rig, 200);
}

static void with_no_snapshot_play_goes_on_and_the_timeline_says_why(void **state) {
    Rig *rig = start(state);
    tap_at(rig, 40, "f");
    play_to(rig, 200);
    assert_non_null(strstr(buffer_text(&rig->timeline.trouble), "main#1.bag"));
    seek(rig, 150);
    edit(rig, "frames + 1", "frames + 2");
    play_to(rig, 160);
    assert_int_equal(rig->timeline.moment, 160);
    timeline_take_over(&rig->timeline);
    tap_at(rig, 170, "f");
    play_to(rig, 260);
    assert_int_equal(rig->timeline.trouble.size, 0);
}

static void a_headless_run_keeps_no_timeline(void **state) {
    ((Rig *)*state)->options.given = FLAG_HEADLESS;
    Rig *rig = start(state);
    play_to(rig, 50);
    seek(rig, 0);
    assert_int_equal(field(rig, "frames"), 50);
    assert_int_equal(timeline_memory(&rig->timeline), 0);
}

static void turning_the_tools_off_returns_to_the_present_and_keeps_none(void **state) {
    Rig *rig = start(state);
    play_to(rig, 50);
    seek(rig, 10);
    write_file(rig, "conf.lua", "return { tools = false }");
    reload(rig);
    play_to(rig, 60);
    assert_int_equal(field(rig, "frames"), 60);
    assert_int_equal(timeline_memory(&rig->timeline), 0);
    write_file(rig, "conf.lua", conf_script);
    reload(rig);
    play_to(rig, 70);
    seek(rig, 0);
    assert_int_equal(field(rig, "frames"), 60);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_seek_gives_exactly_the_game_of_that_moment),
        TEST(a_seek_out_of_time_goes_on_when_called_again),
        TEST(it_keeps_two_minutes_and_no_more),
        TEST(a_large_game_keeps_a_minute_within_the_memory),
        TEST(catching_up_prints_nothing_and_the_past_writes_no_file),
        TEST(taking_over_drops_the_future_and_leaves_no_key_down),
        TEST(storage_and_slots_are_not_rewound),
        TEST(a_record_from_elsewhere_takes_over),
        TEST(a_recording_holds_the_game_as_it_went_in_the_end),
        TEST(each_edit_plays_the_same_jump_again_and_marks_what_differs),
        TEST(what_was_played_stays_until_a_retake_is_taken_over),
        TEST(old_snapshots_migrate_after_a_reload),
        TEST(a_retake_saves_and_loads_by_its_own_code),
        TEST(an_error_can_be_rewound_met_again_and_mended),
        TEST(a_retake_stops_at_an_error_of_the_new_code),
        TEST(with_no_snapshot_play_goes_on_and_the_timeline_says_why),
        TEST(a_headless_run_keeps_no_timeline),
        TEST(turning_the_tools_off_returns_to_the_present_and_keeps_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
