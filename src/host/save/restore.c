/* Restoring a save. The new game is built beside the running one, and replaces it only when nothing
 * more can fail.
 *
 * If no machine has changed since the save, entities are built on the current charts, and continue
 * exactly as they would have. Otherwise they are built on the save's outlines, and then
 * migrated. */
#include "hooks.h"
#include "loader/loader.h"
#include "reload/defaults.h"
#include "save/saver.h"
#include "serialize/lasting_data.h"
#include "snapshot/outline.h"

typedef struct Restoring {
    Saving saving; /* to compare machines with, and for its snapshot */
    Reader in;
    Random random;
    bool release;  /* release held entities, since the scripts differ from those that failed */
    bool migrates; /* if so, the snapshot's charts are outlines, owned here until migrated */
    Simulation play;
    Migration *migration;
    NameLookup names;
    char missing[MESSAGE_SIZE], copied[MESSAGE_SIZE]; /* warnings of names that are gone */
} Restoring;

static void swap_games(Core *core, Simulation *other) {
    Simulation playing = core->play;
    core->play = *other;
    *other = playing;
}

/* ---- Machines ------------------------------------------------------------------------------- */

static Reader read_part(Reader *in) {
    size_t size;
    const uint8_t *bytes = (const uint8_t *)stance_read_text(in, &size);
    return (Reader){.at = bytes, .end = bytes + size, .version = in->version};
}

static void add_chart(Restoring *restoring, Chart *chart) {
    const Core *core = &restoring->saving.host->core;
    Snapshot *snapshot = &restoring->saving.snapshot;
    const SymbolEntry *name = &core->symbols.entries.items[chart->name - 1];
    const Chart *last =
        snapshot->charts.count ? snapshot->charts.items[snapshot->charts.count - 1] : NULL;
    bool is_next = !last || strcmp(core_text(core, last->name), name->text) < 0;
    reader_check(&restoring->in, is_next && strlen(name->text) == name->length,
                 "its machines are misnamed or out of order");
    snapshot->charts.items[snapshot->charts.count++] = chart;
}

/* The current chart that serializes to exactly these bytes, if any. */
static Chart *find_twin(lua_State *lua, Saving *saving, Reader part) {
    const Core *core = &saving->host->core;
    Reader head = part;
    size_t length;
    const char *text = stance_read_text(&head, &length);
    Symbol name = stance_symbols_find(&core->symbols, text, length);
    Chart *chart = stance_core_machine(core, core_text(core, name), NULL);
    if (!chart || (chart->flags & CHART_OUTLINE)) return NULL;
    Text unused = stance_text_over(saving->refusal, sizeof saving->refusal);
    bool is_same = stance_saving_describe(lua, saving, chart, &unused) &&
                   saving->machine.size == reader_left(&part) &&
                   memcmp(saving->machine.bytes, part.at, saving->machine.size) == 0;
    return is_same ? chart : NULL;
}

static bool find_twins(lua_State *lua, Restoring *restoring, uint32_t count) {
    for (; count > 0; count--) {
        Chart *twin = find_twin(lua, &restoring->saving, read_part(&restoring->in));
        if (!twin) return false;
        add_chart(restoring, twin);
    }
    return true;
}

static void read_outline(lua_State *lua, Restoring *restoring) {
    Reader *in = &restoring->in;
    Reader part = read_part(in);
    Chart *outline = stance_outline_read(&restoring->saving.host->core, &part);
    if (outline) {
        add_chart(restoring, outline);
        stance_lasting_unpack_defaults(lua, &part, &restoring->names, outline);
    }
    if (!reader_check(&part, !reader_left(&part), "a machine goes on after its end") &&
        !in->fault) {
        *in = part;
    }
}

static void read_machines(lua_State *lua, Restoring *restoring) {
    Reader *in = &restoring->in;
    Snapshot *snapshot = &restoring->saving.snapshot;
    uint32_t count = stance_read_count(in, 1);
    Memory *memory = &restoring->saving.host->memory;
    if (!reader_check_memory(in, LIST_RESERVE(memory, snapshot->charts, count))) return;
    Reader first = *in;
    if (!restoring->release && find_twins(lua, restoring, count)) return;
    *in = first;
    snapshot->charts.count = 0;
    restoring->migrates = true;
    for (; count > 0 && !in->fault; count--) read_outline(lua, restoring);
}

/* ---- The whole ------------------------------------------------------------------------------ */

