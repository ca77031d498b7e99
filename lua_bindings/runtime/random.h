/* math.random, as xoshiro256** with its state kept by the host, so that it can be saved. Draw
 * callbacks have a separate generator, so that how often a game is drawn does not change it. */
#ifndef STANCE_RANDOM_H
#define STANCE_RANDOM_H

#include <lua.h>
#include <stdint.h>

typedef struct Runtime Runtime;

typedef struct Random {
    uint64_t words[4];
} Random;

/* Replaces the functions of the math library, which is on top of the stack. */
void stance_random_open(lua_State *lua);

/* Starts both generators from the seed of the runtime's config. */
void stance_random_restart(Runtime *runtime);

/* The core's `random` hook. */
double stance_random_draw(void *context);

#endif
