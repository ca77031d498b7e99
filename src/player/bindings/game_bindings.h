/* The globals `input` and `game`. They read only what has passed the gate, and change nothing
 * themselves: `game` leaves requests, for the end of the frame. */
#ifndef STANCE_PLAYER_BINDINGS_H
#define STANCE_PLAYER_BINDINGS_H

#include "input/input_router.h"

enum { SLOT_NAME_SIZE = 65, MAX_REQUESTS = 64 };

typedef struct SlotRequest {
    bool load; /* else save */
    char slot[SLOT_NAME_SIZE];
} SlotRequest;

typedef struct Requests {
    bool quit;
    size_t count;
    SlotRequest slots[MAX_REQUESTS]; /* in the order asked */
} Requests;

/* Call them before loading. Their arguments must outlive the host. False when memory runs out. */
bool input_bindings_open(InputRouter *router);
bool game_bindings_open(InputRouter *router, Requests *requests);

/* Whether it is fit to be a file's name on any system, and so cannot lead out of a folder. */
bool slot_name_is_sound(const char *name, size_t size);

#endif
