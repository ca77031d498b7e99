/* A whole game that uses most of Stance, for the tests that need everything at once: scenes,
 * stacks, regions, history, sequences, deferral, random numbers and a game function. */
#ifndef STANCE_TESTS_BATTLE_H
#define STANCE_TESTS_BATTLE_H

#include "game.h"

/* Writes the scripts. They need battle_roll as "dice.roll". */
void battle_write(Game *game);
stance_status battle_roll(stance_call *call, void *context);

typedef struct BattleRecord {
    uint64_t hash; /* of every traced step */
    int steps;
    int failures;
} BattleRecord;

/* Loads and plays a battle, with a pause and a reload on the way. It asserts nothing of the host,
 * so any thread may call it. */
BattleRecord battle_play(Game *game);

#endif
