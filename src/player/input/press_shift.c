#include "input/press_shift.h"

#include "input/record.h"

typedef enum Motion { MOTION_NONE, MOTION_DOWN, MOTION_UP } Motion;

/* Names in `button` what the record moves. A stick is down from its first tilt until it is let go.
 */
static Motion motion_of(const Record *record, Buffer *button) {
    bool is_action = record->kind == RECORD_PRESS_ACTION || record->kind == RECORD_RELEASE_ACTION;
    button->size = 0;
    if (record->kind == RECORD_TOUCH) {
        buffer_print(button, "touch %u", (unsigned)record->entity);
        return record->amount ? MOTION_DOWN : MOTION_UP;
    }
    bool is_up = record->kind == RECORD_RELEASE || record->kind == RECORD_RELEASE_ACTION;
    if (!is_up && !is_action && record->kind != RECORD_PRESS && record->kind != RECORD_PRESS_AT &&
        record->kind != RECORD_TILT)
        return MOTION_NONE;
    buffer_print(button, "%s %s", is_action ? "action" : "key", record->text);
    return is_up ? MOTION_UP : MOTION_DOWN;
}

void press_shift(Buffer *inputs, size_t count, size_t frame, int by) {
    LIST(Buffer) moved = {0};
    Buffer held = {0}, moving = {0}, button = {0};
    require_memory(LIST_RESERVE(NULL, moved, count));
    for (size_t i = 0; i < count; i++) {
        Buffer kept = {0};
        Reader cursor = reader_of(&inputs[i], 0);
        for (Record record; record_read(&cursor, &record);) {
            Motion motion = motion_of(&record, &button);
            const char *name = buffer_text(&button);
            /* A key that was down already only repeats. */
            if (motion == MOTION_DOWN && i == frame && !names_have(&held, name))
                names_add(&moving, name);
            size_t to = i + (size_t)by;
            if (!names_have(&moving, name)) {
                record_write(&kept, &record);
            } else if (to < count) {
                record_write(&moved.items[to], &record);
            }
            if (motion == MOTION_DOWN) names_add(&held, name);
            if (motion != MOTION_UP) continue;
            names_remove(&held, name);
            names_remove(&moving, name);
        }
        stance_buffer_free(&inputs[i]);
        inputs[i] = kept;
    }
    for (size_t i = 0; i < count; i++) {
        buffer_add(&inputs[i], moved.items[i].bytes, moved.items[i].size);
        stance_buffer_free(&moved.items[i]);
    }
    LIST_FREE(NULL, moved);
    stance_buffer_free(&held);
    stance_buffer_free(&moving);
    stance_buffer_free(&button);
}
