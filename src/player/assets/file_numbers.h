/* Reading the headers of media files. What lies past the end reads as zeroes. */
#ifndef STANCE_FILE_NUMBERS_H
#define STANCE_FILE_NUMBERS_H

#include <string.h>

#include "assets/asset_bytes.h"

static inline Uint32 byte_at(const AssetBytes *bytes, size_t at) {
    return at < bytes->size ? bytes->data[at] : 0;
}

static inline Uint32 big_endian_at(const AssetBytes *bytes, size_t at, int size) {
    Uint32 number = 0;
    for (int i = 0; i < size; i++) number = number << 8 | byte_at(bytes, at + (size_t)i);
    return number;
}

static inline Uint32 little_endian_at(const AssetBytes *bytes, size_t at, int size) {
    Uint32 number = 0;
    for (int i = 0; i < size; i++) number |= byte_at(bytes, at + (size_t)i) << 8 * i;
    return number;
}

static inline bool has_text_at(const AssetBytes *bytes, size_t at, const char *text) {
    size_t length = strlen(text);
    return at <= bytes->size && length <= bytes->size - at &&
           memcmp(bytes->data + at, text, length) == 0;
}

#endif
