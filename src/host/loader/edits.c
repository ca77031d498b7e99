#include "loader/edits.h"

#include "loader/file_names.h"
#include "utf8.h"

/* The first few names of a list, and how many there are. */
typedef struct NameList {
    Text text;
    size_t count;
} NameList;

enum { NAMES_SHOWN = 5 };

static void add_name(NameList *names, const char *name, const char *remark) {
    if (++names->count <= NAMES_SHOWN) {
        stance_text_add(&names->text, "%s%s%s", names->count > 1 ? ", " : "", name, remark);
    }
}

static void end_names(NameList *names) {
    if (names->count > NAMES_SHOWN) {
        stance_text_add(&names->text, " and %zu more", names->count - NAMES_SHOWN);
    }
}

/* ---- A good load ---------------------------------------------------------------------------- */

/* If there is no memory for the list, stance_reenter skips this file's machines. */
static void add_edited(Loader *loader, NameList *names, Symbol file, const char *remark) {
    add_name(names, core_text(&loader->host->core, file), remark);
    (void)LIST_APPEND(&loader->host->memory, loader->edited, file);
}

static void find_edited_scripts(Loader *loader, const Sources *old, NameList *names) {
    for (size_t i = 0; i < loader->playing.count; i++) {
        const Source *source = loader->playing.items[i];
        const Source *before = stance_sources_find(old, source->path);
        if (!stance_source_same(source, before)) {
            add_edited(loader, names, source->file, before ? "" : " (new)");
        }
    }
    for (size_t i = 0; i < old->count; i++) {
        const char *path = old->items[i]->path;
        if (!stance_sources_find(&loader->playing, path)) add_name(names, path, " (gone)");
    }
}

static void find_edited_data(Loader *loader, NameList *names) {
    const DataReads *old = &loader->modules.data.previous;
    for (size_t i = 0; i < old->count; i++) {
        bool is_new = stance_watched_files_differs(&loader->files, &old->items[i]);
        for (size_t k = 0; is_new && k < loader->edited.count; k++) {
            is_new = loader->edited.items[k] != old->items[i].file;
        }
        if (is_new) add_edited(loader, names, old->items[i].file, "");
    }
}

void stance_edits_commit(Loader *loader, const Sources *old) {
    bool was_broken = loader->fault.view.text != NULL;
    loader->fault.view.text = NULL;
    loader->edited.count = 0;
    if (loader->revision++ == 0) {
        if (was_broken)
            stance_host_log(loader->host, STANCE_INFO, "the scripts are fixed, and loaded");
        return;
    }
    char buffer[MESSAGE_SIZE];
    NameList names = {.text = stance_text_over(buffer, sizeof buffer)};
    stance_text_add(&names.text, "reloaded ");
    find_edited_scripts(loader, old, &names);
    find_edited_data(loader, &names);
    if (names.count == 0) stance_text_add(&names.text, "the scripts");
    end_names(&names);
    stance_host_log(loader->host, STANCE_INFO, buffer);
}

void stance_edits_warn(const Sources *old, Problems *problems) {
    for (size_t i = 0; i < problems->sources->count; i++) {
        const Source *source = problems->sources->items[i];
        const Source *before = stance_sources_find(old, source->path);
        if (source->kind != SOURCE_SCRIPT || stance_source_same(source, before)) continue;
        const char *warning = before ? NULL : stance_path_case_warning(source->path);
        if (warning) stance_problems_warn(problems, (Place){source->file, 1}, "%s", warning);
        size_t valid = stance_utf8_valid_length(source->text, source->size);
        if (valid == source->size) continue;
        Place place = {source->file, 1};
        for (size_t k = 0; k < valid; k++) place.line += source->text[k] == '\n';
        stance_problems_warn(problems, place,
                             "this line is not UTF-8, so its accented letters will show wrongly; "
                             "save the file as UTF-8");
    }
}

/* ---- Entering afresh ------------------------------------------------------------------------ */

static bool is_written_in_any(const Chart *chart, const IndexMap *files) {
    for (size_t i = 0; i < chart->states.count; i++) {
        Symbol file = chart->states.items[i].place.file;
        if (file && stance_index_map_get(files, file)) return true;
    }
    return chart->file && stance_index_map_get(files, chart->file);
}

static size_t count_running(const Core *core, const Chart *chart) {
    size_t count = 0;
    for (size_t i = 0; i < core->play.roster.count; i++) {
        const Entity *entity = core->play.roster.items[i];
        count += entity && entity->chart == chart && entity_is_running(entity);
    }
    return count;
}

static void reenter_machines(stance_host *host, const IndexMap *files) {
    char buffer[MESSAGE_SIZE];
    NameList entered = {.text = stance_text_over(buffer, sizeof buffer)};
    stance_text_add(&entered.text, "entered afresh the states of ");
    const char *why_not = files->count ? "nothing to enter afresh: no machine uses what was edited"
                                       : "nothing to enter afresh: no file has been edited";
    for (size_t i = 0; i < host->core.machines.count; i++) {
        const Chart *chart = host->core.machines.items[i];
        if (!is_written_in_any(chart, files)) continue;
        why_not = "nothing to enter afresh: no entity of an edited machine is running";
        size_t count = count_running(&host->core, chart);
        if (count == 0) continue;
        char remark[sizeof " (18446744073709551615 entities)"];
        Text text = stance_text_over(remark, sizeof remark);
        if (count > 1) stance_text_add(&text, " (%zu entities)", count);
        add_name(&entered, core_text(&host->core, chart->name), remark);
        stance_core_reenter(&host->core, chart);
    }
    end_names(&entered);
    stance_host_log(host, STANCE_INFO, entered.count ? buffer : why_not);
}

stance_status stance_reenter(stance_host *host) {
    stance_status status = stance_host_begin(host, __func__);
    if (status != STANCE_OK) return status;
    const Loader *loader = host->loader;
    IndexMap files = {0};
    bool found = true;
    for (size_t i = 0; found && i < loader->edited.count; i++) {
        found = stance_index_map_put(&files, &host->memory, loader->edited.items[i], 1);
    }
    if (found &&
        stance_dependencies_add_users(&loader->modules.dependencies, &host->memory, &files)) {
        reenter_machines(host, &files);
    } else {
        status = stance_host_fail_memory(host, __func__);
    }
    stance_index_map_free(&files, &host->memory);
    return stance_host_end(host, status);
}
