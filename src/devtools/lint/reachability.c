/* Which states anything could lead to. Every guard may pass, and every event may come. */
#include "lint/linter.h"

typedef struct Reach {
    const Core *core;
    const Chart *chart;
    bool *reached;
    StateId *to_visit; /* a stack; a state is put on it only once */
    size_t waiting;
} Reach;

static void reach_state(Reach *reach, StateId state) {
    for (; state != NO_STATE && !reach->reached[state];
         state = reach->chart->states.items[state].parent) {
        reach->reached[state] = true;
        reach->to_visit[reach->waiting++] = state;
    }
}

static void reach_targets(Reach *reach, Range targets) {
    EACH_IN(i, targets) reach_state(reach, reach->chart->targets.items[i]);
}

static void visit(Reach *reach, StateId id) {
    const Chart *chart = reach->chart;
    const State *state = &chart->states.items[id];
    reach_targets(reach, state->initial);
    EACH_IN(i, state->rules) reach_targets(reach, chart->rules.items[i].targets);
    if (!(state->flags & STATE_PARALLEL)) return;
    EACH_CHILD(region, chart, id) {
        if (!(chart->states.items[region].flags & STATE_HISTORY)) reach_state(reach, region);
    }
}

/* ---- What callbacks may go to --------------------------------------------------------------- */

/* A file that returns another machine has no other way to hand out its functions. */
static bool may_run_in(const Lint *lint, const Chart *chart, Symbol file) {
    const Core *core = &lint->host->core;
    bool is_anothers = false;
    for (size_t i = 0; i < core->machines.count; i++) {
        is_anothers |= core->machines.items[i]->file == file;
    }
    if (!is_anothers || chart_is_written_in(chart, file)) return true;
    for (size_t i = 0; i < lint->mentions.count; i++) {
        const Mention *mention = &lint->mentions.items[i];
        if (mention->kind == MENTION_SHARING && mention->place.file == file) return true;
    }
    return false;
}

/* Which state a name means depends on whose callback runs, so all that it could mean count. */
static void reach_named(Reach *reach, Symbol target) {
    const Chart *chart = reach->chart;
    const char *path = core_text(reach->core, target);
    const char *name = strrchr(path, '.') ? strrchr(path, '.') + 1 : path;
    Symbol symbol = stance_symbols_find(&reach->core->symbols, name, strlen(name));
    uint32_t last = symbol ? stance_index_map_get(&chart->names, symbol) : 0;
    for (StateId state = last ? (StateId)(last - 1) : NO_STATE; state != NO_STATE;
         state = chart->states.items[state].namesake) {
        StateId scope = chart->states.items[state].parent;
        for (; scope != NO_STATE; scope = chart->states.items[scope].parent) {
            if (stance_chart_find(reach->core, chart, scope, target, NULL) != state) continue;
            reach_state(reach, state);
            break;
        }
    }
}

/* With NULL, the states whose names are numbers. */
static void reach_built_from(Reach *reach, const char *fragment) {
    for (size_t state = 1; state < reach->chart->states.count; state++) {
        const char *name = core_text(reach->core, reach->chart->states.items[state].name);
        if (fragment ? strstr(name, fragment) != NULL : !name[strspn(name, "0123456789")]) {
            reach_state(reach, (StateId)state);
        }
    }
}

static void reach_mentioned(Reach *reach, const Lint *lint) {
    const SourceScan *mentions = &lint->mentions;
    bool computes = false;
    for (size_t i = 0; i < mentions->count; i++) {
        const Mention *mention = &mentions->items[i];
        if (mention->kind != MENTION_TARGET && mention->kind != MENTION_COMPUTED) continue;
        if (!may_run_in(lint, reach->chart, mention->place.file)) continue;
        if (mention->kind == MENTION_TARGET) reach_named(reach, mention->text);
        computes |= mention->kind == MENTION_COMPUTED;
    }
    if (!computes) return;
    /* A name that is worked out may have come from any file, as a field or a payload. */
    reach_built_from(reach, NULL);
    for (size_t i = 0; i < mentions->count; i++) {
        const Mention *mention = &mentions->items[i];
        if (mention->kind == MENTION_WORD) reach_named(reach, mention->text);
        if (mention->kind == MENTION_FRAGMENT) {
            reach_built_from(reach, core_text(reach->core, mention->text));
        }
    }
}

/* ---- Reporting ------------------------------------------------------------------------------ */

/* What lies inside an unreachable state is no news. */
static void warn_of_outermost(const Reach *reach, Problems *problems) {
    const Chart *chart = reach->chart;
    for (size_t id = 1; id < chart->states.count; id++) {
        const State *state = &chart->states.items[id];
        if (reach->reached[id] || !reach->reached[state->parent]) continue;
        stance_problems_warn(problems, state->place,
                             "the %s '%s' of machine '%s' is unreachable: no rule that can run "
                             "leads to it, and no go, push or replace names it",
                             state->flags & STATE_HISTORY ? "history" : "state",
                             core_text(reach->core, state->path),
                             core_text(reach->core, chart->name));
    }
}

void stance_lint_unreachable(Lint *lint, const Chart *chart) {
    Core *core = &lint->host->core;
    size_t count = chart->states.count;
    Reach reach = {core, chart, stance_memory_new(core->memory, count, sizeof(bool)),
                   stance_memory_new(core->memory, count, sizeof(StateId)), 0};
    if (reach.reached && reach.to_visit) {
        reach_state(&reach, ROOT);
        reach_mentioned(&reach, lint);
        while (reach.waiting) visit(&reach, reach.to_visit[--reach.waiting]);
        warn_of_outermost(&reach, &lint->problems);
    } else {
        lint->problems.no_memory = true;
    }
    stance_memory_free(core->memory, reach.reached, count, sizeof(bool));
    stance_memory_free(core->memory, reach.to_visit, count, sizeof(StateId));
}
