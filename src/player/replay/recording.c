#include "replay/recording.h"

#include "save/envelope.h"

void recording_free(Recording *recording) {
    string_table_free(&recording->descriptions);
    stance_buffer_free(&recording->records);
}

void recording_encode(const Recording *recording, Buffer *file) {
    stance_envelope_begin(file, ENVELOPE_RECORDING);
    buffer_add_fixed(file, recording->seed, 8);
    buffer_add_varint(file, recording->descriptions.texts.size);
    buffer_add(file, recording->descriptions.texts.bytes, recording->descriptions.texts.size);
    buffer_add(file, recording->records.bytes, recording->records.size);
    stance_envelope_end(file);
    require_memory(!file->no_memory);
}

static bool read_descriptions(StringTable *descriptions, Reader *cursor) {
    uint64_t size = read_uint(cursor);
    const char *texts = stance_read_bytes(cursor, size);
    if (!texts || (size > 0 && texts[size - 1] != '\0')) return false;
    for (size_t at = 0, count = 0; at < size; at += strlen(texts + at) + 1, count++)
        if (!strchr(texts + at, '\n') || string_table_intern(descriptions, texts + at) != count)
            return false;
    return true;
}

/* Checks that all records are valid, and that one starts the game before any observation or
 * frame. */
static bool log_is_valid(const Recording *recording) {
    Reader cursor = reader_of(&recording->records, 0);
    bool started = false;
    for (Record record; record_read(&cursor, &record);) {
        if (record.kind == RECORD_BEGIN || record.kind == RECORD_RESTORE) started = true;
        if (!started && (record_is_observation(record.kind) || record.kind == RECORD_UPDATE))
            return false;
        if (record.kind == RECORD_OBSERVATION &&
            record.description >= string_table_count(&recording->descriptions))
            return false;
    }
    return started && !cursor.fault;
}

bool recording_is_kind_of(const Buffer *file) {
    enum { MARK_SIZE = 8 };
    Buffer empty = {0};
    stance_envelope_begin(&empty, ENVELOPE_RECORDING);
    require_memory(!empty.no_memory);
    bool is_recording = file->size >= MARK_SIZE && memcmp(file->bytes, empty.bytes, MARK_SIZE) == 0;
    stance_buffer_free(&empty);
    return is_recording;
}

bool recording_decode(Recording *recording, const Buffer *file, Buffer *why) {
    char reason[MESSAGE_SIZE];
    Text text = stance_text_over(reason, sizeof reason);
    Reader cursor;
    if (!stance_envelope_open(ENVELOPE_RECORDING, file->bytes, file->size, &cursor, &text)) {
        buffer_print(why, "%s", reason);
        return false;
    }
    recording->seed = stance_read_fixed(&cursor, 8);
    if (read_descriptions(&recording->descriptions, &cursor)) {
        buffer_add(&recording->records, cursor.at, reader_left(&cursor));
        if (log_is_valid(recording)) return true;
    }
    recording_free(recording);
    buffer_print(why, "the recording is corrupt: its records make no sense");
    return false;
}
