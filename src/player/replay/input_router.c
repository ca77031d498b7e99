#include "input/input_router.h"

#include "bindings/storage_bindings.h"
#include "replay/debug_commands.h"

enum { MAX_COPIED_CHECK_BYTES = 4096 };

void router_init(InputRouter *router, stance_host *host) {
    *router = (InputRouter){.host = host, .controls.host = host};
}

void router_free(InputRouter *router) {
    controls_free(&router->controls);
    stance_buffer_free(&router->slots);
    step_recorder_reset(&router->step_recorder);
}

static bool was_done(stance_status status) {
    return status == STANCE_OK || status == STANCE_SCRIPT_ERROR;
}

static bool take(InputRouter *router, const Record *record) {
    switch (record->kind) {
    case RECORD_UPDATE: return was_done(stance_tools_update(router->host, record->ticks));
    case RECORD_BEGIN: return stance_spawn(router->host, "main", NULL, NULL, 0) != 0;
    case RECORD_STORAGE: return storage_bindings_set(router->host, record->text, record->size);
    case RECORD_SLOT: names_add(&router->slots, record->text); return true;
    case RECORD_RESTORE:
        if (stance_restore(router->host, record->text, record->size) != STANCE_OK) return false;
        if (router->media) media_stop_loops(router->media);
        controls_unstick(&router->controls);
        return true;
    case RECORD_SEND:
    case RECORD_FORCE:
    case RECORD_CHANGE: debug_command_take(router->host, record); return true;
    default:
        if (record->kind == RECORD_RESET) router->slots.size = 0;
        controls_take(&router->controls, record);
        return true;
    }
}

bool router_dispatch(InputRouter *router, const Record *record) {
    Buffer *records = router->recording ? &router->recording->records : NULL;
    size_t before = records ? records->size : 0;
    if (records) record_write(records, record);
    router->checks_from = router->copy_to = records ? records->size : 0;
    router->passing = true;
    router->began = stance_time(router->host);
    bool passed = take(router, record);
    router->passing = false;
    if (records && !passed) records->size = before;
    if (records && passed && router->copy)
        buffer_add(router->copy, records->bytes + before, router->copy_to - before);
    return passed;
}

void router_record_into(InputRouter *router, Recording *recording) {
    router->recording = recording;
    step_recorder_reset(&router->step_recorder);
}

static void write_bytes(Buffer *records, RecordKind kind, const void *bytes, size_t size) {
    record_write(records, &(Record){.kind = kind, .text = bytes, .size = size});
}

bool router_snapshot(InputRouter *router, Buffer *records) {
    size_t before = records->size, size;
    const void *bytes;
    if (!storage_bindings_get(router->host, &bytes, &size)) return false;
    record_write(records, &(Record){.kind = RECORD_RESET});
    write_bytes(records, RECORD_STORAGE, bytes, size);
    for (const char *slot = NULL; (slot = names_next(&router->slots, slot));)
        write_bytes(records, RECORD_SLOT, slot, strlen(slot));
    controls_snapshot(&router->controls, records);
    if (stance_save(router->host, &bytes, &size) != STANCE_OK) {
        records->size = before;
        return false;
    }
    write_bytes(records, RECORD_RESTORE, bytes, size);
    return true;
}

static void copy_check(InputRouter *router) {
    if (router->copy_to - router->checks_from < MAX_COPIED_CHECK_BYTES)
        router->copy_to = router->recording->records.size;
}

void router_on_step(void *context, const stance_step *step) {
    InputRouter *router = context;
    if (!router->passing || !router->recording) return;
    verification_add_step(&router->step_recorder, router->recording, step);
    copy_check(router);
}

void router_on_print(InputRouter *router, const char *text) {
    if (!router->passing || !router->recording) return;
    verification_add_print(&router->step_recorder, router->recording, router->host, text);
    copy_check(router);
}
