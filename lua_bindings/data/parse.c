#include "data/parse.h"

#include <math.h>
#include <stdlib.h>

uint32_t stance_parse_line(const Parse *parse, const char *at) {
    uint32_t line = 1;
    for (const char *byte = parse->text.bytes; byte < at; byte++) line += *byte == '\n';
    return line;
}

bool stance_parse_fail(Parse *parse, const char *at, const char *format, ...) {
    parse->line = stance_parse_line(parse, at);
    va_list arguments;
    va_start(arguments, format);
    stance_text_add_list(&parse->why, format, arguments);
    va_end(arguments);
    return false;
}

bool stance_parse_fail_memory(Parse *parse) {
    parse->no_memory = true;
    return false;
}

bool stance_parse_finish(Parse *parse) {
    bool fitted = !parse->document.no_memory && parse->document.size < UINT32_MAX;
    return fitted || stance_parse_fail_memory(parse);
}

static bool read_integer(const char *text, const char *end, int64_t *integer) {
    bool is_negative = *text == '-';
    uint64_t largest = (uint64_t)INT64_MAX + is_negative;
    uint64_t size = 0;
    for (text += !is_decimal_digit(*text); text < end; text++) {
        if (!is_decimal_digit(*text) || size > largest / 10) return false;
        size = size * 10 + (uint64_t)(*text - '0');
    }
    if (size > largest) return false;
    *integer = is_negative && size ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    return true;
}

/* Scripts run in the plain locale, so strtod takes a decimal point. */
bool stance_parse_number(const char *text, const char *end, ParsedNumber *number) {
    number->is_integer = *text != '.' && read_integer(text, end, &number->integer);
    number->real = number->is_integer ? (double)number->integer : strtod(text, NULL);
    return isfinite(number->real);
}

void stance_document_add_number(Buffer *document, const ParsedNumber *number) {
    document_add_tag(document, number->is_integer ? DOCUMENT_INTEGER : DOCUMENT_FLOAT);
    if (number->is_integer) {
        write_int(document, number->integer);
    } else {
        write_float(document, number->real);
    }
}

void stance_document_add_string(Buffer *document, const char *text, size_t length) {
    document_add_tag(document, DOCUMENT_STRING);
    stance_write_text(document, text, length);
}

uint32_t stance_document_begin(Buffer *document, DocumentTag tag) {
    uint32_t offset = (uint32_t)document->size;
    document_add_tag(document, tag);
    stance_write_bytes(document, &(DocumentTable){0}, sizeof(DocumentTable));
    return offset;
}

void stance_document_end(Buffer *document, uint32_t offset, DocumentTable table) {
    table.end = (uint32_t)document->size;
    if (!document->no_memory) memcpy(document->bytes + offset + 1, &table, sizeof table);
}
