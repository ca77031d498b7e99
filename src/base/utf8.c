#include "utf8.h"

static size_t size_for_lead(unsigned char lead) {
    if (lead < 0x80) return 1;
    if (lead < 0xc0 || lead > 0xf4) return 0;
    return lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

size_t stance_utf8_decode(const char *text, size_t length, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text[0];
    size_t size = size_for_lead(lead);
    *code = REPLACEMENT_CHARACTER;
    if (size == 0 || size > length) return 0;
    uint32_t value = size > 1 ? lead & 0xffU >> size : lead;
    for (size_t i = 1; i < size; i++) {
        if (!utf8_is_continuation(text[i])) return 0;
        value = value << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = value >= 0xd800 && value <= 0xdfff;
    if (value < least[size] || value > 0x10ffff || is_surrogate) return 0;
    *code = value;
    return size;
}

/* A NUL is no continuation byte, so decoding a string never reads past its end. */
size_t stance_utf8_size(const char *text) {
    uint32_t code;
    return *text ? stance_utf8_decode(text, MAX_UTF8_SIZE, &code) : 0;
}

uint32_t stance_utf8_next(const char **text) {
    uint32_t code;
    size_t size = stance_utf8_decode(*text, MAX_UTF8_SIZE, &code);
    *text += size ? size : 1;
    return code;
}

size_t stance_utf8_valid_length(const char *text, size_t length) {
    size_t at = 0;
    for (uint32_t code; at < length;) {
        size_t size = stance_utf8_decode(text + at, length - at, &code);
        if (size == 0) break;
        at += size;
    }
    return at;
}

size_t stance_utf8_encode(uint32_t code, char bytes[MAX_UTF8_SIZE]) {
    static const unsigned char leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(leads[size] | code);
    return size;
}
