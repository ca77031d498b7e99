/* The input router: the same records give the same game, from the start or from a snapshot. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdlib.h>
#include <unistd.h>

#include "app/session.h"
#include "disk.h"
#include "replay/replay.h"
#include "ticks.h"

static const char conf_script[] = "return { input = { go = { 'd', 'pad:leftx+' } } }";
static const char main_script[] =
    "local function note(self)\n"
    "  storage.count = (storage.count or 0) + 1\n"
    "  print(storage.count, math.random(1000), input.mouse(), game.has_save('one'))\n"
    "  game.save('two')\n"
    "end\n"
    "return machine 'main' {\n"
    "  data = { goes = 0 },\n"
    "  execute = function(self) self.push = input.axis('a', 'go') end,\n"
    "  state 'idle' { on('input.go', 'going') },\n"
    "  state 'going' {\n"
    "    enter = function(self) self.goes = self.goes + 1 end,\n"
    "    every(1, note), on('input.go.released', 'idle') } }\n";

typedef struct RouterFixture {
    char folder[32];
    Buffer path;
    Session session;
    Recording recording;
} RouterFixture;

static const char *path_of(RouterFixture *fixture, const char *name) {
    fixture->path.size = 0;
    buffer_print(&fixture->path, "%s/%s", fixture->folder, name);
    return buffer_text(&fixture->path);
}

static void write_script(RouterFixture *fixture, const char *name, const char *text) {
    assert_null(disk_write(path_of(fixture, name), text, strlen(text)));
}

static void pass(RouterFixture *fixture, Record record) {
    assert_true(router_dispatch(&fixture->session.router, &record));
}

static int set_up(void **state) {
    RouterFixture *fixture = *state = test_calloc(1, sizeof *fixture);
    *fixture = (RouterFixture){.folder = "/tmp/stance-router-XXXXXX"};
    assert_non_null(mkdtemp(fixture->folder));
    write_script(fixture, "conf.lua", conf_script);
    write_script(fixture, "main.lua", main_script);
    Session *session = &fixture->session;
    assert_true(session_open(session, fixture->folder, 7, false));
    assert_true(session_load(session, fixture->folder));
    session_set_silent(session, true);
    router_record_into(&session->router, &fixture->recording);
    pass(fixture, (Record){.kind = RECORD_STORAGE});
    pass(fixture, (Record){.kind = RECORD_BEGIN});
    return 0;
}

static int tear_down(void **state) {
    RouterFixture *fixture = *state;
    session_close(&fixture->session);
    unlink(path_of(fixture, "conf.lua"));
    unlink(path_of(fixture, "main.lua"));
    rmdir(fixture->folder);
    recording_free(&fixture->recording);
    stance_buffer_free(&fixture->path);
    test_free(fixture);
    return 0;
}

static void play_seconds(RouterFixture *fixture, int seconds) {
    for (int i = 0; i < seconds; i++)
        pass(fixture, (Record){.kind = RECORD_UPDATE, .ticks = TICKS_PER_SECOND});
}

static void tilt(RouterFixture *fixture, double amount) {
    Record record = record_of_text(RECORD_TILT, "pad3:leftx+");
    record.amount = (int)(amount * FULL_TILT);
    pass(fixture, record);
    play_seconds(fixture, 1);
}

static stance_entity main_of(RouterFixture *fixture) {
    stance_entity entity = 0;
    stance_entities(fixture->session.host, "main", &entity, 1);
    return entity;
}

static float field(RouterFixture *fixture, const char *name) {
    stance_host *host = fixture->session.host;
    return (float)stance_get_number(host, main_of(fixture), stance_key_id(host, name), -9);
}

static bool is_going(RouterFixture *fixture) {
    return stance_is_in(fixture->session.host, main_of(fixture), "going");
}

static void a_trembling_stick_presses_once_and_is_polled_as_it_is(void **state) {
    RouterFixture *fixture = *state;
    tilt(fixture, 0.25);
    assert_false(is_going(fixture));
    assert_float_equal(field(fixture, "push"), 0.25f, 0.001f);
    for (int i = 0; i < 6; i++) tilt(fixture, i % 2 ? 0.38 : 0.42);
    assert_true(is_going(fixture));
    assert_float_equal(field(fixture, "goes"), 1, 0);
    tilt(fixture, 0.1);
    assert_false(is_going(fixture));
}

static void a_key_whose_binding_is_edited_away_does_not_stick(void **state) {
    RouterFixture *fixture = *state;
    pass(fixture, record_of_text(RECORD_PRESS, "d"));
    write_script(fixture, "conf.lua", "return { input = { go = { 'd', 'e' } } }");
    assert_int_equal(stance_reload(fixture->session.host), STANCE_OK);
    controls_unstick(&fixture->session.router.controls);
    assert_true(is_going(fixture));
    write_script(fixture, "conf.lua", "return { input = { go = { 'e' } } }");
    assert_int_equal(stance_reload(fixture->session.host), STANCE_OK);
    controls_unstick(&fixture->session.router.controls);
    assert_false(is_going(fixture));
}

/* Plays a while, takes a snapshot, and changes all that the router holds. Returns the records. */
static Buffer play_on_from_a_snapshot(RouterFixture *fixture) {
    pass(fixture, (Record){.kind = RECORD_MOUSE, .x = 3, .y = 4});
    tilt(fixture, 0.8);
    fixture->recording.records.size = 0;
    assert_true(router_snapshot(&fixture->session.router, &fixture->recording.records));
    play_seconds(fixture, 2);
    pass(fixture, record_of_text(RECORD_SLOT, "one"));
    pass(fixture, (Record){.kind = RECORD_MOUSE, .x = 5, .y = 6});
    play_seconds(fixture, 2);
    tilt(fixture, 0);
    Buffer records = fixture->recording.records;
    fixture->recording.records = (Buffer){0};
    return records;
}

