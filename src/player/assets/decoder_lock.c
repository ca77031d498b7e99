#include "assets/decoder_lock.h"

#include <SDL.h>

/* Made on first use, and kept. It is NULL, and does nothing, where SDL has no threads. */
static SDL_mutex *mutex;

void decoders_lock(void) {
    static SDL_SpinLock making;
    SDL_AtomicLock(&making);
    if (!mutex) mutex = SDL_CreateMutex();
    SDL_AtomicUnlock(&making);
    if (mutex) SDL_LockMutex(mutex);
}

void decoders_unlock(void) {
    if (mutex) SDL_UnlockMutex(mutex);
}
