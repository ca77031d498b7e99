#include "append.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

void buffer_fit(Buffer *buffer) {
    char *bytes = buffer->bytes ? realloc(buffer->bytes, buffer->size + 1) : NULL;
    if (!bytes) return;
    buffer->bytes = bytes;
    buffer->capacity = buffer->size + 1;
}

static void grow(Buffer *buffer, size_t more) {
    bool fits = more < SIZE_MAX / 4 && buffer->size < SIZE_MAX / 4;
    size_t capacity = (buffer->size + more) / 2 * 3 + 64;
    char *bytes = fits ? realloc(buffer->bytes, capacity) : NULL;
    if (!bytes) {
        fputs("stance: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
}

void *buffer_extend(Buffer *buffer, size_t size) {
    if (!buffer->bytes || size >= buffer->capacity - buffer->size) grow(buffer, size);
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t size) {
    if (size) memcpy(buffer_extend(buffer, size), bytes, size);
}

void buffer_add_fixed(Buffer *buffer, uint64_t number, int size) {
    unsigned char *bytes = buffer_extend(buffer, (size_t)size);
    for (int i = 0; i < size; i++) bytes[i] = (unsigned char)(number >> 8 * i);
}

void buffer_add_varint(Buffer *buffer, uint64_t number) {
    unsigned char *start = buffer_extend(buffer, LONGEST_VARINT);
    buffer->size -= LONGEST_VARINT - (size_t)(varint_put(start, number) - start);
}

void buffer_print(Buffer *buffer, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int size = vsnprintf(NULL, 0, format, arguments);
    if (size > 0) vsnprintf(buffer_extend(buffer, (size_t)size), (size_t)size + 1, format, again);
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

const char *cursor_take(Cursor *cursor, uint64_t size) {
    if (cursor->failed || !cursor->bytes || size > cursor->size - cursor->at) {
        cursor->failed = true;
        return NULL;
    }
    cursor->at += size;
    return cursor->bytes + cursor->at - size;
}

uint64_t cursor_fixed(Cursor *cursor, int size) {
    const char *bytes = cursor_take(cursor, (uint64_t)size);
    uint64_t number = 0;
    for (int i = 0; bytes && i < size; i++) number |= (uint64_t)(unsigned char)bytes[i] << 8 * i;
    return number;
}

uint64_t cursor_varint(Cursor *cursor) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = cursor_fixed(cursor, 1);
        number |= (byte & 0x7f) << shift;
        if (byte < 0x80) return number;
    }
    cursor->failed = true;
    return 0;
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
