#include "player/timeline_fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/last_failure.h"
#include "cli/headless.h"
#include "disk.h"
#include "ticks.h"

const char fixture_conf[] = "return { identity = 'past', input = { jump = { 'space' } } }";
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

const char *fixture_path_of(TimelineFixture *fixture, const char *name) {
    fixture->path.size = 0;
    buffer_print(&fixture->path, "%s/%s", fixture->folder, name);
    return buffer_text(&fixture->path);
}

void fixture_write_file(TimelineFixture *fixture, const char *name, const char *text) {
    assert_null(disk_write(fixture_path_of(fixture, name), text, strlen(text)));
}

void fixture_write_script(TimelineFixture *fixture, const char *text) {
    fixture_write_file(fixture, "main.lua", text);
    fixture->script.size = 0;
    buffer_print(&fixture->script, "%s", text);
}

bool fixture_has_file(TimelineFixture *fixture, const char *name) {
    return disk_has(fixture_path_of(fixture, name));
}

int fixture_set_up(void **state) {
    TimelineFixture *fixture = *state = test_calloc(1, sizeof *fixture);
    *fixture = (TimelineFixture){.folder = "/tmp/stance-timeline-XXXXXX"};
    assert_non_null(mkdtemp(fixture->folder));
    setenv("XDG_DATA_HOME", fixture->folder, 1);
    fixture_write_file(fixture, "conf.lua", fixture_conf);
    fixture_write_script(fixture, main_script);
    fixture->options = (Options){.folder = fixture->folder, .dt = TICKS_PER_SECOND / 60};
    return 0;
}

TimelineFixture *fixture_start_with(void **state, size_t memory) {
    TimelineFixture *fixture = *state;
    assert_true(run_open(&fixture->run, &fixture->options));
    assert_true(session_load(&fixture->run.session, fixture->folder));
    fixture->run.session.stops_on_error = true;
    assert_true(run_start(&fixture->run));
    run_timeline_open(&fixture->adapter, &fixture->timeline, &fixture->run, memory);
    return fixture;
}

TimelineFixture *fixture_start(void **state) {
    return fixture_start_with(state, TIMELINE_MEMORY);
}

int fixture_tear_down(void **state) {
    TimelineFixture *fixture = *state;
    run_timeline_close(&fixture->adapter);
    run_close(&fixture->run);
    media_fixture_remove_tree(fixture->folder);
    stance_buffer_free(&fixture->path);
    stance_buffer_free(&fixture->script);
    test_free(fixture);
    return 0;
}

/* ---- Playing -------------------------------------------------------------------------------- */

void fixture_play_to(TimelineFixture *fixture, int64_t moment) {
    while (fixture->timeline.moment < moment) assert_true(timeline_frame(&fixture->timeline));
}

void fixture_send_at(TimelineFixture *fixture, int64_t moment, RecordKind kind, const char *key) {
    fixture_play_to(fixture, moment);
    Record record = record_of_text(kind, key);
    record_write(&fixture->run.live, &record);
}

void fixture_tap_at(TimelineFixture *fixture, int64_t moment, const char *key) {
    fixture_send_at(fixture, moment, RECORD_PRESS, key);
    fixture_send_at(fixture, moment + 1, RECORD_RELEASE, key);
}

void fixture_seek(TimelineFixture *fixture, int64_t moment) {
    assert_true(timeline_seek(&fixture->timeline, moment, INFINITY));
}

void fixture_reload(TimelineFixture *fixture) {
    assert_int_equal(stance_reload(fixture->run.session.host), STANCE_OK);
    run_after_edit(&fixture->run);
    timeline_after_edit(&fixture->timeline);
}

void fixture_edit(TimelineFixture *fixture, const char *old, const char *new) {
    const char *text = buffer_text(&fixture->script), *at = strstr(text, old);
    assert_non_null(at);
    Buffer edited = {0};
    buffer_print(&edited, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    fixture_write_script(fixture, buffer_text(&edited));
    stance_buffer_free(&edited);
    fixture_reload(fixture);
}

static stance_entity hero(TimelineFixture *fixture) {
    stance_entity entity = 0;
    stance_entities(fixture->run.session.host, "main", &entity, 1);
    return entity;
}

int64_t fixture_field(TimelineFixture *fixture, const char *name) {
    stance_host *host = fixture->run.session.host;
    return (int64_t)stance_get_number(host, hero(fixture), stance_key_id(host, name), -1);
}

bool fixture_is_in(TimelineFixture *fixture, const char *state) {
    return stance_is_in(fixture->run.session.host, hero(fixture), state);
}

bool fixture_has_failed(TimelineFixture *fixture) {
    return stance_host_play_fault(fixture->run.session.host) != NULL;
}

static uint64_t hash_of(const void *bytes, size_t size) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < size; i++) hash = hash_number(hash, ((const uint8_t *)bytes)[i]);
    return hash;
}

uint64_t fixture_fingerprint(TimelineFixture *fixture) {
    Buffer records = {0};
    assert_true(router_snapshot(&fixture->run.session.router, &records));
    uint64_t hash = hash_of(records.bytes, records.size);
    stance_buffer_free(&records);
    return hash;
}

uint64_t fixture_hash_of_file(TimelineFixture *fixture, const char *name) {
    Buffer file = {0};
    assert_null(disk_read(fixture_path_of(fixture, name), &file));
    uint64_t hash = hash_of(file.bytes, file.size);
    stance_buffer_free(&file);
    return hash;
}

int fixture_replay_recording(TimelineFixture *fixture) {
    char path[64];
    snprintf(path, sizeof path, "%s/recording", fixture->folder);
    assert_true(run_write_recording(&fixture->run, path));
    Options options = {.given = FLAG_HEADLESS, .folder = fixture->folder, .replay = path};
    assert_int_equal(headless_play(&options), 0);
    int frames = 0;
    Reader cursor = reader_of(&fixture->run.recorder.recording.records, 0);
    for (Record record; record_read(&cursor, &record);) frames += record.kind == RECORD_UPDATE;
    return frames;
}
