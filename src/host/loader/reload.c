/* One load, all or nothing. Everything that can fail is done first, without touching the running
 * game. */
#include "loader/edits.h"
#include "loader/loader.h"
#include "names/names.h"
#include "reload/defaults.h"
#include "reload/locals.h"
#include "reload/relink.h"
#include "vocabulary/chart_reader.h"
#include "vocabulary/vocabulary.h"

typedef struct Attempt {
    Loader *loader;
    Problems *problems;
    Conf conf;
    LIST(Chart *) charts;
    Sources sources;
} Attempt;

static bool has_no_errors(const Problems *problems) {
    return problems->errors == 0 && !problems->no_memory;
}

/* ---- Running the files ---------------------------------------------------------------------- */

/* False if conf.lua failed and the other files would then fail only because its stand-ins are
 * missing. */
static bool run_conf(lua_State *lua, Attempt *attempt) {
    Loader *loader = attempt->loader;
    const Source *source = stance_sources_find(&attempt->sources, "conf.lua");
    if (!source || source->kind == SOURCE_SKIPPED) return true;
    if (!stance_modules_run(lua, &loader->modules, source)) {
        return !loader->player.is_present || !strstr(source->text, "stand_ins");
    }
    stance_conf_read(lua, &attempt->conf, source->file, &loader->player, attempt->problems);
    lua_pop(lua, 1);
    return true;
}

static void run_files(lua_State *lua, Attempt *attempt) {
    Loader *loader = attempt->loader;
    for (size_t i = 0; i < attempt->sources.count && !problems_overflow(attempt->problems); i++) {
        const Source *source = attempt->sources.items[i];
        if (source->kind == SOURCE_SKIPPED) {
            if (stance_source_same(source, stance_sources_find(&loader->playing, source->path))) {
                continue;
            }
            stance_problems_warn(attempt->problems, (Place){source->file, 1}, "passed over, as %s",
                                 source->text);
        } else if (source->kind != SOURCE_ALIAS && !path_is_library(source->path) &&
                   stance_modules_run(lua, &loader->modules, source)) {
            lua_pop(lua, 1);
        }
    }
}

/* The table at `firsts` has the first machine of each name. */
static void check_name(lua_State *lua, Problems *problems, int machine, int firsts) {
    const Item *item = lua_touserdata(lua, machine);
    if (lua_getiuservalue(lua, machine, 1) != LUA_TSTRING) return;
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, firsts) == LUA_TNIL) {
        lua_copy(lua, machine, -1);
        lua_rawset(lua, firsts);
        return;
    }
    const Item *first = lua_touserdata(lua, -1);
    stance_problems_add(problems, item->place,
                        "two machines are named '%.200s': %s returns this one, and %s the other",
                        lua_tostring(lua, -2), core_text(problems->core, item->returned_by),
                        core_text(problems->core, first->returned_by));
}

static void read_machine(lua_State *lua, Attempt *attempt, int machine, int firsts) {
    Problems *problems = attempt->problems;
    const Item *item = lua_touserdata(lua, machine);
    if (item->returned_by) {
        check_name(lua, problems, machine, firsts);
        if (!LIST_RESERVE(problems->core->memory, attempt->charts, attempt->charts.count + 1)) {
            problems->no_memory = true;
            return;
        }
        Chart *chart = stance_chart_reader_read(lua, machine, problems);
        if (chart) attempt->charts.items[attempt->charts.count++] = chart;
    } else if (item->argument_count > 1 && lua_getiuservalue(lua, machine, 1) == LUA_TSTRING) {
        stance_problems_warn(problems, item->place,
                             "the machine '%.200s' is not in the game, as no file returns it",
                             lua_tostring(lua, -1));
    }
}

static void read_machines(lua_State *lua, Attempt *attempt) {
    stance_vocabulary_take_machines(lua);
    int machines = lua_gettop(lua);
    lua_newtable(lua);
    for (lua_Integer i = 1; !problems_overflow(attempt->problems); i++) {
        if (lua_rawgeti(lua, machines, i) == LUA_TNIL) break;
        read_machine(lua, attempt, machines + 2, machines + 1);
        lua_settop(lua, machines + 1);
    }
    lua_settop(lua, machines - 1);
}

