/* Turns the bytes of a data file into a document (runtime/document.h). Nothing here touches Lua. */
#ifndef STANCE_PARSE_H
#define STANCE_PARSE_H

#include "runtime/document.h"
#include "text.h"

/* To initialize: zero it, set `why` and the `memory` of both buffers, and put the file's bytes in
 * `text`. */
typedef struct Parse {
    Buffer text;
    Buffer document;
    uint32_t root;
    uint32_t line; /* of what is wrong */
    Text why;
    bool no_memory;
} Parse;

typedef struct SheetOptions {
    const char *key; /* a column's heading, or NULL */
    bool has_header;
} SheetOptions;

/* Makes `text` UTF-8 with LF line ends, followed by its only NUL. The parsers need this first. */
bool stance_decode_text(Parse *parse);

bool stance_parse_json(Parse *parse);
bool stance_parse_sheet(Parse *parse, SheetOptions options);

/* ---- For those three ------------------------------------------------------------------------ */

/* Reports an error at position `at` in `text`, and returns false. */
bool stance_parse_fail(Parse *parse, const char *at, const char *format, ...) PRINTF_LIKE(3, 4);
uint32_t stance_parse_line(const Parse *parse, const char *at);

/* Returns false. */
bool stance_parse_fail_memory(Parse *parse);

/* Whether all that was written fitted in memory. */
bool stance_parse_finish(Parse *parse);

/* Converts a number in C's syntax that ends at `end`. False if it is too large for a float. */
typedef struct ParsedNumber {
    bool is_integer;
    int64_t integer;
    double real;
} ParsedNumber;
bool stance_parse_number(const char *text, const char *end, ParsedNumber *number);

void stance_document_add_number(Buffer *document, const ParsedNumber *number);
void stance_document_add_string(Buffer *document, const char *text, size_t length);

/* Call these two around a table's items. `begin` returns the table's offset. */
uint32_t stance_document_begin(Buffer *document, DocumentTag tag);
void stance_document_end(Buffer *document, uint32_t offset, DocumentTable table);

static inline void document_add_tag(Buffer *document, DocumentTag tag) {
    write_uint(document, tag);
}

static inline bool is_high_surrogate(uint32_t unit) {
    return unit >= 0xd800 && unit < 0xdc00;
}

/* The result is not a valid code point unless `low` is a low surrogate. */
static inline uint32_t join_surrogates(uint32_t high, uint32_t low) {
    if (low < 0xdc00 || low > 0xdfff) return high;
    return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

static inline bool is_code_point(uint32_t code) {
    return code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);
}

static inline bool is_decimal_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

#endif
