/* Appending to buffers and lists, for the tools and the player. All zeroes is an empty one.
 *
 * Unlike the library, the tools cannot go on without memory, so these print an error and exit if it
 * runs out. */
#ifndef STANCE_APPEND_H
#define STANCE_APPEND_H

#include "bytes.h"
#include "text.h"

_Noreturn void exit_out_of_memory(void);

static inline void require_memory(bool allocated) {
    if (!allocated) exit_out_of_memory();
}

#define LIST_PUSH(list, item) require_memory(LIST_APPEND(NULL, list, item))

/* Shrinks the buffer's capacity to fit its contents. */
void buffer_fit(Buffer *buffer);

/* Adds `size` bytes for the caller to fill. One more after them may be written too. */
static inline void *buffer_extend(Buffer *buffer, size_t size) {
    if (size >= buffer->capacity - buffer->size)
        require_memory(size < SIZE_MAX && stance_buffer_grow(buffer, size + 1));
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

static inline void buffer_add_byte(Buffer *buffer, uint8_t byte) {
    *(uint8_t *)buffer_extend(buffer, 1) = byte;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t size);
/* A little-endian number of `size` bytes. */
void buffer_add_fixed(Buffer *buffer, uint64_t number, int size);
/* As write_uint. */
void buffer_add_varint(Buffer *buffer, uint64_t number);
void buffer_add_utf8(Buffer *buffer, uint32_t code);
/* Appends `text` escaped for a JSON string, without the quotes. */
void buffer_add_json(Buffer *buffer, const char *text);
/* Not for floats, which printf formats according to the locale. */
void buffer_print(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* The bytes as a string, which lasts until the buffer changes. */
const char *buffer_text(Buffer *buffer);

bool buffer_equals(const Buffer *buffer, const void *bytes, size_t size);

/* A buffer can hold a small set of names, each with its NUL. */
bool names_have(const Buffer *names, const char *name);
void names_add(Buffer *names, const char *name);
void names_remove(Buffer *names, const char *name);
/* The one after `name`, or the first for NULL, or NULL past the last. */
const char *names_next(const Buffer *names, const char *name);

#endif