static void run_all(lua_State *lua, void *context) {
    Attempt *attempt = context;
    Loader *loader = attempt->loader;
    stance_vocabulary_take_machines(lua); /* any that a failed load left */
    lua_pop(lua, 1);
    stance_names_begin(lua, &attempt->sources);
    stance_modules_begin(lua, &loader->modules, attempt->problems);
    if (run_conf(lua, attempt)) run_files(lua, attempt);
}

static bool run_scripts(Attempt *attempt) {
    const Loader *loader = attempt->loader;
    if (loader->on_load) loader->on_load(loader->host, true);
    bool ran = stance_runtime_protect(loader->host->runtime, run_all, attempt);
    if (loader->on_load) loader->on_load(loader->host, false);
    return ran;
}

static void prepare(lua_State *lua, void *context) {
    Attempt *attempt = context;
    Loader *loader = attempt->loader;
    stance_modules_push_lenient(lua);
    stance_names_record(lua); /* first, since a chart's `data` shares classes */
    read_machines(lua, attempt);
    /* Lua reports a failure to grow its stack as a stack overflow, so check for lack of memory. */
    if (attempt->problems->errors && runtime_of(lua)->heap.last_refused) stance_heap_fail(lua);
    if (!has_no_errors(attempt->problems)) return;
    stance_locals_warn(lua, &loader->playing, attempt->problems);
    stance_locals_watch(lua);
    /* Even at the first load, since a save may have been restored before it. */
    stance_heap_lift_limit(&runtime_of(lua)->heap);
    stance_relink_plan(lua, attempt->charts.items, attempt->charts.count, attempt->problems);
}

/* ---- Making it the game --------------------------------------------------------------------- */

#define SWAP(Type, a, b)                                                                           \
    do {                                                                                           \
        Type swapped = (a);                                                                        \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

static void commit(Attempt *attempt, Migration *migration) {
    Loader *loader = attempt->loader;
    stance_host *host = loader->host;
    SWAP(Sources, loader->playing, attempt->sources);
    SWAP(Conf, loader->conf, attempt->conf);
    stance_host_forget_faults(host);
    stance_edits_commit(loader, &attempt->sources);
    stance_defaults_migrate(host->runtime, migration);
    attempt->charts.count = 0;
}

static Migration *plan(Attempt *attempt) {
    Problems *problems = attempt->problems;
    stance_host *host = attempt->loader->host;
    if (!stance_sources_copy(&host->memory, &attempt->sources, problems->sources)) return NULL;
    host->runtime->loading = true;
    attempt->loader->loading_conf = &attempt->conf;
    bool prepared = run_scripts(attempt) && stance_runtime_protect(host->runtime, prepare, attempt);
    attempt->loader->loading_conf = NULL;
    host->runtime->loading = false;
    stance_heap_restore_limit(host->runtime);
    if (!prepared) stance_problems_add_fault(problems, &host->runtime->fault);
    if (!has_no_errors(problems)) return NULL;
    return stance_migration_plan_reload(&host->core, attempt->charts.items, attempt->charts.count);
}

bool stance_loader_take_in(Loader *loader, Problems *problems) {
    stance_host *host = loader->host;
    Attempt attempt = {.loader = loader, .problems = problems, .conf = stance_conf_defaults()};
    Migration *migration = plan(&attempt);
    bool is_good = migration != NULL;
    if (!is_good && has_no_errors(problems)) problems->no_memory = true;
    stance_modules_end(host->runtime->lua, &loader->modules, is_good);
    stance_names_end(host->runtime->lua, is_good);
    stance_locals_end(host->runtime->lua, is_good);
    stance_relink_end(host->runtime, is_good);
    if (is_good) commit(&attempt, migration);
    for (size_t i = 0; i < attempt.charts.count; i++) {
        stance_chart_free(&host->core, attempt.charts.items[i]);
    }
    LIST_FREE(&host->memory, attempt.charts);
    stance_sources_free(&host->memory, &attempt.sources);
    stance_conf_free(&attempt.conf, &host->memory);
    return is_good;
}
