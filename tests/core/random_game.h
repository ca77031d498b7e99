/* A random game: machines from random_chart_write, callbacks that act at random, and an outside
 * that sends, presses and spawns. It is audited throughout. Games of one seed and options are the
 * same. */
#ifndef STANCE_TESTS_RANDOM_GAME_H
#define STANCE_TESTS_RANDOM_GAME_H

#include "audit.h"

enum { RANDOM_GAME_MACHINES = 3 };

typedef struct GameOptions {
    bool is_steady;                      /* nothing in it depends on the length of a frame */
    unsigned failure_odds, refusal_odds; /* of a callback, of an allocation; 0 is never */
    Tuning tuning;                       /* or all zeroes for the usual */
} GameOptions;

typedef struct RandomGame {
    CoreFixture *fixture;
    GameOptions options;
    RandomChart models[RANDOM_GAME_MACHINES];
    TestText text; /* of the machines */
    TestRandom inside, outside;
    uint64_t entity_data[MAX_AUDITED]; /* each entity's data, on which its conditions depend */
    size_t calls_left;                 /* before the core counts as hung */
    Audit audit;
} RandomGame;

void random_game_begin(RandomGame *game, uint64_t seed, GameOptions options);
/* Despawns all, so that every entry must have had its exit, and closes the fixture. */
void random_game_end(RandomGame *game);

/* Does something from outside, in no time. */
void random_game_act(RandomGame *game);
void random_game_update(RandomGame *game, Ticks dt);
/* Of the machines as they are. */
void random_game_reload(RandomGame *game);
void random_game_edit(RandomGame *game);
bool random_game_has_held(const RandomGame *game);

#endif
