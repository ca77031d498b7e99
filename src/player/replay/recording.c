#include "replay/recording.h"

#include <string.h>

#include "stance_tools.h"

void recording_free(Recording *recording) {
    phrases_free(&recording->phrases);
    buffer_free(&recording->tape);
}

void recording_encode(const Recording *recording, Buffer *file) {
    file->size = 0;
    buffer_extend(file, STANCE_TOOLS_HEAD_SIZE);
    buffer_add_fixed(file, recording->seed, 8);
    buffer_add_varint(file, recording->phrases.texts.size);
    buffer_add(file, recording->phrases.texts.bytes, recording->phrases.texts.size);
    buffer_add(file, recording->tape.bytes, recording->tape.size);
    stance_tools_seal_recording(file->bytes, file->size);
}

static bool read_phrases(Phrases *phrases, Cursor *cursor) {
    uint64_t size = cursor_varint(cursor);
    const char *texts = cursor_take(cursor, size);
    if (!texts || (size > 0 && texts[size - 1] != '\0')) return false;
    for (size_t at = 0, count = 0; at < size; at += strlen(texts + at) + 1, count++)
        if (!strchr(texts + at, '\n') || phrases_number(phrases, texts + at) != count) return false;
    return true;
}

/* Sound records, of which the first is no check, and one starts the game before any frame. */
static bool tape_is_sound(const Recording *recording) {
    Cursor cursor = cursor_of(&recording->tape, 0);
    bool started = false;
    for (Record record; record_read(&cursor, &record);) {
        if (record.kind == RECORD_BEGIN || record.kind == RECORD_RESTORE) started = true;
        if (!started && (record.kind == RECORD_CHECK || record.kind == RECORD_UPDATE)) return false;
        if (record.kind == RECORD_CHECK && record.phrase >= phrases_count(&recording->phrases))
            return false;
    }
    return started && !cursor.failed;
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
    Cursor cursor = cursor_of(file, STANCE_TOOLS_HEAD_SIZE);
    recording->seed = cursor_fixed(&cursor, 8);
    if (read_phrases(&recording->phrases, &cursor)) {
        buffer_add(&recording->tape, cursor.bytes + cursor.at, cursor.size - cursor.at);
        if (tape_is_sound(recording)) return true;
    }
    recording_free(recording);
    buffer_print(why, "the recording is corrupt: its records make no sense");
    return false;
}