static Replay feed_again(RouterFixture *fixture, const Buffer *records) {
    Replay replay = {.then = reader_of(records, 0)};
    while (!replay_is_over(&replay))
        assert_true(replay_through(&replay, &fixture->session.router, RECORD_UPDATE));
    return replay;
}

static void a_snapshot_and_the_records_after_it_give_the_same_game_in_silence(void **state) {
    RouterFixture *fixture = *state;
    Buffer records = play_on_from_a_snapshot(fixture);
    Replay replay = feed_again(fixture, &records);
    assert_string_equal(buffer_text(&replay.difference), "");
    assert_true(buffer_equals(&fixture->recording.records, records.bytes, records.size));
    assert_int_equal(fixture->session.script_errors, 0);
    replay_free(&replay);
    stance_buffer_free(&records);
}

static void under_edited_scripts_the_first_difference_is_found(void **state) {
    RouterFixture *fixture = *state;
    Buffer records = play_on_from_a_snapshot(fixture), edited = {0};
    const char *end = strstr(main_script, "'idle') }");
    buffer_print(&edited, "%.*s'rest') }, state 'rest' {} }", (int)(end - main_script),
                 main_script);
    write_script(fixture, "main.lua", buffer_text(&edited));
    assert_int_equal(stance_reload(fixture->session.host), STANCE_OK);
    router_record_into(&fixture->session.router, &fixture->recording);
    Replay replay = feed_again(fixture, &records);
    assert_int_equal(replay.differs_at, 5 * (int64_t)TICKS_PER_SECOND);
    assert_string_equal(buffer_text(&replay.difference),
                        "the replay first differs at 5 s\n"
                        "  then: at 5 s, main#1 on input.go.released: exit going, enter idle\n"
                        "  now:  at 5 s, main#1 on input.go.released: exit going, enter rest");
    replay_free(&replay);
    stance_buffer_free(&records);
    stance_buffer_free(&edited);
}

static void a_refused_record_is_not_recorded(void **state) {
    RouterFixture *fixture = *state;
    size_t size = fixture->recording.records.size;
    Record junk = record_of_text(RECORD_RESTORE, "not a save");
    assert_false(router_dispatch(&fixture->session.router, &junk));
    assert_int_equal(fixture->recording.records.size, size);
}

static bool decodes(const Buffer *file) {
    Recording recording = {0};
    Buffer why = {0};
    bool decoded = recording_decode(&recording, file, &why);
    assert_true(decoded == (why.size == 0));
    recording_free(&recording);
    stance_buffer_free(&why);
    return decoded;
}

static void a_recording_cut_or_changed_anywhere_is_refused(void **state) {
    RouterFixture *fixture = *state;
    tilt(fixture, 1);
    Buffer file = {0};
    recording_encode(&fixture->recording, &file);
    assert_true(decodes(&file));
    for (size_t i = 0; i < file.size; i++) {
        assert_false(decodes(&(Buffer){.bytes = file.bytes, .size = i}));
        file.bytes[i] ^= 4;
        assert_false(decodes(&file));
        file.bytes[i] ^= 4;
    }
    stance_buffer_free(&file);
}

static stance_status reload_with(RouterFixture *fixture, const char *code) {
    write_script(fixture, "conf.lua", code);
    return stance_reload(fixture->session.host);
}

static void a_reload_refuses_storage_as_the_start_does_and_loses_none_of_it(void **state) {
    RouterFixture *fixture = *state;
    stance_host *host = fixture->session.host;
    pass(fixture, record_of_text(RECORD_PRESS, "d"));
    play_seconds(fixture, 2);
    StorageTable *storage = &fixture->session.router.storage;
    Buffer before = {0};
    assert_true(storage_table_pack(storage));
    buffer_add(&before, storage->packed.bytes, storage->packed.size);

    const char *const uses[] = {"print(storage.count)", "storage.count = 9", "print(#storage)",
                                "for _ in pairs(storage) do end"};
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        assert_int_equal(reload_with(fixture, uses[i]), STANCE_SCRIPT_ERROR);
        assert_non_null(strstr(stance_error(host), "conf.lua:1: `storage` is not there yet"));
    }
    assert_int_equal(reload_with(fixture, "local kept = storage; return {}"), STANCE_OK);
    assert_true(storage_table_pack(storage));
    assert_true(buffer_equals(&before, storage->packed.bytes, storage->packed.size));
    stance_buffer_free(&before);
}

