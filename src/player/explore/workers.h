/* Runs a round of jobs on every core.
 *
 * Job i of each round always gets copy i of the game, whichever thread takes it. So the state left
 * in scripts' locals by earlier jobs, and hence the result, does not depend on the threads. */
#ifndef STANCE_WORKERS_H
#define STANCE_WORKERS_H

#include "explore/playtest.h"

enum { USUAL_WORKERS = 16, MAX_WORKERS = 128 };

typedef struct Workers {
    Playtest *games;
    size_t count;
    int threads;
    double deadline; /* on stance_system_clock; 0 for none */
} Workers;

void workers_init(Workers *workers, const PlaytestSetup *setup, size_t count, int threads);
void workers_free(Workers *workers);

/* The time is up, or the user has asked to stop. */
bool workers_must_stop(const Workers *workers);

/* Returns when all are done. Once the workers must stop, no further job is begun. */
typedef void WorkerJob(void *context, size_t index, Playtest *game);
void workers_run(Workers *workers, size_t jobs, WorkerJob *job, void *context);

uint64_t workers_frames_played(const Workers *workers);

#endif
