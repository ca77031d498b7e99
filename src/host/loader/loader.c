/* When to load, and what to say when a load fails. */
#include "loader/loader.h"

#include "reload/defaults.h"
#include "sandbox/sandbox.h"
#include "verbs/verbs.h"
#include "vocabulary/vocabulary.h"

#define SETTLE_SECONDS 0.030
/* The watch looks as often as it can on this share of the time, within these gaps. At 60 frames a
 * second the longest gap is three frames, which leaves a reload half of 100 ms. */
#define WATCH_SHARE 0.002
#define SHORTEST_GAP 0.015
#define LONGEST_GAP 0.045
/* But however large the folder, it never takes more than this. */
#define LARGEST_WATCH_SHARE 0.1

static void open_libraries(lua_State *lua, void *context) {
    Loader *loader = context;
    stance_sandbox_open(lua);
    stance_verbs_open(lua);
    stance_vocabulary_open(lua);
    stance_modules_open(lua, &loader->modules);
    stance_defaults_open(lua);
}

Loader *stance_loader_create(stance_host *host) {
    Loader *loader = stance_memory_new(&host->memory, 1, sizeof *loader);
    if (!loader) return NULL;
    loader->host = host;
    loader->folder.host = host;
    loader->modules.playing = &loader->playing;
    loader->conf = stance_conf_defaults();
    if (stance_runtime_protect(host->runtime, open_libraries, loader)) return loader;
    stance_loader_destroy(loader);
    return NULL;
}

void stance_loader_destroy(Loader *loader) {
    if (!loader) return;
    Memory *memory = &loader->host->memory;
    stance_folder_free(&loader->folder);
    stance_sources_free(memory, &loader->playing);
    stance_conf_free(&loader->conf, memory);
    LIST_FREE(memory, loader->edited);
    stance_memory_free(memory, loader, 1, sizeof *loader);
}

/* ---- Failing -------------------------------------------------------------------------------- */

/* Keeps the host's last error as the load's fault. Returns whether that is news. */
static bool keep_fault(Loader *loader, Place place) {
    KeptFault *fault = &loader->fault;
    const stance_host *host = loader->host;
    uint64_t files = stance_sources_hash(&loader->folder.sources);
    if (fault->view.text && loader->failed_files == files &&
        strcmp(fault->text, host->error) == 0) {
        return false;
    }
    loader->failed_files = files;
    stance_host_keep_fault(host, fault, host->error, place, &loader->folder.sources);
    return true;
}

/* For a failure that is no script's. `status` is what the host has just failed with. */
static stance_status fail_whole(Loader *loader, stance_status status) {
    if (keep_fault(loader, (Place){0})) {
        stance_host_log(loader->host, STANCE_ERROR, loader->fault.text);
    }
    return status;
}

void stance_loader_log_problems(stance_host *host, const Problems *problems, stance_level level) {
    for (size_t i = 0; i < problems->found.count; i++) {
        const Problem *problem = &problems->found.items[i];
        if (problem->is_warning == (level == STANCE_WARNING)) {
            stance_host_log(host, level, problem->text);
        }
    }
    if (level == STANCE_WARNING && problems->warnings_left_out) {
        stance_host_log(host, level, "there are more warnings, which show once these are fixed");
    } else if (level == STANCE_ERROR && problems->errors_left_out) {
        stance_host_log(host, level, "there are more errors, which show once these are fixed");
    }
}

static stance_status fail_with(Loader *loader, const Problems *problems, const char *function) {
    stance_host *host = loader->host;
    char buffer[FAULT_SIZE];
    Text all = stance_text_over(buffer, sizeof buffer);
    const Problem *first = NULL;
    for (size_t i = 0; i < problems->found.count; i++) {
        const Problem *problem = &problems->found.items[i];
        if (problem->is_warning) continue;
        stance_text_add(&all, "%s%s", first ? "\n" : "", problem->text);
        if (!first) first = problem;
    }
    if (!first) return fail_whole(loader, stance_host_fail_memory(host, function));
    stance_status status = problems->no_memory ? STANCE_NO_MEMORY : STANCE_SCRIPT_ERROR;
    stance_host_fail(host, status, "%s", buffer);
    if (!keep_fault(loader, first->place)) return status;
    stance_loader_log_problems(host, problems, STANCE_ERROR);
    return status;
}

/* ---- Loading -------------------------------------------------------------------------------- */

static stance_status load_scanned(Loader *loader, const char *function) {
    stance_host *host = loader->host;
    const Folder *folder = &loader->folder;
    loader->unsettled = false;
    if (folder->status == STANCE_NO_MEMORY) {
        return fail_whole(loader, stance_host_fail_memory(host, function));
    }
    if (folder->status != STANCE_OK) {
        return fail_whole(loader, stance_host_fail(host, folder->status, "%s", folder->why));
    }
    if (loader->revision > 0 && !loader->retrying &&
        stance_sources_same(&folder->sources, &loader->playing)) {
        bool was_broken = loader->fault.view.text != NULL;
        loader->fault.view = (stance_fault){0};
        /* A game that shows the error has no other sign that it is gone. */
        if (was_broken) stance_host_log(host, STANCE_INFO, "the edit that did not load is undone");
        return STANCE_OK;
    }
    Problems problems = {.core = &host->core, .sources = &folder->sources};
    bool is_good = stance_loader_take_in(loader, &problems);
    stance_problems_sort(&problems);
    if (is_good) stance_loader_log_problems(host, &problems, STANCE_WARNING);
    stance_status status = is_good ? STANCE_OK : fail_with(loader, &problems, function);
    stance_problems_free(&problems);
    return status;
}

