/* Finds the reachable states, assuming that any guard may pass and any event may arrive. */
#include <lauxlib.h>

#include "lint/linter.h"

/* Longer names are assumed to be built from fragments, to bound the search. */
enum { LONGEST_SEARCHED_NAME = 64 };

typedef struct Reachability {
    Linter *linter;
    const Chart *chart;
    LIST(Symbol) files; /* whose calls of `go` may run in this machine */
    bool computes;      /* one of those calls computes its target */
    LIST(bool) reached;
    LIST(StateId) to_visit; /* a stack; a state is put on it only once */
    Buffer path;
} Reachability;

static void reach_state(Reachability *reach, StateId state) {
    for (; state != NO_STATE && !reach->reached.items[state];
         state = reach->chart->states.items[state].parent) {
        reach->reached.items[state] = true;
        LIST_PUSH(reach->to_visit, state);
    }
}

static void reach_targets(Reachability *reach, Range targets) {
    EACH_IN(i, targets) reach_state(reach, reach->chart->targets.items[i]);
}

static void visit(Reachability *reach, StateId id) {
    const Chart *chart = reach->chart;
    const State *state = &chart->states.items[id];
    reach_targets(reach, state->initial);
    EACH_IN(i, state->rules) reach_targets(reach, chart->rules.items[i].targets);
    EACH_CHILD(child, chart, id) {
        const State *inner = &chart->states.items[child];
        bool is_region = (state->flags & STATE_PARALLEL) && !(inner->flags & STATE_HISTORY);
        if (is_region || inner->weight.ask || inner->weight.fixed > 0) reach_state(reach, child);
    }
}

/* ---- The files that a machine is written in ------------------------------------------------- */

static void add_file(Reachability *reach, Symbol file) {
    if (file != SHARED_FILES && linter_is_shared(reach->linter, file)) return;
    EACH_ITEM(const Symbol, known, reach->files) {
        if (*known == file) return;
    }
    LIST_PUSH(reach->files, file);
    reach->computes |= linter_knows(reach->linter, MENTION_COMPUTED, file, "");
}

/* Pops a function. The callbacks of plain lists are the upvalues of a C function. */
static void add_file_of_function(Reachability *reach) {
    lua_State *lua = reach->linter->lua;
    luaL_checkstack(lua, 2, NULL);
    for (int i = 1; lua_iscfunction(lua, -1) && lua_getupvalue(lua, -1, i); i++) {
        add_file_of_function(reach);
    }
    if (!lua_isfunction(lua, -1)) {
        lua_pop(lua, 1);
        return;
    }
    lua_Debug function;
    lua_getinfo(lua, ">Sl", &function);
    add_file(reach, stance_faults_place(runtime_of(lua), &function).file);
}

/* Callbacks' files count too, since a variant may inherit only a callback from its base. */
static void find_files(Reachability *reach) {
    const Chart *chart = reach->chart;
    add_file(reach, SHARED_FILES);
    add_file(reach, chart->file);
    EACH_ITEM(const Rule, rule, chart->rules) add_file(reach, rule->place.file);
    EACH_ITEM(const Sequence, sequence, chart->sequences) add_file(reach, sequence->place.file);
    EACH_ITEM(const State, state, chart->states) {
        add_file(reach, state->place.file);
        for (int i = 0; i <= CALLBACK_COUNT; i++) {
            Slot slot = i < CALLBACK_COUNT ? state->calls.slots[i] : state->weight.ask;
            if (slot == NO_SLOT) continue;
            stance_values_push_slot(reach->linter->lua, slot);
            add_file_of_function(reach);
        }
    }
}

/* ---- What callbacks may go to --------------------------------------------------------------- */

static bool may_be_built(const Linter *linter, const char *name) {
    size_t length = strlen(name);
    if (length > LONGEST_SEARCHED_NAME || strspn(name, "0123456789") == length) return true;
    for (size_t start = 0; start < length; start++) {
        for (size_t part = 1; start + part <= length; part++) {
            if (linter_knows_part(linter, MENTION_FRAGMENT, ANY_FILE, name + start, part))
                return true;
        }
    }
    return false;
}

/* A computed target may come from any file, through a field or a payload. Data files are not
 * searched, since one may be read only during play. */
static bool is_target(const Reachability *reach, const char *path) {
    const Linter *linter = reach->linter;
    EACH_ITEM(const Symbol, file, reach->files) {
        if (linter_knows(linter, MENTION_TARGET, *file, path)) return true;
    }
    return reach->computes && (linter_knows(linter, MENTION_DATA, ANY_FILE, "") ||
                               linter_knows(linter, MENTION_WORD, ANY_FILE, path) ||
                               linter_knows(linter, MENTION_HEARD, ANY_FILE, path) ||
                               (!strchr(path, '.') && may_be_built(linter, path)));
}

/* Indexes every suffix of the state's path, since a name is resolved relative to the state whose
 * callback runs. */
static void index_state(Reachability *reach, StateId id) {
    Linter *linter = reach->linter;
    reach->path.size = 0;
    buffer_print(&reach->path, "%s%s%s", core_text(linter->core, reach->chart->name),
                 id == ROOT ? "" : ".",
                 core_text(linter->core, reach->chart->states.items[id].path));
    for (const char *path = buffer_text(&reach->path);; path++) {
        linter_note(linter, FACT_STATE, ANY_FILE, path, strlen(path));
        EACH_ITEM(const Symbol, file, reach->files) {
            if (*file != SHARED_FILES) linter_note(linter, FACT_STATE, *file, path, strlen(path));
        }
        if (is_target(reach, path)) reach_state(reach, id);
        if (!(path = strchr(path, '.'))) break;
    }
}

/* ---- Reporting ------------------------------------------------------------------------------ */

/* Skips the children of an unreachable state, and states inherited from a base, which a variant
 * need not use. */
static void warn_of_outermost(const Reachability *reach) {
    const Chart *chart = reach->chart;
    const Core *core = reach->linter->core;
    for (size_t id = 1; id < chart->states.count; id++) {
        const State *state = &chart->states.items[id];
        if (reach->reached.items[id] || !reach->reached.items[state->parent]) continue;
        if (state->is_inherited) continue;
        linter_warn(reach->linter, state->place, NULL,
                    "the %s '%s' of machine '%s' is unreachable: no rule that can run "
                    "leads to it, and no go, push or replace names it",
                    state->flags & STATE_HISTORY ? "history" : "state",
                    core_text(core, state->path), core_text(core, chart->name));
    }
}

void lint_reachability(Linter *linter, const Chart *chart) {
    Reachability reach = {.linter = linter, .chart = chart};
    find_files(&reach);
    require_memory(LIST_RESERVE(NULL, reach.reached, chart->states.count));
    reach_state(&reach, ROOT);
    EACH_STATE(state, chart) index_state(&reach, state);
    while (reach.to_visit.count) visit(&reach, reach.to_visit.items[--reach.to_visit.count]);
    warn_of_outermost(&reach);
    LIST_FREE(NULL, reach.files);
    LIST_FREE(NULL, reach.reached);
    LIST_FREE(NULL, reach.to_visit);
    stance_buffer_free(&reach.path);
}
