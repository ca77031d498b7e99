/* FNV-1a. Saves and the names of data folders hold hashes, so the results must not change. */
#ifndef STANCE_HASH_H
#define STANCE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    return (hash ^ value) * UINT64_C(0x100000001b3);
}

static inline uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = hash_add(hash, (unsigned char)bytes[i]);
    return hash;
}

/* Mixes in a whole 64-bit number. Unlike hash_add, it spreads the high bits over the low ones. */
static inline uint64_t hash_number(uint64_t hash, uint64_t number) {
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

/* A place for an address in a cache of 2^`bits` entries. */
static inline uint32_t hash_address(const void *address, int bits) {
    return (uint32_t)(uintptr_t)address * 0x9E3779B1U >> (32 - bits);
}

static inline uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_number(hash_bytes(hash, text, strlen(text)), 0);
}

#endif
