/* What a rule's functions are called where it is written, for diagrams and the inspector. */
#include "diagnostics/source_excerpt.h"
#include "host.h"

static const char trigger_words[][8] = {
    [TRIGGER_ON] = "on",         [TRIGGER_AFTER] = "after", [TRIGGER_EVERY] = "every",
    [TRIGGER_WHEN] = "when",     [TRIGGER_DONE] = "done",   [TRIGGER_LISTEN] = "listen",
    [TRIGGER_IGNORE] = "ignore", [TRIGGER_DEFER] = "defer"};

/* The rules of one state that share a line are in the order written. */
static WrittenCall call_of(const stance_host *host, const Chart *chart, const Rule *rule) {
    const char *path = core_text(&host->core, rule->place.file);
    WrittenCall call = {.source = stance_sources_find(stance_loader_sources(host->loader), path),
                        .line = rule->place.line,
                        .word = trigger_words[rule->trigger]};
    EACH_IN(i, chart->states.items[rule->state].rules) {
        const Rule *other = &chart->rules.items[i];
        if (other == rule) call.index = call.count;
        call.count += other->trigger == rule->trigger && other->place.file == rule->place.file &&
                      other->place.line == rule->place.line;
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
