#include "player/timeline_fixture.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "disk.h"

const char rig_conf[] = "return { identity = 'past', input = { jump = { 'space' } } }";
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

const char *rig_path_of(Rig *rig, const char *name) {
    rig->path.size = 0;
    buffer_print(&rig->path, "%s/%s", rig->folder, name);
    return buffer_text(&rig->path);
}

void rig_write_file(Rig *rig, const char *name, const char *text) {
    assert_null(disk_write(rig_path_of(rig, name), text, strlen(text)));
}

int rig_set_up(void **state) {
    Rig *rig = *state = test_calloc(1, sizeof *rig);
    *rig = (Rig){.folder = "/tmp/stance-timeline-XXXXXX"};
    assert_non_null(mkdtemp(rig->folder));
    setenv("XDG_DATA_HOME", rig->folder, 1);
    rig_write_file(rig, "conf.lua", rig_conf);
    rig_write_file(rig, "main.lua", main_script);
    buffer_print(&rig->script, "%s", main_script);
    rig->options = (Options){.folder = rig->folder, .dt = STANCE_TICKS_PER_SECOND / 60};
    return 0;
}

Rig *rig_start_with(void **state, size_t memory) {
    Rig *rig = *state;
    assert_true(run_open(&rig->run, &rig->options));
    assert_true(session_load(&rig->run.session, rig->folder));
    assert_true(run_start(&rig->run));
    timeline_open(&rig->timeline, &rig->run, memory);
    return rig;
}

Rig *rig_start(void **state) {
    return rig_start_with(state, TIMELINE_MEMORY);
}

int rig_tear_down(void **state) {
    Rig *rig = *state;
    timeline_close(&rig->timeline);
    run_close(&rig->run);
    studio_remove_tree(rig->folder);
    stance_buffer_free(&rig->path);
    stance_buffer_free(&rig->script);
    test_free(rig);
    return 0;
}

/* ---- Playing -------------------------------------------------------------------------------- */

void rig_play_to(Rig *rig, int64_t moment) {
    while (rig->timeline.moment < moment) assert_true(timeline_frame(&rig->timeline));
}

void rig_send_at(Rig *rig, int64_t moment, RecordKind kind, const char *key) {
    rig_play_to(rig, moment);
    Record record = record_of_text(kind, key);
    record_write(&rig->run.live, &record);
}

void rig_tap_at(Rig *rig, int64_t moment, const char *key) {
    rig_send_at(rig, moment, RECORD_PRESS, key);
    rig_send_at(rig, moment + 1, RECORD_RELEASE, key);
}

void rig_seek(Rig *rig, int64_t moment) {
    assert_true(timeline_seek(&rig->timeline, moment, INFINITY));
}

void rig_reload(Rig *rig) {
    assert_int_equal(stance_reload(rig->run.session.host), STANCE_OK);
    run_after_edit(&rig->run);
    timeline_after_edit(&rig->timeline);
}

void rig_edit(Rig *rig, const char *old, const char *new) {
    const char *text = buffer_text(&rig->script), *at = strstr(text, old);
    assert_non_null(at);
    Buffer edited = {0};
    buffer_print(&edited, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    stance_buffer_free(&rig->script);
    rig->script = edited;
    rig_write_file(rig, "main.lua", buffer_text(&rig->script));
    rig_reload(rig);
}

static stance_entity hero(Rig *rig) {
    stance_entity entity = 0;
    stance_entities(rig->run.session.host, "main", &entity, 1);
    return entity;
}

int64_t rig_field(Rig *rig, const char *name) {
    stance_host *host = rig->run.session.host;
    return (int64_t)stance_get_number(host, hero(rig), stance_key_id(host, name), -1);
}

bool rig_is_in(Rig *rig, const char *state) {
    return stance_is_in(rig->run.session.host, hero(rig), state);
}

bool rig_has_failed(Rig *rig) {
    return stance_tools_play_fault(rig->run.session.host) != NULL;
}

static uint64_t hash_of(const void *bytes, size_t size) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < size; i++) hash = hash_number(hash, ((const uint8_t *)bytes)[i]);
    return hash;
}

uint64_t rig_fingerprint(Rig *rig) {
    Buffer tape = {0};
    assert_true(gate_snapshot(&rig->run.session.gate, &tape));
    uint64_t hash = hash_of(tape.bytes, tape.size);
    stance_buffer_free(&tape);
    return hash;
}

uint64_t rig_hash_of_file(Rig *rig, const char *name) {
    Buffer file = {0};
    assert_null(disk_read(rig_path_of(rig, name), &file));
    uint64_t hash = hash_of(file.bytes, file.size);
    stance_buffer_free(&file);
    return hash;
}
