/* Seeded random numbers for tests (SplitMix64). */
#ifndef STANCE_TESTS_TEST_RANDOM_H
#define STANCE_TESTS_TEST_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct TestRandom {
    uint64_t state;
} TestRandom;

static inline uint64_t random_next(TestRandom *random) {
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* From 0 up to `limit`, which is left out. */
static inline unsigned random_below(TestRandom *random, uint64_t limit) {
    return (unsigned)(random_next(random) % limit);
}

/* Never, for odds of 0. */
static inline bool one_in(TestRandom *random, unsigned odds) {
    return odds && random_below(random, odds) == 0;
}

#define PICK(random, array) ((array)[random_below(random, sizeof(array) / sizeof *(array))])

#endif
