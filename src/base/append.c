#include "append.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "utf8.h"

_Noreturn void exit_out_of_memory(void) {
    fputs("stance: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void buffer_fit(Buffer *buffer) {
    if (!buffer->bytes) return;
    size_t capacity = buffer->size + 1;
    char *bytes = stance_memory_resize(buffer->memory, buffer->bytes, buffer->capacity, capacity);
    if (!bytes) return;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t size) {
    if (size) memcpy(buffer_extend(buffer, size), bytes, size);
}

void buffer_add_fixed(Buffer *buffer, uint64_t number, int size) {
    unsigned char *bytes = buffer_extend(buffer, (size_t)size);
    for (int i = 0; i < size; i++) bytes[i] = (unsigned char)(number >> 8 * i);
}

void buffer_add_varint(Buffer *buffer, uint64_t number) {
    write_uint(buffer, number);
    require_memory(!buffer->no_memory);
}

void buffer_add_utf8(Buffer *buffer, uint32_t code) {
    char bytes[MAX_UTF8_SIZE];
    buffer_add(buffer, bytes, stance_utf8_encode(code, bytes));
}

void buffer_add_json(Buffer *buffer, const char *text) {
    while (*text) {
        uint32_t point = stance_utf8_next(&text);
        if (point == '"' || point == '\\') {
            buffer_print(buffer, "\\%c", (char)point);
        } else if (utf8_is_control(point)) {
            buffer_print(buffer, "\\u%04x", (unsigned)point);
        } else {
            buffer_add_utf8(buffer, point);
        }
    }
}

/* Most texts fit in the room that there is, and are formatted only once. */
void buffer_print(Buffer *buffer, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t room = buffer->capacity - buffer->size;
    int size = vsnprintf(room ? buffer->bytes + buffer->size : NULL, room, format, arguments);
    if (size > 0) {
        char *text = buffer_extend(buffer, (size_t)size);
        if ((size_t)size >= room) vsnprintf(text, (size_t)size + 1, format, again);
    }
    va_end(again);
    va_end(arguments);
}

const char *buffer_text(Buffer *buffer) {
    *(char *)buffer_extend(buffer, 0) = '\0';
    return buffer->bytes;
}

bool buffer_equals(const Buffer *buffer, const void *bytes, size_t size) {
    return buffer->size == size && (size == 0 || memcmp(buffer->bytes, bytes, size) == 0);
}

const char *names_next(const Buffer *names, const char *name) {
    size_t at = name ? (size_t)(name - names->bytes) + strlen(name) + 1 : 0;
    return at < names->size ? names->bytes + at : NULL;
}

static const char *find_name(const Buffer *names, const char *wanted) {
    const char *name = names_next(names, NULL);
    while (name && strcmp(name, wanted) != 0) name = names_next(names, name);
    return name;
}

bool names_have(const Buffer *names, const char *name) {
    return find_name(names, name) != NULL;
}

void names_add(Buffer *names, const char *name) {
    if (!names_have(names, name)) buffer_add(names, name, strlen(name) + 1);
}

void names_remove(Buffer *names, const char *name) {
    const char *found = find_name(names, name);
    if (!found) return;
    size_t at = (size_t)(found - names->bytes), size = strlen(found) + 1;
    names->size -= size;
    memmove(names->bytes + at, found + size, names->size - at);
}
