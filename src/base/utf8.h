/* Text, a character at a time. Names in scripts may hold any bytes; what the player writes for
 * other programs must be UTF-8. */
#ifndef STANCE_UTF8_H
#define STANCE_UTF8_H

#include "append.h"

/* The size of the character at `text`, or 0 if that is a NUL or not UTF-8. */
size_t utf8_size(const char *text);

/* Moves past a character, which is no NUL. A byte that starts none gives U+FFFD. */
uint32_t utf8_take(const char **text);

void utf8_add(Buffer *text, uint32_t code);

/* These include all that any program takes for the end of a line. */
static inline bool utf8_is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029;
}

#endif
