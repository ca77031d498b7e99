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

stance_status stance_saver_open(stance_host *host, EnvelopeKind kind, const void *bytes,
                                size_t size, Reader *body) {
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    if (stance_envelope_open(kind, bytes, size, body, &why)) return STANCE_OK;
    return stance_host_fail(host, STANCE_BAD_DATA, "%s", buffer);
}

stance_status stance_saver_refuse(stance_host *host, EnvelopeKind kind, const Reader *body) {
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    stance_envelope_explain(kind, body, &why);
    stance_status status = body->no_memory    ? STANCE_NO_MEMORY
                           : body->over_limit ? STANCE_LIMIT
                                              : STANCE_BAD_DATA;
    return stance_host_fail(host, status, "%s", buffer);
}
