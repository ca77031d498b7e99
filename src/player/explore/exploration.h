/* One run of `stance explore`. It divides its time between the search, the save check and the
 * soft-lock check, confirms their findings, and finally lists what was never reached. */
#ifndef STANCE_EXPLORATION_H
#define STANCE_EXPLORATION_H

#include "explore/findings.h"

typedef struct ExplorationPlan {
    const PlaytestSetup *setup;
    const stance_conf *conf;
    const char *goal; /* as the user wrote it, or NULL */
    double seconds;   /* of real time; 0 for no limit */
    uint64_t frames;  /* played in all; 0 for no limit */
    int threads;
} ExplorationPlan;

/* `host` has the game's scripts loaded, and is only read. Returns whether all is well: there is no
 * fault, and the goal was reached. */
bool explore(const ExplorationPlan *plan, Findings *findings, stance_host *host);

#endif
