#include "replay/recorder.h"

void recorder_free(Recorder *recorder) {
    recording_free(&recorder->recording);
    stance_buffer_free(&recorder->failure);
    stance_buffer_free(&recorder->present);
    stance_buffer_free(&recorder->present_failure);
}

/* Finds the offset of record `wanted`, or of the end if there are fewer. Returns how many records
 * come before that offset. */
static uint64_t find_record(const Buffer *records, uint64_t wanted, size_t *offset) {
    Reader cursor = reader_of(records, 0);
    uint64_t count = 0;
    *offset = 0;
    for (Record record; record_read(&cursor, &record);) {
        if (!record_is_observation(record.kind) && count++ == wanted) return wanted;
        *offset = records->size - reader_left(&cursor);
    }
    return count;
}

static void start_generation(Recorder *recorder) {
    size_t end;
    recorder->generation++;
    recorder->router->recorded = find_record(&recorder->recording.records, UINT64_MAX, &end);
}

void recorder_restart(Recorder *recorder, bool on, bool has_begun) {
    InputRouter *router = recorder->router;
    stance_buffer_free(&recorder->recording.records);
    recorder->failure.size = 0;
    if (on && has_begun && !router_snapshot(router, &recorder->recording.records))
        buffer_print(&recorder->failure, "%s", stance_error(router->host));
    router_record_into(router, on ? &recorder->recording : NULL);
    start_generation(recorder);
}

static bool continues_present(const Recorder *recorder) {
    return recorder->restored.generation == recorder->generation;
}

RecordingMark recorder_mark(const Recorder *recorder) {
    if (recorder->is_in_past && !continues_present(recorder)) return (RecordingMark){0};
    return (RecordingMark){recorder->generation, recorder->router->recorded};
}

static void move_buffer(Buffer *to, Buffer *from) {
    stance_buffer_free(to);
    *to = *from;
    *from = (Buffer){0};
}

void recorder_leave_present(Recorder *recorder) {
    recorder->restored = recorder_mark(recorder);
    recorder->restored_size = 0;
    recorder->is_in_past = true;
    move_buffer(&recorder->present, &recorder->recording.records);
    move_buffer(&recorder->present_failure, &recorder->failure);
}

void recorder_begin_restore(Recorder *recorder) {
    recorder->recording.records.size = recorder->failure.size = 0;
}

void recorder_end_restore(Recorder *recorder, RecordingMark mark) {
    recorder->restored = mark;
    recorder->restored_size = recorder->recording.records.size;
    recorder->router->recorded = mark.records;
}

void recorder_take_over(Recorder *recorder) {
    Buffer *records = &recorder->recording.records, *present = &recorder->present;
    recorder->is_in_past = false;
    if (!continues_present(recorder)) {
        stance_buffer_free(present);
        start_generation(recorder);
        return;
    }
    size_t kept;
    find_record(present, recorder->restored.records, &kept);
    present->size = kept;
    if (records->size)
        buffer_add(present, records->bytes + recorder->restored_size,
                   records->size - recorder->restored_size);
    move_buffer(records, present);
    move_buffer(&recorder->failure, &recorder->present_failure);
}
