#include "input/input_router.h"

#include "bindings/storage_bindings.h"
#include "replay/debug_commands.h"

enum { MOST_COPIED_CHECK_BYTES = 4096 };

void gate_init(Gate *gate, stance_host *host) {
    *gate = (Gate){.host = host, .controls.host = host};
}

void gate_free(Gate *gate) {
    controls_free(&gate->controls);
    stance_buffer_free(&gate->slots);
    checker_forget(&gate->checker);
}

static bool was_done(stance_status status) {
    return status == STANCE_OK || status == STANCE_SCRIPT_ERROR;
}

static bool take(Gate *gate, const Record *record) {
    switch (record->kind) {
    case RECORD_UPDATE: return was_done(stance_tools_update(gate->host, record->ticks));
    case RECORD_BEGIN: return stance_spawn(gate->host, "main", NULL, NULL, 0) != 0;
    case RECORD_STORAGE: return storage_bindings_set(gate->host, record->text, record->size);
    case RECORD_SLOT: names_add(&gate->slots, record->text); return true;
    case RECORD_RESTORE:
        if (stance_restore(gate->host, record->text, record->size) != STANCE_OK) return false;
        if (gate->media) media_stop_loops(gate->media);
        controls_unstick(&gate->controls);
        return true;
    case RECORD_SEND:
    case RECORD_FORCE:
    case RECORD_CHANGE: meddling_take(gate->host, record); return true;
    default:
        if (record->kind == RECORD_RESET) gate->slots.size = 0;
        controls_take(&gate->controls, record);
        return true;
    }
}

bool gate_pass(Gate *gate, const Record *record) {
    Buffer *tape = gate->recording ? &gate->recording->tape : NULL;
    size_t before = tape ? tape->size : 0;
    if (tape) record_write(tape, record);
    gate->checks_from = gate->copy_to = tape ? tape->size : 0;
    gate->passing = true;
    gate->began = stance_time(gate->host);
    bool passed = take(gate, record);
    gate->passing = false;
    if (tape && !passed) tape->size = before;
    if (tape && passed && gate->copy)
        buffer_add(gate->copy, tape->bytes + before, gate->copy_to - before);
    return passed;
}

void gate_record_into(Gate *gate, Recording *recording) {
    gate->recording = recording;
    checker_forget(&gate->checker);
}

static void write_bytes(Buffer *tape, RecordKind kind, const void *bytes, size_t size) {
    record_write(tape, &(Record){.kind = kind, .text = bytes, .size = size});
}

bool gate_snapshot(Gate *gate, Buffer *tape) {
    size_t before = tape->size, size;
    const void *bytes;
    if (!storage_bindings_get(gate->host, &bytes, &size)) return false;
    record_write(tape, &(Record){.kind = RECORD_RESET});
    write_bytes(tape, RECORD_STORAGE, bytes, size);
    for (const char *slot = NULL; (slot = names_next(&gate->slots, slot));)
        write_bytes(tape, RECORD_SLOT, slot, strlen(slot));
    controls_snapshot(&gate->controls, tape);
    if (stance_save(gate->host, &bytes, &size) != STANCE_OK) {
        tape->size = before;
        return false;
    }
    write_bytes(tape, RECORD_RESTORE, bytes, size);
    return true;
}

static void copy_check(Gate *gate) {
    if (gate->copy_to - gate->checks_from < MOST_COPIED_CHECK_BYTES)
        gate->copy_to = gate->recording->tape.size;
}

void gate_hear_step(void *context, const stance_step *step) {
    Gate *gate = context;
    if (!gate->passing || !gate->recording) return;
    checks_add_step(&gate->checker, gate->recording, step);
    copy_check(gate);
}

void gate_hear_print(Gate *gate, const char *text) {
    if (!gate->passing || !gate->recording) return;
    checks_add_print(&gate->checker, gate->recording, gate->host, text);
    copy_check(gate);
}
