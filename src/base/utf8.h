/* UTF-8, a character at a time. Overlong forms, surrogates and codes past U+10FFFF are invalid. */
#ifndef STANCE_UTF8_H
#define STANCE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_UTF8_SIZE = 4, REPLACEMENT_CHARACTER = 0xfffd };

/* The size of the character that starts the `length` bytes at `text`, of which there is at least
 * one. If none does, that is 0, and `code` is U+FFFD. */
size_t stance_utf8_decode(const char *text, size_t length, uint32_t *code);

/* The same for a string: 0 at its NUL too. */
size_t stance_utf8_size(const char *text);

/* Moves past a character of a string, which is not at its end. An invalid byte gives U+FFFD. */
uint32_t stance_utf8_next(const char **text);

/* How many bytes at the start of `text` are valid. */
size_t stance_utf8_valid_length(const char *text, size_t length);

/* Returns the size. */
size_t stance_utf8_encode(uint32_t code, char bytes[MAX_UTF8_SIZE]);

static inline bool utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* These include all that any program takes for the end of a line. */
static inline bool utf8_is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029;
}

#endif
