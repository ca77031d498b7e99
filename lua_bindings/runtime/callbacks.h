/* How the core calls scripts: the hooks of its Scripts. */
#ifndef STANCE_CALLBACKS_H
#define STANCE_CALLBACKS_H

#include <signal.h>

#include "core.h"

/* The batch in progress. Batches do not nest. */
typedef struct CallBatch {
    void (*work)(void *job);
    void *job;
    sig_atomic_t outer_call; /* the watchdog's `running` between the batch's calls */
} CallBatch;

Answer stance_callbacks_call(void *context, Slot slot, Call *call);

bool stance_callbacks_protect(void *context, void (*work)(void *job), void *job);
Answer stance_callbacks_execute(void *context, Slot slot, Call *call);
Answer stance_callbacks_test(void *context, Slot slot, Call *call);
Answer stance_callbacks_effect(void *context, Slot slot, Call *call);

#endif
