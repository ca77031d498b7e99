/* Writing a save: the generator, the machines, the core's game, and then the scripts' data. */
#include "loader/loader.h"
#include "save/saver.h"
#include "serialize/lasting_data.h"
#include "snapshot/outline.h"

static void renew_packer(lua_State *lua, Saving *saving) {
    stance_packer_destroy(saving->packer);
    saving->packer = stance_packer_create(&saving->host->memory);
    if (!saving->packer) stance_heap_fail(lua);
}

bool stance_saving_describe(lua_State *lua, Saving *saving, const Chart *chart, Text *why) {
    Buffer *machine = &saving->machine;
    machine->memory = &saving->host->memory;
    machine->size = 0;
    renew_packer(lua, saving);
    stance_outline_write(&saving->host->core, chart, machine);
    bool packed = stance_lasting_pack_defaults(lua, saving->packer, chart, machine, why);
    if (machine->no_memory) stance_heap_fail(lua);
    return packed;
}

void stance_saving_free(Saving *saving) {
    stance_packer_destroy(saving->packer);
    if (saving->machine.memory) stance_buffer_free(&saving->machine);
    stance_snapshot_free(&saving->host->memory, &saving->snapshot);
}

static void write_save(lua_State *lua, void *context) {
    Saving *saving = context;
    stance_host *host = saving->host;
    Snapshot *snapshot = &saving->snapshot;
    if (!stance_saver_of(host) || !stance_snapshot_survey(&host->core, snapshot)) {
        stance_heap_fail(lua);
    }
    Buffer *out = &host->saver->save;
    stance_envelope_begin(out, ENVELOPE_SAVE);
    for (size_t i = 0; i < RANDOM_WORDS; i++) write_word(out, host->runtime->random.words[i]);
    write_uint(out, snapshot->has_held);
    if (snapshot->has_held) write_word(out, stance_loader_fingerprint(host->loader));

    write_uint(out, snapshot->charts.count);
    Text about_defaults = stance_text_over(saving->refusal, sizeof saving->refusal);
    bool has_defaults = true;
    for (size_t i = 0; has_defaults && i < snapshot->charts.count; i++) {
        has_defaults =
            stance_saving_describe(lua, saving, snapshot->charts.items[i], &about_defaults);
        stance_write_text(out, (const char *)saving->machine.bytes, saving->machine.size);
    }
    stance_snapshot_write(&host->core, snapshot, out);

    /* Pack the data even if the defaults were refused: they are copied into each `self`, whose path
     * makes a better error message. */
    char buffer[MESSAGE_SIZE];
    Text why = stance_text_over(buffer, sizeof buffer);
    renew_packer(lua, saving);
    if (!stance_lasting_pack(lua, saving->packer, snapshot, out, &why)) {
        memcpy(saving->refusal, buffer, why.length + 1);
    }
    if (out->no_memory) stance_heap_fail(lua);
    stance_envelope_end(out);
}

static stance_status save(stance_host *host) {
    Saving saving = {.host = host};
    stance_status status = stance_host_protect(host, "stance_save", write_save, &saving);
    stance_saving_free(&saving);
    if (status != STANCE_OK || !saving.refusal[0]) return status;
    return stance_host_fail(host, STANCE_BAD_DATA, "cannot save: %s", saving.refusal);
}

stance_status stance_save(stance_host *host, const void **bytes, size_t *size) {
    stance_status status = host_check_outside(host, __func__);
    if (status != STANCE_OK) return status;
    if (!bytes || !size) return stance_host_fail_null(host, __func__, bytes ? "size" : "bytes");
    host_catch_up(host);
    status = save(host);
    if (stance_saver_may_retry(host, status)) status = save(host);
    *bytes = status == STANCE_OK ? host->saver->save.bytes : NULL;
    *size = status == STANCE_OK ? host->saver->save.size : 0;
    return status;
}
