/* A batch is a loop over many entities or events, which shares one protected call of the scripts'
 * side among its callbacks. Protecting each would cost as much as a short callback does.
 *
 * A batched call that fails unwinds the loop. So one is made only where the core's own data says
 * what was under way, and `recover` finishes that exactly as if the call had returned. The loop
 * then starts again where it had got to. All other calls in a batch are protected as usual. */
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