static void read_head(Restoring *restoring) {
    Reader *in = &restoring->in;
    uint64_t any_bits = 0;
    for (size_t i = 0; i < RANDOM_WORDS; i++) {
        restoring->random.words[i] = read_word(in);
        any_bits |= restoring->random.words[i];
    }
    reader_check(in, any_bits, "its random generator is all zeroes");
    restoring->release =
        read_bool(in) && read_word(in) != stance_loader_fingerprint(restoring->saving.host->loader);
}

/* The core only works on its own Simulation, so swap the new one in temporarily. */
static void read_game(Restoring *restoring) {
    Core *core = &restoring->saving.host->core;
    Snapshot *snapshot = &restoring->saving.snapshot;
    swap_games(core, &restoring->play);
    stance_snapshot_read(core, snapshot, &restoring->in);
    if (restoring->migrates && !restoring->in.fault) {
        restoring->migration = stance_migration_plan_restore(
            core, snapshot->charts.items, snapshot->charts.count, restoring->release);
        reader_check_memory(&restoring->in, restoring->migration);
    }
    swap_games(core, &restoring->play);
}

static void read_save(lua_State *lua, void *context) {
    Restoring *restoring = context;
    stance_name_lookup_begin(lua, &restoring->names);
    read_head(restoring);
    read_machines(lua, restoring);
    if (!restoring->in.fault) read_game(restoring);
    if (restoring->in.fault) return;
    stance_lasting_restore(lua, &restoring->in, &restoring->names, &restoring->saving.snapshot,
                           restoring->play.index_count);
    Text missing = stance_text_over(restoring->missing, sizeof restoring->missing);
    Text copied = stance_text_over(restoring->copied, sizeof restoring->copied);
    stance_name_lookup_describe(lua, &restoring->names, &missing, &copied);
}

static void commit(stance_host *host, Restoring *restoring) {
    swap_games(&host->core, &restoring->play);
    stance_play_free(&host->core, &restoring->play);
    stance_heap_tidy(host->runtime);
    host->runtime->random = restoring->random;
    host->waits.entity = 0;
    stance_host_forget_faults(host);
    stance_hooks_tell_restore(host);
    if (restoring->migration) stance_defaults_migrate(host->runtime, restoring->migration);
    if (restoring->missing[0]) stance_host_log(host, STANCE_WARNING, restoring->missing);
    if (restoring->copied[0]) stance_host_log(host, STANCE_WARNING, restoring->copied);
}

static void abandon(Core *core, Restoring *restoring) {
    const Snapshot *snapshot = &restoring->saving.snapshot;
    if (restoring->migration) stance_migration_cancel(restoring->migration);
    stance_play_free(core, &restoring->play);
    for (size_t i = 0; restoring->migrates && i < snapshot->charts.count; i++) {
        stance_chart_free(core, snapshot->charts.items[i]);
    }
}

/* For a moment there are two games, and each may be as large as the limit allows. */
static void make_room_for_second_game(stance_host *host) {
    Memory *memory = &host->memory;
    size_t limit = memory->limit;
    stance_heap_lift_limit(&host->runtime->heap);
    if (limit < SIZE_MAX - memory->used) memory->limit = memory->used + limit;
}

static stance_status restore(stance_host *host, Reader body) {
    Core *core = &host->core;
    size_t symbols = core->symbols.entries.count;
    Restoring restoring = {.saving.host = host, .in = body};
    stance_status status = stance_host_protect(host, "stance_restore", read_save, &restoring);
    stance_heap_restore_limit(host->runtime);
    if (status == STANCE_OK && restoring.in.fault) {
        status = stance_saver_refuse(host, ENVELOPE_SAVE, &restoring.in);
    }
    if (status == STANCE_OK) {
        commit(host, &restoring);
    } else {
        abandon(core, &restoring);
        /* Drop the new symbols, unless a file that was read or run meanwhile may use them. */
        if (!restoring.names.ran_files)
            stance_symbols_keep_first(&core->symbols, core->memory, symbols);
    }
    stance_saving_free(&restoring.saving);
    return status;
}

stance_status stance_restore(stance_host *host, const void *bytes, size_t size) {
    stance_status status = stance_host_begin(host, __func__);
    if (status != STANCE_OK) return status;
    if (!bytes && size)
        return stance_host_end(host, stance_host_fail_null(host, __func__, "bytes"));
    Reader body;
    status = stance_saver_open(host, ENVELOPE_SAVE, bytes, size, &body);
    if (status == STANCE_OK) {
        status = restore(host, body);
        if (stance_saver_may_retry(host, status)) {
            make_room_for_second_game(host);
            status = restore(host, body);
        }
    }
    return host_end_migration(host, status);
}
