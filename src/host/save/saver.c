#include "save/saver.h"

Saver *stance_saver_of(stance_host *host) {
    if (host->saver) return host->saver;
    host->saver = stance_memory_new(&host->memory, 1, sizeof *host->saver);
    if (host->saver) host->saver->save.memory = host->saver->storage.memory = &host->memory;
    return host->saver;
}

void stance_saver_destroy(stance_host *host) {
    if (!host->saver) return;
    stance_buffer_free(&host->saver->save);
    stance_buffer_free(&host->saver->storage);
    stance_memory_free(&host->memory, host->saver, 1, sizeof *host->saver);
    host->saver = NULL;
}

bool stance_saver_may_retry(stance_host *host, stance_status status) {
    if (status != STANCE_NO_MEMORY || !host->memory.over_limit) return false;
    stance_heap_collect_all(host->runtime);
    return true;
}
