/* What a game and its viewer say to each other. The game lays the tools out and sends the shapes;
 * the viewer paints them, and sends back what the user does. Neither trusts the other's bytes.
 *
 * A message is its size in 4 little-endian bytes, and then that many: a kind, and its fields
 * encoded as in bytes.h. HELLO and REFUSAL must never change, so that any two versions can tell
 * that they differ. */
#ifndef STANCE_PROTOCOL_H
#define STANCE_PROTOCOL_H

#include "ui/draw_list.h"

#define PROTOCOL_GREETING "stance-debug"

/* A viewer that is silent for this long is dropped, so it sends a PING much more often. */
#define VIEWER_TIMEOUT_SECONDS 5.0
#define PING_SECONDS 0.25

enum {
    PROTOCOL_VERSION = 1,
    MAX_VIEWER_MESSAGE = 16 << 10,
    MAX_GAME_MESSAGE = 256 << 20,
    MAX_COORDINATE = 1 << 14,
    /* The viewer sends the widths of the characters below this one: Latin, Greek and Cyrillic. */
    MEASURED_CHARACTERS = 0x530,
    FONT_COUNT = STANCE_DEBUG_MONO + 1,
    UNITS_PER_EM = 2048
};

typedef enum MessageKind {
    MESSAGE_HELLO,   /* the greeting, and the version */
    MESSAGE_REFUSAL, /* from the game: why it hangs up */

    /* From the viewer. */
    MESSAGE_PING,
    MESSAGE_LIST,   /* asks for ENTITIES */
    MESSAGE_OPEN,   /* asks for PICTUREs; has each font's widths */
    MESSAGE_RESIZE, /* width, height */
    MESSAGE_MOUSE,  /* x, y, whether the left button is down */
    MESSAGE_WHEEL,  /* hundredths of a notch */
    MESSAGE_KEY,    /* the key, shift, repeat */
    MESSAGE_TEXT,   /* what was typed */

    /* From the game. */
    MESSAGE_ENTITIES, /* a line of text for each */
    MESSAGE_PICTURE
} MessageKind;

/* What is written to `out` between these two is one message. */
size_t message_begin(Buffer *out, MessageKind kind);
void message_end(Buffer *out, size_t start);

void message_write_text(Buffer *out, MessageKind kind, const char *text);
void message_write_empty(Buffer *out, MessageKind kind);
void message_write_hello(Buffer *out);
void message_write_open(Buffer *out, TextMeasure measure);
void message_write_resize(Buffer *out, int width, int height);
void message_write_mouse(Buffer *out, int x, int y, bool down);
void message_write_wheel(Buffer *out, double notches);
void message_write_key(Buffer *out, stance_debug_key key, bool shift, bool repeat);

/* Replaces what `text` holds. */
void message_read_text(Reader *message, Buffer *text);

/* Everything that a viewer shows. All zeroes is an empty one. */
typedef struct Picture {
    DrawList shapes;
    Buffer error; /* for the clipboard; empty if there is none */
} Picture;

void picture_free(Picture *picture);
void picture_write(Buffer *out, const DrawList *shapes, const char *error);

/* False if the message is malformed. */
bool picture_read(Picture *picture, Reader *message);

#endif
