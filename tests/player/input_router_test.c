/* The gate: the same records give the same game, from the start or from a snapshot. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdlib.h>
#include <unistd.h>

#include "app/session.h"
#include "bindings/storage_bindings.h"
#include "disk.h"
#include "replay/replay.h"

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

typedef struct Bench {
    char folder[32];
    Buffer path;
    Session session;
    Recording recording;
} Bench;

static const char *path_of(Bench *bench, const char *name) {
    bench->path.size = 0;
    buffer_print(&bench->path, "%s/%s", bench->folder, name);
    return buffer_text(&bench->path);
}

static void write_script(Bench *bench, const char *name, const char *text) {
    assert_null(disk_write(path_of(bench, name), text, strlen(text)));
}

static void pass(Bench *bench, Record record) {
    assert_true(router_dispatch(&bench->session.router, &record));
}

static int set_up(void **state) {
    Bench *bench = *state = test_calloc(1, sizeof *bench);
    *bench = (Bench){.folder = "/tmp/stance-gate-XXXXXX"};
    assert_non_null(mkdtemp(bench->folder));
    write_script(bench, "conf.lua", conf_script);
    write_script(bench, "main.lua", main_script);
    Session *session = &bench->session;
    assert_true(session_open(session, bench->folder, 7, false));
    assert_true(session_load(session, bench->folder));
    session_set_silent(session, true);
    session_observe(session, router_on_step, &session->router);
    router_record_into(&session->router, &bench->recording);
    pass(bench, (Record){.kind = RECORD_STORAGE});
    pass(bench, (Record){.kind = RECORD_BEGIN});
    return 0;
}

static int tear_down(void **state) {
    Bench *bench = *state;
    session_close(&bench->session);
    unlink(path_of(bench, "conf.lua"));
    unlink(path_of(bench, "main.lua"));
    rmdir(bench->folder);
    recording_free(&bench->recording);
    stance_buffer_free(&bench->path);
    test_free(bench);
    return 0;
}

static void play_seconds(Bench *bench, int seconds) {
    for (int i = 0; i < seconds; i++)
        pass(bench, (Record){.kind = RECORD_UPDATE, .ticks = STANCE_TICKS_PER_SECOND});
}

static void tilt(Bench *bench, double amount) {
    Record record = record_of_text(RECORD_TILT, "pad3:leftx+");
    record.amount = (int)(amount * FULL_TILT);
    pass(bench, record);
    play_seconds(bench, 1);
}

static stance_entity main_of(Bench *bench) {
    stance_entity entity = 0;
    stance_entities(bench->session.host, "main", &entity, 1);
    return entity;
}

static float field(Bench *bench, const char *name) {
    stance_host *host = bench->session.host;
    return (float)stance_get_number(host, main_of(bench), stance_key_id(host, name), -9);
}

static bool is_going(Bench *bench) {
    return stance_is_in(bench->session.host, main_of(bench), "going");
}

static void a_trembling_stick_presses_once_and_is_polled_as_it_is(void **state) {
    Bench *bench = *state;
    tilt(bench, 0.25);
    assert_false(is_going(bench));
    assert_float_equal(field(bench, "push"), 0.25f, 0.001f);
    for (int i = 0; i < 6; i++) tilt(bench, i % 2 ? 0.38 : 0.42);
    assert_true(is_going(bench));
    assert_float_equal(field(bench, "goes"), 1, 0);
    tilt(bench, 0.1);
    assert_false(is_going(bench));
}

static void a_key_whose_binding_is_edited_away_does_not_stick(void **state) {
    Bench *bench = *state;
    pass(bench, record_of_text(RECORD_PRESS, "d"));
    write_script(bench, "conf.lua", "return { input = { go = { 'd', 'e' } } }");
    assert_int_equal(stance_reload(bench->session.host), STANCE_OK);
    controls_unstick(&bench->session.router.controls);
    assert_true(is_going(bench));
    write_script(bench, "conf.lua", "return { input = { go = { 'e' } } }");
    assert_int_equal(stance_reload(bench->session.host), STANCE_OK);
    controls_unstick(&bench->session.router.controls);
    assert_false(is_going(bench));
}

/* Plays a while, takes a snapshot, and changes all that the gate holds. Returns that tape. */
static Buffer play_on_from_a_snapshot(Bench *bench) {
    pass(bench, (Record){.kind = RECORD_MOUSE, .x = 3, .y = 4});
    tilt(bench, 0.8);
    bench->recording.records.size = 0;
    assert_true(router_snapshot(&bench->session.router, &bench->recording.records));
    play_seconds(bench, 2);
    pass(bench, record_of_text(RECORD_SLOT, "one"));
    pass(bench, (Record){.kind = RECORD_MOUSE, .x = 5, .y = 6});
    play_seconds(bench, 2);
    tilt(bench, 0);
    Buffer records = bench->recording.records;
    bench->recording.records = (Buffer){0};
    return records;
}

