/* UTF-8, a character at a time. Overlong forms, surrogates and codes past U+10FFFF are invalid. */
#ifndef STANCE_UTF8_H
#define STANCE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_UTF8_SIZE = 4, REPLACEMENT_CHARACTER = 0xfffd };

/* Decodes the first character of the `length` bytes at `text`, and returns its size. `length` must
 * be at least 1. For invalid UTF-8 it returns 0, and sets `code` to U+FFFD. */
size_t stance_utf8_decode(const char *text, size_t length, uint32_t *code);

/* The size of a NUL-terminated string's first character; 0 if it is invalid or the NUL. */
size_t stance_utf8_size(const char *text);

/* Decodes a string's next character, and moves past it. The string must not be at its end. An
 * invalid byte gives U+FFFD. */
uint32_t stance_utf8_next(const char **text);

/* How many bytes at the start of `text` are valid. */
size_t stance_utf8_valid_length(const char *text, size_t length);

/* Returns the size. */
size_t stance_utf8_encode(uint32_t code, char bytes[MAX_UTF8_SIZE]);

static inline bool utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Includes every character that some program treats as a line break. */
static inline bool utf8_is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029;
}

#endif
