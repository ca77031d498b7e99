/* The numbers and texts that saves are made of, the same on every machine. See docs/formats.md.
 *
 * Errors are sticky, so callers check once, at the end. After an error a writer's output is
 * meaningless, and a reader returns zeroes. */
#ifndef STANCE_BYTES_H
#define STANCE_BYTES_H

#include <stdint.h>
#include <string.h>

#include "allocator.h"

enum { MAX_UINT_SIZE = 10, WORD_SIZE = 8 };

/* Compilers turn each of these two into a single load or store. */
static inline uint64_t word_at(const uint8_t *at) {
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

static inline void set_word_at(uint8_t *at, uint64_t word) {
    uint8_t bytes[WORD_SIZE] = {(uint8_t)word,         (uint8_t)(word >> 8),  (uint8_t)(word >> 16),
                                (uint8_t)(word >> 24), (uint8_t)(word >> 32), (uint8_t)(word >> 40),
                                (uint8_t)(word >> 48), (uint8_t)(word >> 56)};
    memcpy(at, bytes, sizeof bytes);
}

/* ---- Writing -------------------------------------------------------------------------------- */

/* A growing run of bytes. Set `memory`, and leave the rest zero. */
typedef struct Buffer {
    char *bytes;
    size_t size, capacity;
    Memory *memory;
    bool no_memory;
} Buffer;

bool stance_buffer_grow(Buffer *writer, size_t more);
void stance_buffer_free(Buffer *writer);

static inline bool buffer_has_room(Buffer *writer, size_t more) {
    return more <= writer->capacity - writer->size || stance_buffer_grow(writer, more);
}

/* Seven bits a byte, lowest first. Returns where it ends. */
static inline uint8_t *put_uint(uint8_t *at, uint64_t value) {
    for (; value >= 0x80; value >>= 7) *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    return at;
}

static inline void write_uint(Buffer *writer, uint64_t value) {
    if (!buffer_has_room(writer, MAX_UINT_SIZE)) return;
    uint8_t *start = (uint8_t *)writer->bytes;
    writer->size = (size_t)(put_uint(start + writer->size, value) - start);
}

static inline void write_int(Buffer *writer, int64_t value) {
    write_uint(writer, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

static inline void write_word(Buffer *writer, uint64_t word) {
    if (!buffer_has_room(writer, WORD_SIZE)) return;
    set_word_at((uint8_t *)writer->bytes + writer->size, word);
    writer->size += WORD_SIZE;
}

static inline void write_float(Buffer *writer, double number) {
    uint64_t word;
    memcpy(&word, &number, sizeof word);
    write_word(writer, word);
}

void stance_write_bytes(Buffer *writer, const void *bytes, size_t size);
/* The length, then the bytes. */
void stance_write_text(Buffer *writer, const char *text, size_t length);
/* Appends the bytes of `part`, and propagates its failure if it had one. */
void stance_write_part(Buffer *writer, const Buffer *part);

/* ---- Reading -------------------------------------------------------------------------------- */

typedef struct Reader {
    const uint8_t *at, *end;
    const char *fault; /* the first thing found wrong, or NULL */
    bool no_memory;    /* the fault was running out of memory */
    bool over_limit;   /* the bytes may be valid, but exceed one of this host's limits */
    uint32_t version;  /* of the file's format, if the bytes came out of an envelope */
} Reader;

static inline Reader reader_over(const void *bytes, size_t size) {
    const uint8_t *at = (const uint8_t *)(bytes ? bytes : "");
    return (Reader){.at = at, .end = at + size};
}

/* Reads `buffer` from `offset` on. Valid only until something is added to the buffer. */
static inline Reader reader_of(const Buffer *buffer, size_t offset) {
    Reader reader = reader_over(buffer->bytes, buffer->size);
    reader.at += offset < buffer->size ? offset : buffer->size;
    return reader;
}

void stance_reader_fail(Reader *reader, const char *fault);

/* Fails the reader unless `holds`. Returns whether all is well so far. */
static inline bool reader_check(Reader *reader, bool holds, const char *fault) {
    if (!holds) stance_reader_fail(reader, fault);
    return holds && !reader->fault;
}

/* The same, for the outcome of an allocation. */
static inline bool reader_check_memory(Reader *reader, bool allocated) {
    if (!allocated && !reader->fault) reader->no_memory = true;
    return reader_check(reader, allocated, "out of memory");
}

static inline bool reader_check_limit(Reader *reader, bool is_within, const char *fault) {
    if (!is_within && !reader->fault) reader->over_limit = true;
    return reader_check(reader, is_within, fault);
}

static inline size_t reader_left(const Reader *reader) {
    return (size_t)(reader->end - reader->at);
}

uint64_t stance_read_long_uint(Reader *reader);

static inline uint64_t read_uint(Reader *reader) {
    if (reader->at < reader->end && *reader->at < 0x80) return *reader->at++;
    return stance_read_long_uint(reader);
}

static inline uint64_t read_up_to(Reader *reader, uint64_t most, const char *fault) {
    uint64_t value = read_uint(reader);
    if (value <= most) return value;
    stance_reader_fail(reader, fault);
    return 0;
}

static inline bool read_bool(Reader *reader) {
    return read_up_to(reader, 1, "a flag is neither 0 nor 1");
}

/* Reads a count of items, and checks that they can fit in the rest at `least_size` bytes each. The
 * count is below INT32_MAX. */
uint32_t stance_read_count(Reader *reader, size_t least_size);

static inline int64_t read_int(Reader *reader) {
    uint64_t folded = read_uint(reader);
    return folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
}

static inline uint64_t read_word(Reader *reader) {
    if (!reader_check(reader, reader_left(reader) >= WORD_SIZE, "it ends too soon")) return 0;
    reader->at += WORD_SIZE;
    return word_at(reader->at - WORD_SIZE);
}

static inline double read_float(Reader *reader) {
    uint64_t word = read_word(reader);
    double number;
    memcpy(&number, &word, sizeof number);
    return number;
}

/* NULL if fewer than `size` bytes are left. */
const char *stance_read_bytes(Reader *reader, uint64_t size);

/* A little-endian number of `size` bytes. */
uint64_t stance_read_fixed(Reader *reader, int size);

/* Points into the bytes being read, so it has no NUL at its end. */
const char *stance_read_text(Reader *reader, size_t *length);

#endif
