#include "bytes.h"

bool stance_buffer_grow(Buffer *writer, size_t more) {
    if (writer->no_memory || more > SIZE_MAX - writer->size ||
        !stance_memory_reserve(writer->memory, &writer->bytes, &writer->capacity,
                               writer->size + more, 1)) {
        writer->no_memory = true;
    }
    return !writer->no_memory;
}

void stance_buffer_free(Buffer *writer) {
    stance_memory_free(writer->memory, writer->bytes, writer->capacity, 1);
    *writer = (Buffer){.memory = writer->memory};
}

void stance_write_bytes(Buffer *writer, const void *bytes, size_t size) {
    if (!size || !buffer_has_room(writer, size)) return;
    memcpy(writer->bytes + writer->size, bytes, size);
    writer->size += size;
}

void stance_write_text(Buffer *writer, const char *text, size_t length) {
    write_uint(writer, length);
    stance_write_bytes(writer, text, length);
}

void stance_write_part(Buffer *writer, const Buffer *part) {
    if (part->no_memory) writer->no_memory = true;
    stance_write_bytes(writer, part->bytes, part->size);
}

void stance_reader_fail(Reader *reader, const char *fault) {
    if (!reader->fault) reader->fault = fault;
    reader->at = reader->end;
}

uint64_t stance_read_long_uint(Reader *reader) {
    uint64_t value = 0;
    const uint8_t *at = reader->at;
    for (unsigned shift = 0; at < reader->end; shift += 7) {
        uint8_t byte = *at++;
        if (shift == 63 && byte > 1) break;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            reader->at = at;
            return value;
        }
    }
    stance_reader_fail(reader, at == reader->end ? "it ends too soon" : "a number is too long");
    return 0;
}

uint32_t stance_read_count(Reader *reader, size_t least_size) {
    uint64_t count = read_uint(reader);
    bool fits = count < INT32_MAX && count * least_size <= reader_left(reader);
    return reader_check(reader, fits, "it counts more than it holds") ? (uint32_t)count : 0;
}

const char *stance_read_text(Reader *reader, size_t *length) {
    *length = stance_read_count(reader, 1);
    reader->at += *length;
    return (const char *)reader->at - *length;
}

const char *stance_read_bytes(Reader *reader, uint64_t size) {
    if (!reader_check(reader, size <= reader_left(reader), "it ends too soon")) return NULL;
    reader->at += size;
    return (const char *)reader->at - size;
}

uint64_t stance_read_fixed(Reader *reader, int size) {
    const char *bytes = stance_read_bytes(reader, (uint64_t)size);
    uint64_t number = 0;
    for (int i = 0; bytes && i < size; i++) number |= (uint64_t)(uint8_t)bytes[i] << 8 * i;
    return number;
}
