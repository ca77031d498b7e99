/* A record is one thing that came from outside the game. In a recording, each is
 * followed by the observations of what it made happen. docs/recordings.md has the bytes. */
#ifndef STANCE_RECORD_H
#define STANCE_RECORD_H

#include "append.h"

/* The numbers are in files: only ever add to the end. */
typedef enum RecordKind {
    RECORD_OBSERVATION,    /* at `ticks`, `entity` did `description`, and printed `text` */
    RECORD_UPDATE,         /* a frame of `ticks` */
    RECORD_BEGIN,          /* `main` is spawned */
    RECORD_RESTORE,        /* `text` is a save */
    RECORD_STORAGE,        /* `text` is what `storage` holds; empty for nothing */
    RECORD_SLOT,           /* the slot `text` holds a save */
    RECORD_PRESS,          /* the key `text`; a repeat if it is down */
    RECORD_RELEASE,        /* the key `text` */
    RECORD_PRESS_ACTION,   /* the action `text`, with no key */
    RECORD_RELEASE_ACTION, /* the action `text` */
    RECORD_TILT,           /* the stick or trigger `text` is pushed by `amount` */
    RECORD_MOUSE,          /* the mouse is at `x`, `y` */
    RECORD_TEXT,           /* `text` was typed */
    RECORD_CLOSE,          /* the window is closing */
    RECORD_RESET,          /* nothing is held and no slot is known; no event is sent */
    RECORD_HOLD,           /* the key `text` is down by `amount`; no event is sent */
    RECORD_HOLD_ACTION,    /* the action `text` is down; no event is sent */
    RECORD_SEND,           /* `entity` is sent the event `text`, with the payload `value` */
    RECORD_FORCE,          /* `entity` is put in the state `text` */
    RECORD_CHANGE,         /* the field of `entity` at path `text` becomes `value` */
    /* Since version 2: */
    RECORD_PRESS_AT,   /* the key `text`, which is in the place `value` */
    RECORD_HOLD_AT,    /* that key is down; no event is sent */
    RECORD_TOUCH,      /* the finger `entity` is at `x`, `y`, and down unless `amount` is 0 */
    RECORD_HOLD_TOUCH, /* the same; no event is sent */
    RECORD_SETTINGS,   /* `text` is the settings, as in their file */
    RECORD_FULLSCREEN, /* the person playing has chosen full screen, or with `amount` 0 a window */
    RECORD_MORE_OBSERVATIONS, /* the last record had more observations, not kept */
    RECORD_KINDS
} RecordKind;

typedef struct Record {
    RecordKind kind;
    int64_t ticks;
    int amount; /* 0 to FULL_TILT */
    uint64_t entity, description;
    double x, y;
    const char *text; /* borrowed; NUL-terminated, unless it holds a file's bytes */
    size_t size;
    const char *value; /* borrowed */
} Record;

/* Whether a kind describes the previous record's effects, rather than being input. */
static inline bool record_is_observation(RecordKind kind) {
    return kind == RECORD_OBSERVATION || kind == RECORD_MORE_OBSERVATIONS;
}

Record record_of_text(RecordKind kind, const char *text);

void record_write(Buffer *records, const Record *record);

/* For a kind that has only `text`. */
void record_write_bytes(Buffer *records, RecordKind kind, const void *bytes, size_t size);

/* False at the end of the records, or at an invalid record, which also sets `cursor->fault`. */
bool record_read(Reader *cursor, Record *record);

#endif
