/* Random play. Each burst has its own style and omits some actions, so that a jump is not always
 * interrupted by the pause menu. */
#ifndef STANCE_RANDOM_INPUT_H
#define STANCE_RANDOM_INPUT_H

#include "explore/input_track.h"
#include "hash.h"

/* Any number is a seed. */
typedef struct Rng {
    uint64_t state;
} Rng;

static inline uint64_t rng_next(Rng *rng) {
    rng->state += UINT64_C(0x9e3779b97f4a7c15);
    return hash_number(hash_number(rng->state, rng->state >> 31), 0);
}

/* `limit` is not 0. */
static inline size_t rng_below(Rng *rng, size_t limit) {
    return (size_t)(rng_next(rng) % limit);
}

static inline bool rng_one_in(Rng *rng, size_t odds) {
    return rng_below(rng, odds) == 0;
}

/* The game is sampled after each move. */
enum { FRAMES_PER_MOVE = 4 };

typedef enum PlayStyle { STYLE_TAP, STYLE_HOLD_ONE, STYLE_HOLD_MANY, STYLE_WAIT } PlayStyle;

/* All zeroes is none. */
typedef struct InputPolicy {
    PlayStyle style;
    HeldActions choices;
    HeldActions pinned; /* stay down for the whole burst */
    size_t patience;    /* moves between changes, on average */
} InputPolicy;

typedef struct RandomInput {
    Rng rng;
    InputPolicy policy;
    HeldActions held;
} RandomInput;

/* `held` is what is down already, and `earlier` the policy that led here. What has just worked is
 * likely to work again, so half of the time that policy is kept, or nearly so. */
RandomInput random_input_begin(uint64_t seed, int action_count, HeldActions held,
                               InputPolicy earlier);

/* Adds the frames of one move. */
void random_input_add_move(RandomInput *input, InputTrack *track);

#endif
