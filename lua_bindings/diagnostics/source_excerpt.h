/* Quotes the parts of a rule from a script's text, as functions have no names of their own. It
 * reads tokens, and adds nothing unless it is sure. */
#ifndef STANCE_SOURCE_EXCERPT_H
#define STANCE_SOURCE_EXCERPT_H

#include "diagnostics/lexer.h"

/* A lexer at the start of a line. It yields no tokens if the line has none, or `source` is NULL.
 * `offsets` caches where each source's lines start, so that a file is lexed from the top only
 * once. */
Lexer stance_excerpt_seek(IndexMap *offsets, Memory *memory, const Source *source, uint32_t line);

/* Identifies a call of `word` on a line. If the line has several, it is call number `index`,
 * provided that there are exactly `count` and that this one contains the string `target`. */
typedef struct WrittenCall {
    Lexer line;
    const char *word;
    size_t index, count;
    const char *target; /* or NULL */
} WrittenCall;

/* Adds the source text of an argument, counted from 0, or of its `field` if one is given. For a
 * function that only returns an expression, adds that expression. */
void stance_excerpt_argument(const WrittenCall *call, int argument, const char *field, Text *text);

#endif
