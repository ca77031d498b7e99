#include "explore/workers.h"

#include <SDL.h>

#include "stop_signals.h"
#include "system.h"

/* Lua's limits on nesting assume a stack as large as a main thread's. */
enum { THREAD_STACK_SIZE = 8 << 20 };

void workers_init(Workers *workers, const PlaytestSetup *setup, size_t count, int threads) {
    *workers = (Workers){.games = stance_memory_new(NULL, count, sizeof(Playtest)),
                         .count = count,
                         .threads = threads};
    require_memory(workers->games != NULL);
    for (size_t i = 0; i < count; i++) workers->games[i].setup = setup;
    char size[16];
    SDL_SetHint(SDL_HINT_THREAD_STACK_SIZE, SDL_itoa(THREAD_STACK_SIZE, size, 10));
}

void workers_free(Workers *workers) {
    for (size_t i = 0; i < workers->count; i++) playtest_free(&workers->games[i]);
    stance_memory_free(NULL, workers->games, workers->count, sizeof(Playtest));
}

bool workers_must_stop(const Workers *workers) {
    return stop_signals_heed() || (workers->deadline && stance_system_clock() >= workers->deadline);
}

typedef struct WorkerRound {
    Workers *workers;
    size_t jobs;
    WorkerJob *job;
    void *context;
    SDL_atomic_t next;
} WorkerRound;

static int take_jobs(void *context) {
    WorkerRound *round = context;
    for (size_t index; (index = (size_t)SDL_AtomicAdd(&round->next, 1)) < round->jobs;) {
        if (workers_must_stop(round->workers)) break;
        round->job(round->context, index, &round->workers->games[index]);
        playtest_leave_thread(&round->workers->games[index]);
    }
    return 0;
}

void workers_run(Workers *workers, size_t jobs, WorkerJob *job, void *context) {
    WorkerRound round = {workers, jobs, job, context, {0}};
    SDL_Thread *threads[MAX_WORKERS];
    size_t count = SDL_min((size_t)workers->threads, jobs);
    /* If a thread cannot be made, the others do its share. */
    for (size_t i = 1; i < count; i++) threads[i] = SDL_CreateThread(take_jobs, "explore", &round);
    take_jobs(&round);
    for (size_t i = 1; i < count; i++) SDL_WaitThread(threads[i], NULL);
}

uint64_t workers_frames_played(const Workers *workers) {
    uint64_t frames = 0;
    for (size_t i = 0; i < workers->count; i++) frames += workers->games[i].frames_played;
    return frames;
}