static Replay feed_again(Bench *bench, const Buffer *records) {
    Replay replay = {.then = reader_of(records, 0)};
    while (!replay_is_over(&replay))
        assert_true(replay_through(&replay, &bench->session.router, RECORD_UPDATE));
    return replay;
}

static void a_snapshot_and_the_records_after_it_give_the_same_game_in_silence(void **state) {
    Bench *bench = *state;
    Buffer records = play_on_from_a_snapshot(bench);
    Replay replay = feed_again(bench, &records);
    assert_string_equal(buffer_text(&replay.difference), "");
    assert_true(buffer_equals(&bench->recording.records, records.bytes, records.size));
    session_set_silent(&bench->session, false);
    assert_int_equal(bench->session.requests.count, 0);
    assert_int_equal(bench->session.script_errors, 0);
    replay_free(&replay);
    stance_buffer_free(&records);
}

static void under_edited_scripts_the_first_difference_is_found(void **state) {
    Bench *bench = *state;
    Buffer records = play_on_from_a_snapshot(bench), edited = {0};
    const char *end = strstr(main_script, "'idle') }");
    buffer_print(&edited, "%.*s'rest') }, state 'rest' {} }", (int)(end - main_script),
                 main_script);
    write_script(bench, "main.lua", buffer_text(&edited));
    assert_int_equal(stance_reload(bench->session.host), STANCE_OK);
    router_record_into(&bench->session.router, &bench->recording);
    Replay replay = feed_again(bench, &records);
    assert_int_equal(replay.differs_at, 5 * (int64_t)STANCE_TICKS_PER_SECOND);
    assert_string_equal(buffer_text(&replay.difference),
                        "the replay first differs at 5 s\n"
                        "  then: at 5 s, main#1 on input.go.released: exit going, enter idle\n"
                        "  now:  at 5 s, main#1 on input.go.released: exit going, enter rest");
    replay_free(&replay);
    stance_buffer_free(&records);
    stance_buffer_free(&edited);
}

static void a_refused_record_is_not_recorded(void **state) {
    Bench *bench = *state;
    size_t size = bench->recording.records.size;
    Record junk = record_of_text(RECORD_RESTORE, "not a save");
    assert_false(router_dispatch(&bench->session.router, &junk));
    assert_int_equal(bench->recording.records.size, size);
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
    Bench *bench = *state;
    tilt(bench, 1);
    Buffer file = {0};
    recording_encode(&bench->recording, &file);
    assert_true(decodes(&file));
    for (size_t i = 0; i < file.size; i++) {
        assert_false(decodes(&(Buffer){.bytes = file.bytes, .size = i}));
        file.bytes[i] ^= 4;
        assert_false(decodes(&file));
        file.bytes[i] ^= 4;
    }
    stance_buffer_free(&file);
}

static stance_status reload_with(Bench *bench, const char *code) {
    write_script(bench, "conf.lua", code);
    return stance_reload(bench->session.host);
}

static void a_reload_refuses_storage_as_the_start_does_and_loses_none_of_it(void **state) {
    Bench *bench = *state;
    stance_host *host = bench->session.host;
    pass(bench, record_of_text(RECORD_PRESS, "d"));
    play_seconds(bench, 2);
    const void *bytes;
    size_t size;
    Buffer before = {0};
    assert_true(storage_bindings_get(host, &bytes, &size));
    buffer_add(&before, bytes, size);

    const char *const uses[] = {"print(storage.count)", "storage.count = 9", "print(#storage)",
                                "for _ in pairs(storage) do end"};
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        assert_int_equal(reload_with(bench, uses[i]), STANCE_SCRIPT_ERROR);
        assert_non_null(strstr(stance_error(host), "conf.lua:1: `storage` is not there yet"));
    }
    assert_int_equal(reload_with(bench, "local kept = storage; return {}"), STANCE_OK);
    assert_true(storage_bindings_get(host, &bytes, &size));
    assert_true(buffer_equals(&before, bytes, size));
    stance_buffer_free(&before);
}

static void what_scripts_write_in_the_players_tables_lasts_only_until_a_reload(void **state) {
    Bench *bench = *state;
    const char *spoil = "for _, library in ipairs { gfx, audio, input, game } do\n"
                        "  assert(next(library) and not library.mine and not library.other)\n"
                        "  for name in pairs(library) do library[name] = nil end\n"
                        "  library.mine = setmetatable(library, { __index = { other = 1 } })\n"
                        "end\n";
    write_script(bench, "main.lua", spoil);
    assert_int_equal(reload_with(bench, "return {}"), STANCE_OK);
    assert_int_equal(reload_with(bench, "return { title = 'again' }"), STANCE_OK);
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
        TEST(a_refused_record_is_not_recorded),
        TEST(a_recording_cut_or_changed_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
