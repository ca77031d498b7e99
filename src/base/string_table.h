/* The phrases that a recording's checks are made of. Each is kept once, and known by its number, so
 * two checks say the same exactly if their bytes are the same.
 *
 * A phrase is a machine's name, a line end, and what its entity did. */
#ifndef STANCE_STRING_TABLE_H
#define STANCE_STRING_TABLE_H

#include "append.h"

/* From hashes to numbers. All zeroes is an empty one, here and below. */
typedef struct HashIndex {
    Buffer cells;
    size_t count;
} HashIndex;

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_number(uint64_t hash, uint64_t number) {
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static inline uint64_t hash_text(uint64_t hash, const char *text) {
    for (; *text; text++) hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return hash_number(hash, 0);
}

bool hash_index_find(const HashIndex *index, uint64_t hash, uint64_t *number);
void hash_index_add(HashIndex *index, uint64_t hash, uint64_t number);
void hash_index_free(HashIndex *index);

typedef struct Phrases {
    Buffer texts;  /* each with its NUL */
    Buffer starts; /* of size_t */
    HashIndex index;
} Phrases;

/* Adds it if it is new. Numbers count from 0. */
uint64_t phrases_number(Phrases *phrases, const char *text);
const char *phrases_text(const Phrases *phrases, uint64_t number);
size_t phrases_count(const Phrases *phrases);
void phrases_free(Phrases *phrases);

#endif
