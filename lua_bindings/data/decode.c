/* Text in any of the encodings that editors and spreadsheets save. */
#include "data/parse.h"
#include "diagnostics/sources.h"
#include "utf8.h"

typedef struct WideEncoding {
    size_t unit; /* in bytes; 0 if the text is not wide */
    bool is_big_endian;
} WideEncoding;

static bool begins(const Buffer *text, const char *mark, size_t size) {
    return text->size >= size && memcmp(text->bytes, mark, size) == 0;
}

/* Without a byte order mark, UTF-16 is recognized by the NULs in its ASCII characters, which all
 * fall at even or all at odd offsets. */
static WideEncoding find_wide_encoding(const Buffer *text) {
    enum { SAMPLE = 4096 };
    if (begins(text, "\xff\xfe\0\0", 4)) return (WideEncoding){4, false};
    if (begins(text, "\0\0\xfe\xff", 4)) return (WideEncoding){4, true};
    if (begins(text, "\xff\xfe", 2)) return (WideEncoding){2, false};
    if (begins(text, "\xfe\xff", 2)) return (WideEncoding){2, true};
    size_t size = text->size < SAMPLE ? text->size : SAMPLE;
    size_t nuls[2] = {0, 0};
    for (size_t i = 0; i < size; i++) nuls[i % 2] += !text->bytes[i];
    bool is_big_endian = nuls[0] > nuls[1];
    bool is_wide = text->size % 2 == 0 && nuls[!is_big_endian] > size / 8 &&
                   nuls[is_big_endian] <= nuls[!is_big_endian] / 8;
    return (WideEncoding){is_wide ? 2 : 0, is_big_endian};
}

static void add_character(Buffer *text, uint32_t code) {
    if (buffer_has_room(text, MAX_UTF8_SIZE)) {
        text->size += stance_utf8_encode(code, text->bytes + text->size);
    }
}

static bool replace_text(Parse *parse, Buffer *decoded) {
    stance_buffer_free(&parse->text);
    parse->text = *decoded;
    return (!decoded->no_memory && buffer_has_room(&parse->text, 1)) ||
           stance_parse_fail_memory(parse);
}

static uint32_t read_unit(Reader *reader, WideEncoding encoding) {
    const char *bytes = stance_read_bytes(reader, encoding.unit);
    uint32_t unit = 0;
    for (size_t i = 0; bytes && i < encoding.unit; i++) {
        unit = unit << 8 | (uint8_t)bytes[encoding.is_big_endian ? i : encoding.unit - 1 - i];
    }
    return unit;
}

static bool decode_wide(Parse *parse, WideEncoding encoding) {
    Buffer decoded = {.memory = parse->text.memory};
    Reader reader = reader_of(&parse->text, 0);
    bool is_sound = true;
    while (is_sound && reader_left(&reader)) {
        uint32_t code = read_unit(&reader, encoding);
        if (encoding.unit == 2 && is_high_surrogate(code)) {
            code = join_surrogates(code, read_unit(&reader, encoding));
        }
        is_sound = !reader.fault && is_code_point(code);
        if (is_sound) add_character(&decoded, code);
    }
    if (!replace_text(parse, &decoded)) return false;
    return is_sound ||
           stance_parse_fail(parse, parse->text.bytes + parse->text.size,
                             "the file's UTF-%zu is damaged or cut short", 8 * encoding.unit);
}

/* From 0x80 to 0x9f, with 0 for the unused. Every other byte is its own code. */
static const uint16_t WINDOWS_1252[32] = {
    0x20ac, 0,      0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0,      0x017d, 0,      0,      0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0,      0x017e, 0x0178};

static uint32_t code_of_byte(char byte) {
    uint8_t value = (uint8_t)byte;
    return value >= 0x80 && value < 0xa0 ? WINDOWS_1252[value - 0x80] : value;
}

/* Text in Windows-1252 is valid UTF-8 only here and there, by chance. */
static bool may_be_windows_1252(const Buffer *text) {
    size_t valid = 0, invalid = 0;
    for (size_t i = 0; i < text->size; i++) {
        if ((uint8_t)text->bytes[i] < 0x80) continue;
        if (!code_of_byte(text->bytes[i])) return false;
        uint32_t code = 0;
        size_t size = stance_utf8_decode(text->bytes + i, text->size - i, &code);
        valid += size > 0;
        invalid += size == 0;
        if (size) i += size - 1;
    }
    return valid * 16 <= invalid;
}

static bool decode_narrow(Parse *parse, bool has_mark) {
    const Buffer *text = &parse->text;
    size_t valid = stance_utf8_valid_length(text->bytes, text->size);
    if (valid == text->size) return true;
    if (has_mark || !may_be_windows_1252(text)) {
        return stance_parse_fail(parse, text->bytes + valid,
                                 "this line is not UTF-8, and the file is not Windows-1252; save "
                                 "all of it as UTF-8");
    }
    Buffer decoded = {.memory = text->memory};
    for (size_t i = 0; i < text->size; i++) add_character(&decoded, code_of_byte(text->bytes[i]));
    return replace_text(parse, &decoded);
}

bool stance_decode_text(Parse *parse) {
    Buffer *text = &parse->text;
    if (!buffer_has_room(text, 1)) return stance_parse_fail_memory(parse);
    WideEncoding wide = find_wide_encoding(text);
    if (wide.unit && !decode_wide(parse, wide)) return false;
    bool has_mark = stance_source_drop_marks(text->bytes, &text->size);
    text->size = stance_source_unify_line_ends(text->bytes, text->size);
    if (text->size && text->bytes[text->size - 1] == '\x1a') text->size--; /* DOS's end of file */
    const char *nul = memchr(text->bytes, '\0', text->size);
    if (nul) {
        return stance_parse_fail(parse, nul, "the file is not text, as it holds a zero byte%s",
                                 begins(text, "PK\3\4", 4) ? "; export the sheet as CSV" : "");
    }
    if (!decode_narrow(parse, has_mark)) return false;
    text->bytes[text->size] = '\0';
    return true;
}
