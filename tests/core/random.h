/* Seeded random numbers for tests (SplitMix64). */
#ifndef STANCE_TESTS_DICE_H
#define STANCE_TESTS_DICE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Dice {
    uint64_t state;
} Dice;

static inline uint64_t dice_next(Dice *dice) {
    uint64_t bits = dice->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* From 0 up to `sides`, which is left out. */
static inline unsigned roll(Dice *dice, uint64_t sides) {
    return (unsigned)(dice_next(dice) % sides);
}

/* Never, for odds of 0. */
static inline bool one_in(Dice *dice, unsigned odds) {
    return odds && roll(dice, odds) == 0;
}

#define PICK(dice, array) ((array)[roll(dice, sizeof(array) / sizeof *(array))])

#endif
