/* Finds the source text that names a rule's functions, for diagrams and the inspector. */
#include "diagnostics/source_excerpt.h"
#include "host.h"
#include "loader/loader.h"

enum { MAX_RULES_ON_A_LINE = 32 };

static bool is_on_same_line(const Rule *a, const Rule *b) {
    return a->state == b->state && a->place.file == b->place.file && a->place.line == b->place.line;
}

/* A state's rules that share a source line are adjacent. They are in the order written, unless a
 * variant's rule replaced its base's; the target then tells them apart. */
static WrittenCall call_of(stance_host *host, const Chart *chart, const Rule *rule) {
    IndexMap *lines = &host->views.line_offsets;
    if (host->views.lines_revision != stance_revision(host))
        stance_index_map_free(lines, &host->memory);
    host->views.lines_revision = stance_revision(host);
    const Source *source = stance_sources_find(stance_loader_sources(host->loader),
                                               core_text(&host->core, rule->place.file));
    WrittenCall call = {.line = stance_excerpt_seek(lines, &host->memory, source, rule->place.line),
                        .word = rule_kind(rule->trigger)->name};
    if (rule->targets.count) {
        StateId target = chart->targets.items[rule->targets.first];
        call.target = core_text(&host->core, chart->states.items[target].name);
    }
    const Rule *first = rule, *end = chart->rules.items + chart->rules.count;
    while (first > chart->rules.items && is_on_same_line(first - 1, rule) &&
           rule - first < MAX_RULES_ON_A_LINE) {
        first--;
    }
    for (const Rule *other = first; other < end && is_on_same_line(other, rule); other++) {
        if (other - first == MAX_RULES_ON_A_LINE)
            return (WrittenCall){.line = call.line, .word = call.word};
        if (other == rule) call.index = call.count;
        call.count += other->trigger == rule->trigger;
    }
    return call;
}

static void quote(const WrittenCall *call, int argument, const char *field,
                  char words[EXCERPT_SIZE]) {
    Text text = stance_text_over(words, EXCERPT_SIZE);
    stance_excerpt_argument(call, argument, field, &text);
}

const stance_rule_text *stance_rule_text_at(stance_host *host, const char *machine, int rule) {
    const Chart *chart = stance_host_machine(host, __func__, machine);
    if (!chart || rule < 0 || (size_t)rule >= chart->rules.count) return NULL;
    const Rule *found = &chart->rules.items[rule];
    ChartViews *views = &host->views;
    char *trigger = views->excerpts[0], *guard = views->excerpts[1], *action = views->excerpts[2];
    *trigger = *guard = *action = '\0';
    views->rule_text = (stance_rule_text){trigger, guard, action};

    WrittenCall call = call_of(host, chart, found);
    int body = found->trigger == TRIGGER_DONE ? 0 : 1;
    if (found->condition || found->seconds.ask) {
        quote(&call, 0, NULL, trigger);
    } else if (found->trigger == TRIGGER_WHEN) {
        views->rule_text.trigger = "true";
    }
    if (found->guard) quote(&call, body, "guard", guard);
    if (found->action) quote(&call, body, "action", action);
    bool may_be_a_function = found->action && !found->guard && found->move == MOVE_NONE;
    if (may_be_a_function && !*action) quote(&call, body, NULL, action);
    return &views->rule_text;
}
