#include "input/record.h"

#include <math.h>
#include <string.h>

#include "input/keys.h"
#include "seconds.h"

/* What a kind of record has, in the order written. */
enum {
    TICKS = 1,
    ENTITY = 2,
    DESCRIPTION = 4,
    AMOUNT = 8,
    POINT = 16,
    TEXT = 32,
    VALUE = 64,
    NAMES_KEY = 128
};

static const unsigned char layouts[RECORD_KINDS] = {
    [RECORD_OBSERVATION] = TICKS | ENTITY | DESCRIPTION | TEXT,
    [RECORD_UPDATE] = TICKS,
    [RECORD_RESTORE] = TEXT,
    [RECORD_STORAGE] = TEXT,
    [RECORD_SLOT] = TEXT,
    [RECORD_PRESS] = TEXT | NAMES_KEY,
    [RECORD_RELEASE] = TEXT | NAMES_KEY,
    [RECORD_PRESS_ACTION] = TEXT,
    [RECORD_RELEASE_ACTION] = TEXT,
    [RECORD_TILT] = AMOUNT | TEXT | NAMES_KEY,
    [RECORD_MOUSE] = POINT,
    [RECORD_TEXT] = TEXT,
    [RECORD_HOLD] = AMOUNT | TEXT | NAMES_KEY,
    [RECORD_HOLD_ACTION] = TEXT,
    [RECORD_SEND] = ENTITY | TEXT | VALUE,
    [RECORD_FORCE] = ENTITY | TEXT,
    [RECORD_CHANGE] = ENTITY | TEXT | VALUE,
    [RECORD_PRESS_AT] = TEXT | VALUE | NAMES_KEY,
    [RECORD_HOLD_AT] = TEXT | VALUE | NAMES_KEY,
    [RECORD_TOUCH] = ENTITY | AMOUNT | POINT,
    [RECORD_HOLD_TOUCH] = ENTITY | AMOUNT | POINT,
    [RECORD_SETTINGS] = TEXT,
    [RECORD_FULLSCREEN] = AMOUNT,
};

Record record_of_text(RecordKind kind, const char *text) {
    return (Record){.kind = kind, .text = text, .size = strlen(text)};
}

static void write_double(Buffer *records, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    buffer_add_fixed(records, bits, sizeof bits);
}

static void write_text(Buffer *records, const char *text, size_t size) {
    buffer_add_varint(records, size);
    buffer_add(records, text, size);
    if (size) buffer_add_byte(records, 0);
}

void record_write(Buffer *records, const Record *record) {
    unsigned layout = layouts[record->kind];
    buffer_add_byte(records, (uint8_t)record->kind);
    if (layout & TICKS) buffer_add_varint(records, (uint64_t)record->ticks);
    if (layout & ENTITY) buffer_add_varint(records, record->entity);
    if (layout & DESCRIPTION) buffer_add_varint(records, record->description);
    if (layout & AMOUNT) buffer_add_varint(records, (uint64_t)record->amount);
    if (layout & POINT) {
        write_double(records, record->x);
        write_double(records, record->y);
    }
    if (layout & TEXT) write_text(records, record->text, record->size);
    if (layout & VALUE)
        write_text(records, record->value, record->value ? strlen(record->value) : 0);
}

void record_write_bytes(Buffer *records, RecordKind kind, const void *bytes, size_t size) {
    record_write(records, &(Record){.kind = kind, .text = bytes, .size = size});
}

static double read_double(Reader *cursor) {
    double number;
    uint64_t bits = stance_read_fixed(cursor, sizeof bits);
    memcpy(&number, &bits, sizeof number);
    if (!isfinite(number)) stance_reader_fail(cursor, "a record is invalid");
    return number;
}

static size_t read_text(Reader *cursor, const char **text) {
    size_t size = stance_read_count(cursor, 1);
    *text = size ? stance_read_bytes(cursor, size) : "";
    if (size && stance_read_fixed(cursor, 1) != 0)
        stance_reader_fail(cursor, "a record is invalid");
    return size;
}

bool record_read(Reader *cursor, Record *record) {
    if (cursor->fault || !reader_left(cursor)) return false;
    *record = (Record){
        .kind = (RecordKind)read_up_to(cursor, RECORD_KINDS - 1, "a record is of no known kind"),
        .text = ""};
    unsigned layout = layouts[record->kind];
    if (layout & TICKS)
        record->ticks = (int64_t)read_up_to(cursor, TICKS_MAX, "a record is invalid");
    if (layout & ENTITY) record->entity = read_uint(cursor);
    if (layout & DESCRIPTION) record->description = read_uint(cursor);
    if (layout & AMOUNT) record->amount = (int)read_up_to(cursor, FULL_TILT, "a record is invalid");
    if (layout & POINT) {
        record->x = read_double(cursor);
        record->y = read_double(cursor);
    }
    if (layout & TEXT) record->size = read_text(cursor, &record->text);
    if (layout & VALUE) read_text(cursor, &record->value);
    if (!cursor->fault && (layout & NAMES_KEY) && !key_exists(record->text))
        stance_reader_fail(cursor, "a record is invalid");
    return !cursor->fault;
}
