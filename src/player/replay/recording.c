#include "replay/recording.h"

#include <string.h>

#include "stance_tools.h"

void recording_free(Recording *recording) {
    string_table_free(&recording->strings);
    stance_buffer_free(&recording->records);
}

void recording_encode(const Recording *recording, Buffer *file) {
    file->size = 0;
    buffer_extend(file, STANCE_TOOLS_HEAD_SIZE);
    buffer_add_fixed(file, recording->seed, 8);
    buffer_add_varint(file, recording->strings.texts.size);
    buffer_add(file, recording->strings.texts.bytes, recording->strings.texts.size);
    buffer_add(file, recording->records.bytes, recording->records.size);
    stance_tools_seal_recording(file->bytes, file->size);
}

static bool read_phrases(StringTable *strings, Reader *cursor) {
    uint64_t size = read_uint(cursor);
    const char *texts = stance_read_bytes(cursor, size);
    if (!texts || (size > 0 && texts[size - 1] != '\0')) return false;
    for (size_t at = 0, count = 0; at < size; at += strlen(texts + at) + 1, count++)
        if (!strchr(texts + at, '\n') || string_table_intern(strings, texts + at) != count)
            return false;
    return true;
}

/* Sound records, of which the first is no check, and one starts the game before any frame. */
static bool log_is_valid(const Recording *recording) {
    Reader cursor = reader_of(&recording->records, 0);
    bool started = false;
    for (Record record; record_read(&cursor, &record);) {
        if (record.kind == RECORD_BEGIN || record.kind == RECORD_RESTORE) started = true;
        if (!started && (record.kind == RECORD_CHECK || record.kind == RECORD_UPDATE)) return false;
        if (record.kind == RECORD_CHECK && record.phrase >= string_table_count(&recording->strings))
            return false;
    }
    return started && !cursor.fault;
}

/* The game's own host cannot be asked: it is made with the seed that is inside. */
static bool head_is_sound(const Buffer *file, Buffer *why) {
    stance_host *host = stance_create(NULL);
    bool sound = host && stance_tools_check_recording(host, file->bytes, file->size) == STANCE_OK;
    if (!sound) buffer_print(why, "%s", host ? stance_error(host) : "out of memory");
    stance_destroy(host);
    return sound;
}

bool recording_decode(Recording *recording, const Buffer *file, Buffer *why) {
    if (!head_is_sound(file, why)) return false;
    Reader cursor = reader_of(file, STANCE_TOOLS_HEAD_SIZE);
    recording->seed = stance_read_fixed(&cursor, 8);
    if (read_phrases(&recording->strings, &cursor)) {
        buffer_add(&recording->records, cursor.at, reader_left(&cursor));
        if (log_is_valid(recording)) return true;
    }
    recording_free(recording);
    buffer_print(why, "the recording is corrupt: its records make no sense");
    return false;
}
