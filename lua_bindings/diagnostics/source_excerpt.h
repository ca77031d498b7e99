/* Quotes the parts of a rule from a script's text, as functions have no names of their own. It
 * reads tokens, and adds nothing unless it is sure. */
#ifndef STANCE_SOURCE_EXCERPT_H
#define STANCE_SOURCE_EXCERPT_H

#include "diagnostics/lexer.h"

/* A lexer at the start of a line. It has no tokens if that has none, or `source` is NULL. `offsets`
 * keeps where the lines of each source start, so that a file is read from the top only once. */
Lexer stance_excerpt_seek(IndexMap *offsets, Memory *memory, const Source *source, uint32_t line);

/* A call of `word` on a line: the only one, or else the one at `index` if there are `count` and it
 * holds the string `target`. */
typedef struct WrittenCall {
    Lexer line;
    const char *word;
    size_t index, count;
    const char *target; /* or NULL */
} WrittenCall;

/* An argument, from 0; with a `field`, that field of it. A function that only returns something is
 * quoted as that. */
void stance_excerpt_argument(const WrittenCall *call, int argument, const char *field, Text *text);

#endif
