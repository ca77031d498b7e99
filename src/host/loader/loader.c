/* When to load, and what to say when a load fails. */
#include "loader/loader.h"

#include "declarations/definitions_file.h"
#include "hash.h"
#include "loader/edits.h"
#include "loader/load_hooks.h"
#include "reload/defaults.h"
#include "sandbox/sandbox.h"
#include "verbs/verbs.h"
#include "vocabulary/vocabulary.h"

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
    loader->files.folder = &loader->folder;
    loader->modules.data.reader = stance_watched_files_reader(&loader->files);
    loader->modules.playing = &loader->playing;
    loader->conf = stance_conf_defaults();
    if (stance_runtime_protect(host->runtime, open_libraries, loader)) return loader;
    stance_loader_destroy(loader);
    return NULL;
}

void stance_loader_destroy(Loader *loader) {
    if (!loader) return;
    Memory *memory = &loader->host->memory;
    stance_system_close_notifier(&loader->watch.notifier);
    stance_watched_files_free(&loader->files);
    stance_modules_free(&loader->modules, memory);
    stance_folder_free(&loader->folder);
    stance_sources_free(memory, &loader->playing);
    stance_conf_free(&loader->conf, memory);
    LIST_FREE(memory, loader->edited);
    stance_memory_free(memory, loader, 1, sizeof *loader);
}

/* ---- Failing -------------------------------------------------------------------------------- */

/* Stores the host's last error as the load's fault. Returns false if it only repeats the stored
 * fault. */
static bool keep_fault(Loader *loader, Place place) {
    KeptFault *fault = &loader->fault;
    const stance_host *host = loader->host;
    uint64_t files =
        hash_number(stance_sources_hash(&loader->folder.sources), loader->files.changes);
    if (fault->view.text && loader->failed_files == files &&
        strcmp(fault->text, host->error) == 0) {
        return false;
    }
    loader->failed_files = files;
    stance_host_keep_fault(host, fault, host->error, place, &loader->folder.sources);
    return true;
}

/* For a failure that no single script caused. `status` is what the host has just failed with. */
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

static bool is_playing_as_scanned(const Loader *loader) {
    const DataReads *reads = &loader->modules.data.current;
    for (size_t i = 0; i < reads->count; i++) {
        if (stance_watched_files_differs(&loader->files, &reads->items[i])) return false;
    }
    return loader->revision > 0 && stance_sources_same(&loader->folder.sources, &loader->playing);
}

static stance_status load_scanned(Loader *loader, const char *function) {
    stance_host *host = loader->host;
    const Folder *folder = &loader->folder;
    loader->files.data_changed = false;
    if (folder->status == STANCE_NO_MEMORY) {
        return fail_whole(loader, stance_host_fail_memory(host, function));
    }
    if (folder->status != STANCE_OK) {
        return fail_whole(loader, stance_host_fail(host, folder->status, "%s", folder->why));
    }
    if (!loader->retrying && is_playing_as_scanned(loader)) {
        bool was_broken = loader->fault.view.text != NULL;
        loader->fault.view = (stance_problem_info){0};
        /* A game that displays the error needs this log line to learn that it is gone. */
        if (was_broken) stance_host_log(host, STANCE_INFO, "the edit that did not load is undone");
        return STANCE_OK;
    }
    Problems problems = {.core = &host->core, .sources = &folder->sources};
    stance_edits_warn(&loader->playing, &problems);
    bool is_good = stance_loader_take_in(loader, &problems);
    loader->files.data_changed = false;
    stance_problems_sort(&problems);
    if (is_good) stance_loader_log_problems(host, &problems, STANCE_WARNING);
    stance_status status = is_good ? STANCE_OK : fail_with(loader, &problems, function);
    stance_problems_free(&problems);
    return status;
}

static stance_status load_now(stance_host *host, const char *function) {
    Loader *loader = host->loader;
    stance_file_watch_reread(&loader->watch, &loader->folder, &loader->files);
    stance_definitions_update(host, loader->folder.root);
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
    stance_folder_set_name(&loader->folder, folder);
    loader->has_folder = true;
    return load_now(host, __func__);
}

stance_status stance_reload(stance_host *host) {
    stance_status status = begin_reload(host, __func__);
    return status == STANCE_OK ? load_now(host, __func__) : status;
}

stance_status stance_host_retry(stance_host *host) {
    stance_status status = begin_reload(host, __func__);
    if (status != STANCE_OK) return status;
    host->loader->retrying = true;
    status = load_now(host, __func__);
    host->loader->retrying = false;
    return status;
}

stance_status stance_watch(stance_host *host) {
    stance_status status = begin_reload(host, __func__);
    if (status != STANCE_OK) return status;
    Loader *loader = host->loader;
    bool is_due = stance_file_watch_look(&loader->watch, &loader->folder, &loader->files);
    stance_definitions_update(host, loader->folder.root);
    return host_end_migration(host, is_due ? load_scanned(loader, __func__) : STANCE_OK);
}

/* ---- For the rest of the host, and the player ----------------------------------------------- */

const Sources *stance_loader_sources(const Loader *loader) {
    return &loader->playing;
}

uint64_t stance_loader_fingerprint(const Loader *loader) {
    uint64_t hash = stance_sources_hash(&loader->playing);
    const DataReads *reads = &loader->modules.data.current;
    for (size_t i = 0; i < reads->count; i++) {
        if (reads->items[i].by_load) hash += reads->items[i].hash; /* order-independent */
    }
    return hash;
}

const stance_conf *stance_host_conf(const stance_host *host) {
    if (!host) return NULL;
    const Loader *loader = host->loader;
    return loader->loading_conf ? &loader->loading_conf->view : &loader->conf.view;
}

void stance_host_use_player_keys(stance_host *host, bool (*is_key)(const char *name),
                                 const char *(*nearest)(const char *name)) {
    if (host) host->loader->player = (Player){true, is_key, nearest};
}

void stance_host_on_load(stance_host *host, void (*on_load)(stance_host *host, bool begins)) {
    if (host) host->loader->on_load = on_load;
}

const stance_problem_info *stance_host_load_fault(const stance_host *host) {
    return host && host->loader->fault.view.text ? &host->loader->fault.view : NULL;
}
