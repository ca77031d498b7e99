#include "batch.h"

#include "calls.h"

typedef struct BatchJob {
    Core *core;
    Batch batch;
    void *cursor;
} BatchJob;

static void do_job(void *context) {
    const BatchJob *job = context;
    job->batch.loop(job->core, job->cursor, true);
}

void stance_batch_run(Core *core, Batch batch, void *cursor) {
    BatchJob job = {core, batch, cursor};
    while (core->scripts.protect) {
        core->is_in_batch = true;
        bool has_ended = core->scripts.protect(core->scripts.context, do_job, &job);
        core->is_in_batch = false;
        if (has_ended) return;
        Call failed = core->call;
        if (!failed.entity) break;
        core->call.entity = NULL;
        stance_calls_hold(core, failed.entity);
        batch.recover(core, &failed);
    }
    batch.loop(core, cursor, false);
}