static void what_scripts_write_in_the_players_tables_lasts_only_until_a_reload(void **state) {
    RouterFixture *fixture = *state;
    const char *spoil = "for _, library in ipairs { gfx, audio, input, game } do\n"
                        "  assert(next(library) and not library.mine and not library.other)\n"
                        "  for name in pairs(library) do library[name] = nil end\n"
                        "  library.mine = setmetatable(library, { __index = { other = 1 } })\n"
                        "end\n";
    write_script(fixture, "main.lua", spoil);
    assert_int_equal(reload_with(fixture, "return {}"), STANCE_OK);
    assert_int_equal(reload_with(fixture, "return { title = 'again' }"), STANCE_OK);
}

static void storage_is_packed_again_only_when_it_has_changed(void **state) {
    RouterFixture *fixture = *state;
    StorageTable *storage = &fixture->session.router.storage;
    play_seconds(fixture, 1);
    assert_true(storage_table_pack(storage));
    storage->packed.size = 0; /* which packing would fill again */
    play_seconds(fixture, 2);
    assert_true(storage_table_pack(storage));
    assert_int_equal(storage->packed.size, 0);
    tilt(fixture, 1);
    assert_true(storage_table_pack(storage));
    assert_int_not_equal(storage->packed.size, 0);
}

static void press_at(RouterFixture *fixture, const char *key, const char *place) {
    Record record = record_of_text(RECORD_PRESS_AT, key);
    record.value = place;
    pass(fixture, record);
}

static void a_binding_to_a_place_follows_the_place_through_a_snapshot(void **state) {
    RouterFixture *fixture = *state;
    Buffer snapshot = {0};
    assert_int_equal(reload_with(fixture, "return { input = { go = 'scan:w' } }"), STANCE_OK);
    press_at(fixture, "w", "scan:z");
    assert_false(is_going(fixture));
    press_at(fixture, "z", "scan:w");
    assert_true(session_snapshot(&fixture->session, &snapshot));
    pass(fixture, record_of_text(RECORD_RELEASE, "z"));
    assert_false(is_going(fixture));
    assert_true(session_restore(&fixture->session, snapshot.bytes, snapshot.size));
    assert_true(is_going(fixture));
    pass(fixture, record_of_text(RECORD_RELEASE, "z"));
    assert_false(is_going(fixture));
    stance_buffer_free(&snapshot);
}

static void touch(RouterFixture *fixture, uint64_t finger, bool down, double x) {
    pass(fixture, (Record){RECORD_TOUCH, .entity = finger, .amount = down, .x = x});
    play_seconds(fixture, 1);
}

static void fingers_send_events_as_they_go_down_and_up_and_are_polled_between(void **state) {
    RouterFixture *fixture = *state;
    write_script(fixture, "main.lua",
                 "return machine 'main' { data = { ids = 0, sum = 0 },\n"
                 "  on('touch.pressed', function(self, at) self.ids = self.ids + at.id end),\n"
                 "  on('touch.released', function(self, at) self.ids = self.ids - at.id end),\n"
                 "  execute = function(self)\n"
                 "    self.sum = 0\n"
                 "    for _, at in ipairs(input.touches()) do self.sum = self.sum + at.x end\n"
                 "  end }");
    assert_int_equal(stance_reload(fixture->session.host), STANCE_OK);
    touch(fixture, 0, true, 10);
    touch(fixture, 1, true, 20);
    touch(fixture, 1, true, 25);
    assert_float_equal(field(fixture, "ids"), 3, 0);
    assert_float_equal(field(fixture, "sum"), 35, 0);
    touch(fixture, 0, false, 10);
    assert_float_equal(field(fixture, "ids"), 2, 0);
    assert_float_equal(field(fixture, "sum"), 25, 0);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_trembling_stick_presses_once_and_is_polled_as_it_is),
        TEST(a_key_whose_binding_is_edited_away_does_not_stick),
        TEST(a_snapshot_and_the_records_after_it_give_the_same_game_in_silence),
        TEST(under_edited_scripts_the_first_difference_is_found),
        TEST(a_reload_refuses_storage_as_the_start_does_and_loses_none_of_it),
        TEST(what_scripts_write_in_the_players_tables_lasts_only_until_a_reload),
        TEST(storage_is_packed_again_only_when_it_has_changed),
        TEST(a_binding_to_a_place_follows_the_place_through_a_snapshot),
        TEST(fingers_send_events_as_they_go_down_and_up_and_are_polled_between),
        TEST(a_refused_record_is_not_recorded),
        TEST(a_recording_cut_or_changed_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
