#include "input/press_shift.h"

#include "input/keys.h"
#include "input/record.h"

enum { NO_BUTTON = -1 };

/* Writes the name of the record's button to `button`. Returns its tilt, or NO_BUTTON. */
static int tilt_of(const Record *record, Buffer *button) {
    RecordKind kind = record->kind;
    button->size = 0;
    if (kind == RECORD_TOUCH) {
        buffer_print(button, "touch %u", (unsigned)record->entity);
        return record->amount ? FULL_TILT : 0;
    }
    if (kind == RECORD_PRESS_ACTION || kind == RECORD_RELEASE_ACTION) {
        buffer_print(button, "action %s", record->text);
        return kind == RECORD_PRESS_ACTION ? FULL_TILT : 0;
    }
    if (kind != RECORD_PRESS && kind != RECORD_PRESS_AT && kind != RECORD_RELEASE &&
        kind != RECORD_TILT)
        return NO_BUTTON;
    buffer_print(button, "key %s", record->text);
    return kind == RECORD_TILT ? record->amount : kind == RECORD_RELEASE ? 0 : FULL_TILT;
}

/* A gesture lasts from when a button leaves its rest position until it returns. So a stick's
 * gesture begins some frames before the stick counts as down. */
typedef struct Gesture {
    Buffer button;
    size_t releases; /* earlier releases of that button */
} Gesture;

typedef LIST(Gesture) GestureList;

static size_t count_name(const Buffer *names, const char *wanted) {
    size_t count = 0;
    for (const char *name = NULL; (name = names_next(names, name));)
        count += strcmp(name, wanted) == 0;
    return count;
}

static GestureList find_presses(const Buffer *inputs, size_t frame) {
    GestureList presses = {0};
    Buffer down = {0}, released = {0}, button = {0};
    for (size_t i = 0; i <= frame; i++) {
        Reader cursor = reader_of(&inputs[i], 0);
        for (Record record; record_read(&cursor, &record);) {
            int tilt = tilt_of(&record, &button);
            const char *name = buffer_text(&button);
            if (tilt == NO_BUTTON) continue;
            if (tilt >= PRESS_TILT && i == frame && !names_have(&down, name)) {
                Gesture press = {.releases = count_name(&released, name)};
                buffer_add(&press.button, button.bytes, button.size);
                LIST_PUSH(presses, press);
            }
            if (tilt >= PRESS_TILT) names_add(&down, name);
            if (tilt < RELEASE_TILT) names_remove(&down, name);
            if (tilt == 0) buffer_print(&released, "%s%c", name, '\0');
        }
    }
    stance_buffer_free(&down);
    stance_buffer_free(&released);
    stance_buffer_free(&button);
    return presses;
}

static bool is_among(const GestureList *gestures, Buffer *button, const Buffer *released) {
    for (size_t i = 0; i < gestures->count; i++) {
        const Gesture *gesture = &gestures->items[i];
        if (buffer_equals(&gesture->button, button->bytes, button->size) &&
            gesture->releases == count_name(released, buffer_text(button)))
            return true;
    }
    return false;
}

/* Takes the gestures out of `inputs`, and adds them to `moved`, which has as many frames. */
static void move_gestures(const GestureList *gestures, Buffer *inputs, Buffer *moved, size_t count,
                          int by) {
    Buffer released = {0}, button = {0};
    for (size_t i = 0; i < count; i++) {
        Buffer kept = {0};
        Reader cursor = reader_of(&inputs[i], 0);
        size_t to = (int64_t)i + by < 0 ? 0 : i + (size_t)by;
        for (Record record; record_read(&cursor, &record);) {
            int tilt = tilt_of(&record, &button);
            if (tilt == NO_BUTTON || !is_among(gestures, &button, &released)) {
                record_write(&kept, &record);
            } else if (to < count) {
                record_write(&moved[to], &record);
            }
            if (tilt == 0) buffer_print(&released, "%s%c", buffer_text(&button), '\0');
        }
        stance_buffer_free(&inputs[i]);
        inputs[i] = kept;
    }
    stance_buffer_free(&released);
    stance_buffer_free(&button);
}

void press_shift(Buffer *inputs, size_t count, size_t frame, int by) {
    GestureList presses = find_presses(inputs, frame);
    LIST(Buffer) moved = {0};
    while (moved.count < count) LIST_PUSH(moved, (Buffer){0});
    move_gestures(&presses, inputs, moved.items, count, by);
    for (size_t i = 0; i < count; i++) {
        buffer_add(&inputs[i], moved.items[i].bytes, moved.items[i].size);
        stance_buffer_free(&moved.items[i]);
    }
    for (size_t i = 0; i < presses.count; i++) stance_buffer_free(&presses.items[i].button);
    LIST_FREE(NULL, presses);
    LIST_FREE(NULL, moved);
}
