#include "lint/lint.h"

#include "lint/linter.h"
#include "loader/loader.h"

static void index_mentions(Linter *linter) {
    EACH_ITEM(const Mention, mention, linter->scan.mentions) {
        const char *text = linter_text(linter, mention);
        linter_note(linter, (int)mention->kind, ANY_FILE, text, strlen(text));
        if (mention->kind != MENTION_SHARING) continue;
        linter_note(linter, MENTION_SHARING, mention->place.file, "", 0);
    }
    EACH_ITEM(const Mention, mention, linter->scan.mentions) {
        if (mention->kind != MENTION_TARGET && mention->kind != MENTION_COMPUTED) continue;
        const char *text = linter_text(linter, mention);
        Symbol file = mention->place.file;
        linter_note(linter, (int)mention->kind,
                    linter_is_shared(linter, file) ? SHARED_FILES : file, text, strlen(text));
    }
}

static void index_events(Linter *linter, const Chart *chart, Range events, Place place) {
    EACH_IN(i, events) {
        const char *event = core_text(linter->core, chart->patterns.items[i]);
        size_t length = strcspn(event, "*");
        linter_note(linter, event[length] ? FACT_PREFIX : FACT_EVENT, ANY_FILE, event, length);
        LIST_PUSH(linter->hearings, ((Hearing){place, event}));
    }
}

static void index_chart(Linter *linter, const Chart *chart) {
    linter_note(linter, FACT_MACHINE_FILE, chart->file, "", 0);
    EACH_ITEM(const Symbol, tag, chart->tags) {
        const char *name = core_text(linter->core, *tag);
        linter_note(linter, FACT_TAG, ANY_FILE, name, strlen(name));
    }
    EACH_ITEM(const Rule, rule, chart->rules)
    index_events(linter, chart, rule->events, rule->place);
    EACH_ITEM(const Beat, beat, chart->beats)
    index_events(linter, chart, beat->events, beat->place);
}

static void find_all(lua_State *lua, void *context) {
    Linter *linter = context;
    const Core *core = linter->core;
    const Sources *sources = linter->problems.sources;
    linter->lua = lua;
    for (size_t i = 0; i < sources->count; i++) {
        if (source_is_code(sources->items[i]))
            source_scan_add(&linter->scan, lua, sources->items[i]);
    }
    for (size_t i = 0; i < core->machines.count; i++) index_chart(linter, core->machines.items[i]);
    index_mentions(linter);
    for (size_t i = 0; i < core->machines.count; i++) {
        lint_reachability(linter, core->machines.items[i]);
        lint_hidden_rules(linter, core->machines.items[i]);
    }
    lint_actions(linter);
    lint_unknown_names(linter);
    lint_event_spelling(linter);
    lint_c_game_names(linter);
}

stance_status lint_game(stance_host *host) {
    stance_status status = stance_host_begin(host, __func__);
    if (status != STANCE_OK) return status;
    Linter linter = {host, &host->core,
                     .problems = {&host->core, .sources = stance_loader_sources(host->loader)}};
    Problems *problems = &linter.problems;
    status = stance_host_protect(host, __func__, find_all, &linter);
    if (problems->no_memory) status = stance_host_fail_memory(host, __func__);
    stance_problems_sort(problems);
    stance_loader_log_problems(host, problems, STANCE_WARNING);
    stance_problems_free(problems);
    source_scan_free(&linter.scan);
    LIST_FREE(NULL, linter.hearings);
    stance_index_map_free(&linter.facts, NULL);
    return stance_host_end(host, status);
}
