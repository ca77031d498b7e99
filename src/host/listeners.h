/* A list of the game's callbacks, which may be changed while they are being called. */
#ifndef STANCE_LISTENERS_H
#define STANCE_LISTENERS_H

#include "allocator.h"

typedef void (*AnyFunction)(void); /* cast back to its own type to be called */

typedef struct Listener {
    AnyFunction function; /* NULL once removed */
    void *context;
    bool is_replaceable; /* the one listener of stance_set_trace */
} Listener;

typedef struct Listeners {
    LIST(Listener) list;
    bool is_calling; /* while set, a removed listener stays in the list */
    bool has_removed;
} Listeners;

/* Appends a listener, or replaces a matching one. False when memory runs out. */
bool stance_listeners_put(Listeners *listeners, Memory *memory, Listener listener);
void stance_listeners_remove(Listeners *listeners, Listener listener);

/* Invokes `call` for each listener, except those added during the loop. */
void stance_listeners_call(Listeners *listeners, void (*call)(Listener listener, const void *news),
                           const void *news);

#endif
