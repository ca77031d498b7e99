/* A random game: machines from sketches, callbacks that act on a whim, and an outside that sends,
 * presses and spawns. It is audited throughout. Trials of one seed and temper are the same. */
#ifndef STANCE_TESTS_RANDOM_GAME_H
#define STANCE_TESTS_RANDOM_GAME_H

#include "audit.h"

enum { TRIAL_MACHINES = 3 };

typedef struct Temper {
    bool is_steady;                      /* nothing in it depends on the length of a frame */
    unsigned failure_odds, refusal_odds; /* of a callback, of an allocation; 0 is never */
} Temper;

typedef struct Trial {
    Rig *rig;
    Temper temper;
    Sketch sketches[TRIAL_MACHINES];
    Page text; /* of the machines */
    Dice whims, outside;
    uint64_t moods[MOST_AUDITED]; /* each entity's data, on which its conditions depend */
    size_t calls_left;            /* before the core counts as hung */
    Audit audit;
} Trial;

void trial_begin(Trial *trial, uint64_t seed, Temper temper);
/* Despawns all, so that every entry must have had its exit, and closes the rig. */
void trial_end(Trial *trial);

/* Does something from outside, in no time. */
void trial_meddle(Trial *trial);
void trial_update(Trial *trial, Ticks dt);
/* Of the machines as they are. */
void trial_reload(Trial *trial);
void trial_edit(Trial *trial);
bool trial_has_held(const Trial *trial);

#endif