static stance_status load_now(stance_host *host, const char *function) {
    host->loader->last_look = stance_system_clock();
    stance_folder_scan(&host->loader->folder, true);
    return host_end_migration(host, load_scanned(host->loader, function));
}

/* On failure the host is not busy. */
static stance_status begin_reload(stance_host *host, const char *function) {
    stance_status status = stance_host_begin(host, function);
    if (status != STANCE_OK || host->loader->has_folder) return status;
    return host_end_migration(
        host, stance_host_fail(host, STANCE_NOT_FOUND,
                               "%s: there is no game yet; call stance_load first", function));
}

stance_status stance_load(stance_host *host, const char *folder) {
    stance_status status = stance_host_begin(host, __func__);
    if (status != STANCE_OK) return status;
    if (!folder) return host_end_migration(host, stance_host_fail_null(host, __func__, "folder"));
    if (strlen(folder) >= PATH_SIZE) {
        return host_end_migration(host,
                                  stance_host_fail(host, STANCE_BAD_ARGUMENT,
                                                   "%s: the folder's path is too long", __func__));
    }
    Loader *loader = host->loader;
    memcpy(loader->folder.name, folder, strlen(folder) + 1);
    loader->folder.root[0] = '\0';
    loader->has_folder = true;
    return load_now(host, __func__);
}

stance_status stance_reload(stance_host *host) {
    stance_status status = begin_reload(host, __func__);
    return status == STANCE_OK ? load_now(host, __func__) : status;
}

stance_status stance_tools_retry(stance_host *host) {
    stance_status status = begin_reload(host, __func__);
    if (status != STANCE_OK) return status;
    host->loader->retrying = true;
    status = load_now(host, __func__);
    host->loader->retrying = false;
    return status;
}

static double gap_after(double cost) {
    double gap = cost / WATCH_SHARE;
    if (gap < SHORTEST_GAP) return SHORTEST_GAP;
    if (gap < LONGEST_GAP) return gap;
    return cost / LARGEST_WATCH_SHARE > LONGEST_GAP ? cost / LARGEST_WATCH_SHARE : LONGEST_GAP;
}

/* Returns whether an edit has settled, by its stamps or because two looks found the same. */
static bool look(Loader *loader) {
    double start = stance_system_clock();
    if (start < loader->next_look) return false;
    Folder *folder = &loader->folder;
    bool changed = !stance_folder_is_current(folder) && stance_folder_scan(folder, false);
    double end = stance_system_clock();
    double unsettled_for =
        changed ? SETTLE_SECONDS - stance_folder_quiet_for(folder, end - loader->last_look) : 0;
    loader->last_look = start;
    loader->next_look = end + (unsettled_for > 0 ? unsettled_for : gap_after(end - start));
    loader->unsettled |= changed;
    return loader->unsettled && unsettled_for <= 0;
}

stance_status stance_watch(stance_host *host) {
    stance_status status = begin_reload(host, __func__);
    if (status != STANCE_OK) return status;
    return host_end_migration(host, look(host->loader) ? load_scanned(host->loader, __func__)
                                                       : STANCE_OK);
}

/* ---- Entering afresh ------------------------------------------------------------------------ */

static bool was_edited(const Loader *loader, const Chart *chart) {
    for (size_t i = 0; i < loader->edited.count; i++) {
        if (chart_is_written_in(chart, loader->edited.items[i])) return true;
    }
    return false;
}

stance_status stance_reenter(stance_host *host) {
    stance_status status = stance_host_begin(host, __func__);
    if (status != STANCE_OK) return status;
    for (size_t i = 0; i < host->core.machines.count; i++) {
        const Chart *chart = host->core.machines.items[i];
        if (was_edited(host->loader, chart)) stance_core_reenter(&host->core, chart);
    }
    return stance_host_end(host, STANCE_OK);
}

/* ---- For the rest of the host, and the player ----------------------------------------------- */

const Sources *stance_loader_sources(const Loader *loader) {
    return &loader->playing;
}

uint64_t stance_loader_fingerprint(const Loader *loader) {
    return stance_sources_hash(&loader->playing);
}

const stance_conf *stance_tools_conf(const stance_host *host) {
    if (!host) return NULL;
    const Loader *loader = host->loader;
    return loader->loading_conf ? &loader->loading_conf->view : &loader->conf.view;
}

void stance_tools_play(stance_host *host, bool (*is_key)(const char *name),
                       const char *(*nearest)(const char *name)) {
    if (host) host->loader->player = (Player){true, is_key, nearest};
}

void stance_tools_on_load(stance_host *host, void (*on_load)(stance_host *host, bool begins)) {
    if (host) host->loader->on_load = on_load;
}

const stance_fault *stance_tools_load_fault(const stance_host *host) {
    return host && host->loader->fault.view.text ? &host->loader->fault.view : NULL;
}

uint64_t stance_tools_revision(const stance_host *host) {
    return host ? host->loader->revision : 0;
}
