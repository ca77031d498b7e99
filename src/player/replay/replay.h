/* Feeds records to the input router again, and compares what happens now with what happened then.
 */
#ifndef STANCE_REPLAY_H
#define STANCE_REPLAY_H

#include "replay/input_router.h"

typedef struct Replay {
    /* Valid records. The router must be recording, with the same description table as these. */
    Reader then;
    /* Set by the first difference, and never again. */
    bool differs;
    int64_t differs_at; /* on the host's clock */
    Buffer difference;  /* in words: the moment, then a line each for then and now */
} Replay;

void replay_free(Replay *replay);

static inline bool replay_is_over(const Replay *replay) {
    return !reader_left(&replay->then);
}

/* RECORD_BEGIN or RECORD_RESTORE, whichever comes first. */
RecordKind replay_starts_with(const Replay *replay);

/* The length of the next frame, or 0 if no frame is left. */
int64_t replay_next_ticks(const Replay *replay);

/* Passes records up to and including the next of the kind `last`. False if the router refused one.
 */
bool replay_through(Replay *replay, InputRouter *router, RecordKind last);

#endif
