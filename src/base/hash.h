/* FNV-1a. A save may hold the hash of its scripts, so the results must not change. */
#ifndef STANCE_HASH_H
#define STANCE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    return (hash ^ value) * UINT64_C(0x100000001b3);
}

static inline uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = hash_add(hash, (unsigned char)bytes[i]);
    return hash;
}

#endif
