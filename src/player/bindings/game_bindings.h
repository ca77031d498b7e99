/* The global `game`. Saving, loading and quitting are requests, which wait for the frame's end. */
#ifndef STANCE_GAME_BINDINGS_H
#define STANCE_GAME_BINDINGS_H

#include "input/controls.h"
#include "storage/slots.h"

enum { MAX_REQUESTS = 64 };

typedef struct SlotRequest {
    bool load; /* else save */
    char slot[SLOT_NAME_SIZE];
} SlotRequest;

typedef struct Requests {
    bool quit;
    size_t count;
    SlotRequest slots[MAX_REQUESTS]; /* in the order asked */
} Requests;

/* Call it before loading. `slot_names` lists the slots that hold a save; see names_have. The
 * arguments must outlive the host. False when memory runs out. */
bool game_bindings_open(Controls *controls, Buffer *slot_names, Requests *requests);

#endif
