/* A record is one thing that came from outside the game. A tape is a buffer of encoded records, in
 * which each is followed by the checks of what it made happen. docs/recordings.md has the bytes. */
#ifndef STANCE_RECORD_H
#define STANCE_RECORD_H

#include "append.h"

/* The numbers are in files: only ever add to the end. */
typedef enum RecordKind {
    RECORD_CHECK,          /* at `ticks`, `entity` did `phrase`, and printed `text` */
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
    RECORD_CHANGE,         /* the field of `entity` that `text` leads to becomes `value` */
    RECORD_KINDS
} RecordKind;

typedef struct Record {
    RecordKind kind;
    int64_t ticks;
    int amount; /* 0 to FULL_TILT */
    uint64_t entity, phrase;
    double x, y;
    const char *text; /* borrowed; but for a save and `storage`, it has a NUL after `size` bytes */
    size_t size;
    const char *value; /* borrowed; as meddling.h reads it */
} Record;

Record record_of_text(RecordKind kind, const char *text);

void record_write(Buffer *records, const Record *record);

/* The same for a check with no text, and faster: there is one for each step of each entity. */
void record_write_step(Buffer *records, int64_t ticks, uint64_t entity, uint64_t phrase);

/* False at the end of the tape, and with `cursor->fault` if what is there is no sound record. */
bool record_read(Reader *cursor, Record *record);

#endif
