/* A batch is a loop over many entities or events, whose callbacks share one protected call.
 * Protecting each one would cost as much as running a short callback.
 *
 * A batched call that fails unwinds the loop. So a call is batched only where the core's own data
 * records what was in progress, and `recover` finishes that work exactly as if the call had
 * returned. The loop then resumes where it stopped. All other calls in a batch are protected as
 * usual. */
#ifndef STANCE_BATCH_H
#define STANCE_BATCH_H

#include "core.h"

typedef struct Batch {
    void (*loop)(Core *core, void *cursor, bool is_batched);
    void (*recover)(Core *core, const Call *failed);
} Batch;

/* Must not be called while the core's `is_in_batch` is set. */
void stance_batch_run(Core *core, Batch batch, void *cursor);

#endif
