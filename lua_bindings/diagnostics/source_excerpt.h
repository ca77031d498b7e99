/* Quotes the parts of a rule from a script's text, as functions have no names of their own. It
 * reads tokens, and adds nothing unless it is sure. */
#ifndef STANCE_SOURCE_EXCERPT_H
#define STANCE_SOURCE_EXCERPT_H

#include "diagnostics/sources.h"

/* A call of `word` on `line`: the only one, or else the one at `index` if there are `count`. */
typedef struct WrittenCall {
    const Source *source; /* may be NULL */
    uint32_t line;
    const char *word;
    size_t index, count;
} WrittenCall;

/* An argument, from 0; with a `field`, that field of it. A function that only returns something is
 * quoted as that. */
void stance_excerpt_argument(const WrittenCall *call, int argument, const char *field, Text *text);

#endif
