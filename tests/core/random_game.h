/* A random game: machines from sketches, callbacks that act on a whim, and an outside that sends,
 * presses and spawns. It is audited throughout. Trials of one seed and temper are the same. */
#ifndef STANCE_TESTS_RANDOM_GAME_H
#define STANCE_TESTS_RANDOM_GAME_H

#include "audit.h"

enum { RANDOM_GAME_MACHINES = 3 };

typedef struct Temper {
    bool is_steady;                      /* nothing in it depends on the length of a frame */
    unsigned failure_odds, refusal_odds; /* of a callback, of an allocation; 0 is never */
} Temper;

typedef struct RandomGame {
    CoreFixture *fixture;
    Temper temper;
    Sketch sketches[RANDOM_GAME_MACHINES];
    Page text; /* of the machines */
    Dice whims, outside;
    uint64_t moods[MAX_AUDITED]; /* each entity's data, on which its conditions depend */
    size_t calls_left;           /* before the core counts as hung */
    Audit audit;
} RandomGame;

void random_game_begin(RandomGame *game, uint64_t seed, Temper temper);
/* Despawns all, so that every entry must have had its exit, and closes the rig. */
void random_game_end(RandomGame *game);

/* Does something from outside, in no time. */
void random_game_meddle(RandomGame *game);
void random_game_update(RandomGame *game, Ticks dt);
/* Of the machines as they are. */
void random_game_reload(RandomGame *game);
void random_game_edit(RandomGame *game);
bool random_game_has_held(const RandomGame *game);

#endif
