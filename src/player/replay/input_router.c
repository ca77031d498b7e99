#include "replay/input_router.h"

#include "api/exact_time.h"
#include "bindings_support.h"

void router_init(InputRouter *router, stance_host *host) {
    *router = (InputRouter){.host = host, .controls.host = host, .storage.host = host};
}

void router_free(InputRouter *router) {
    controls_free(&router->controls);
    storage_table_free(&router->storage);
    stance_buffer_free(&router->slot_names);
    description_cache_clear(&router->description_cache);
}

/* ---- Observations --------------------------------------------------------------------------- */

static void on_step(void *context, const stance_step *step);

/* Stops tracing once the budget is spent, which saves time in a crowd. */
static bool takes_observation(InputRouter *router) {
    if (!router->is_dispatching || !router->recording || router->is_cut_short) return false;
    if (!router->limits_observations) return true;
    if (!observation_budget_is_spent(router->budget)) {
        router->budget.spent++;
        return true;
    }
    router->is_cut_short = true;
    record_write(&router->recording->records, &(Record){.kind = RECORD_MORE_OBSERVATIONS});
    stance_remove_trace(router->host, on_step, router);
    return false;
}

static void add_observation(InputRouter *router, Observation observation) {
    buffer_add_varint(&router->recording->records, RECORD_OBSERVATION);
    observation_write(&router->recording->records, &observation);
}

static void on_step(void *context, const stance_step *step) {
    InputRouter *router = context;
    if (observation_is_wanted_for(step) && takes_observation(router))
        add_observation(router, observation_of_step(&router->description_cache,
                                                    &router->recording->descriptions, step));
}

void router_on_print(InputRouter *router, const char *text) {
    if (!takes_observation(router)) return;
    const char *machine = "";
    uint64_t entity = stance_host_caller(router->host, &machine);
    add_observation(router,
                    observation_of_print(&router->recording->descriptions,
                                         stance_host_ticks(router->host), entity, machine, text));
}

static void listen_to_steps(InputRouter *router) {
    require_memory(stance_add_trace(router->host, on_step, router) == STANCE_OK);
}

void router_record_into(InputRouter *router, Recording *recording) {
    router->recording = recording;
    description_cache_clear(&router->description_cache);
    if (recording) {
        listen_to_steps(router);
    } else {
        stance_remove_trace(router->host, on_step, router);
    }
}

/* ---- Records -------------------------------------------------------------------------------- */

static bool was_done(stance_status status) {
    return status == STANCE_OK || status == STANCE_SCRIPT_ERROR;
}

static bool restore(InputRouter *router, const Record *record) {
    if (stance_restore(router->host, record->text, record->size) != STANCE_OK) return false;
    description_cache_clear(&router->description_cache);
    if (router->media) media_stop_loops(router->media);
    controls_unstick(&router->controls);
    return true;
}

static const RecordKind command_records[] = {
    [COMMAND_SEND] = RECORD_SEND, [COMMAND_FORCE] = RECORD_FORCE, [COMMAND_CHANGE] = RECORD_CHANGE};

Record record_of_command(const DebugCommand *command) {
    return (Record){command_records[command->kind], .entity = command->entity,
                    .text = command->text, .size = command->size, .value = command->value};
}

static void apply_command(InputRouter *router, const Record *record) {
    DebugCommand command = {COMMAND_SEND, record->entity, record->text, record->size,
                            record->value};
    while (command_records[command.kind] != record->kind) command.kind++;
    debug_command_apply(router->host, &command);
}

static bool take(InputRouter *router, const Record *record) {
    switch (record->kind) {
    case RECORD_UPDATE: return was_done(stance_host_update_ticks(router->host, record->ticks));
    case RECORD_BEGIN: return stance_spawn(router->host, "main", NULL, NULL, 0) != 0;
    case RECORD_STORAGE: return storage_table_unpack(&router->storage, record->text, record->size);
    case RECORD_SLOT: names_add(&router->slot_names, record->text); return true;
    case RECORD_RESTORE: return restore(router, record);
    case RECORD_SEND:
    case RECORD_FORCE:
    case RECORD_CHANGE: apply_command(router, record); return true;
    default:
        if (record->kind == RECORD_RESET) router->slot_names.size = 0;
        controls_take(&router->controls, record);
        return true;
    }
}

bool router_dispatch(InputRouter *router, const Record *record) {
    Buffer *records = router->recording ? &router->recording->records : NULL;
    size_t before = records ? records->size : 0;
    if (records) record_write(records, record);
    if (record->kind == RECORD_UPDATE) observation_budget_add_frame(&router->budget);
    router->is_cut_short = false;
    router->is_dispatching = true;
    bool passed = take(router, record);
    if (router->controls.rebound) controls_unstick(&router->controls);
    router->is_dispatching = false;
    if (!records) return passed;
    if (router->is_cut_short) listen_to_steps(router);
    if (!passed) records->size = before;
    router->recorded += passed;
    return passed;
}

bool router_dispatch_all(InputRouter *router, Reader records) {
    bool passed = true;
    for (Record record; record_read(&records, &record);) passed &= router_dispatch(router, &record);
    return passed;
}

bool router_snapshot(InputRouter *router, Buffer *records) {
    const void *save;
    size_t size;
    if (!storage_table_pack(&router->storage) ||
        stance_save(router->host, &save, &size) != STANCE_OK)
        return false;
    const Buffer *storage = &router->storage.packed;
    record_write(records, &(Record){.kind = RECORD_RESET});
    record_write_bytes(records, RECORD_STORAGE, storage->bytes, storage->size);
    for (const char *slot = NULL; (slot = names_next(&router->slot_names, slot));)
        record_write_bytes(records, RECORD_SLOT, slot, strlen(slot));
    controls_snapshot(&router->controls, records);
    record_write_bytes(records, RECORD_RESTORE, save, size);
    return true;
}
