/* Growing runs of bytes, and the little-endian numbers that the player's files are made of.
 *
 * Unlike the library, the player has no way to go on without memory: it says so and exits. */
#ifndef STANCE_APPEND_H
#define STANCE_APPEND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define FORMATS(format, first) __attribute__((__format__(__printf__, format, first)))
#else
#define FORMATS(format, first)
#endif

/* All zeroes is an empty one. */
typedef struct Buffer {
    char *bytes;
    size_t size, capacity;
} Buffer;

void buffer_free(Buffer *buffer);

/* Gives back the room that it has to spare. */
void buffer_fit(Buffer *buffer);

/* Adds `size` bytes for the caller to fill. One more after them may be written too. */
void *buffer_extend(Buffer *buffer, size_t size);

void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_add_fixed(Buffer *buffer, uint64_t number, int size);
/* Seven bits a byte, lowest first. */
void buffer_add_varint(Buffer *buffer, uint64_t number);
/* Not for floats, which printf writes by the locale. */
void buffer_print(Buffer *buffer, const char *format, ...) FORMATS(2, 3);

enum { LONGEST_VARINT = 10 };

/* Returns where it ends. */
static inline unsigned char *varint_put(unsigned char *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7) *at++ = (unsigned char)(number | 0x80);
    *at++ = (unsigned char)number;
    return at;
}

/* The bytes as a string, which lasts until the buffer changes. */
const char *buffer_text(Buffer *buffer);

bool buffer_equals(const Buffer *buffer, const void *bytes, size_t size);

/* Reading past the end gives zeroes and NULL, and sets `failed`. */
typedef struct Cursor {
    const char *bytes;
    size_t size, at;
    bool failed;
} Cursor;

static inline Cursor cursor_of(const Buffer *buffer, size_t at) {
    return (Cursor){.bytes = buffer->bytes, .size = buffer->size, .at = at};
}

const char *cursor_take(Cursor *cursor, uint64_t size);
uint64_t cursor_fixed(Cursor *cursor, int size);
uint64_t cursor_varint(Cursor *cursor);

/* A buffer can hold a small set of names, each with its NUL. */
bool names_have(const Buffer *names, const char *name);
void names_add(Buffer *names, const char *name);
void names_remove(Buffer *names, const char *name);
/* The one after `name`, or the first for NULL, or NULL past the last. */
const char *names_next(const Buffer *names, const char *name);

#endif
