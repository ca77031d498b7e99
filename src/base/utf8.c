#include "utf8.h"

enum { REPLACEMENT = 0xfffd };

static size_t decode(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 1, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    size_t size = bytes[0] < 0x80   ? 1
                  : bytes[0] < 0xc0 ? 0
                  : bytes[0] < 0xe0 ? 2
                  : bytes[0] < 0xf0 ? 3
                                    : 4;
    *code = size > 1 ? bytes[0] & 0xffU >> size : bytes[0];
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    bool is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= least[size] && *code <= 0x10ffff && !is_surrogate ? size : 0;
}

size_t utf8_size(const char *text) {
    uint32_t code;
    return decode(text, &code);
}

uint32_t utf8_take(const char **text) {
    uint32_t code;
    size_t size = decode(*text, &code);
    *text += size ? size : 1;
    return size ? code : REPLACEMENT;
}

void utf8_add(Buffer *text, uint32_t code) {
    static const unsigned char leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    unsigned char *bytes = buffer_extend(text, size);
    for (size_t i = size - 1; i > 0; i--, code >>= 6) bytes[i] = 0x80 | (code & 0x3f);
    bytes[0] = (unsigned char)(leads[size] | code);
}
