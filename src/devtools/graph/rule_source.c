#include "graph/rule_source.h"

#include "diagnostics/source_excerpt.h"
#include "loader/loader.h"

static const char trigger_words[][8] = {
    [TRIGGER_ON] = "on",         [TRIGGER_AFTER] = "after", [TRIGGER_EVERY] = "every",
    [TRIGGER_WHEN] = "when",     [TRIGGER_DONE] = "done",   [TRIGGER_LISTEN] = "listen",
    [TRIGGER_IGNORE] = "ignore", [TRIGGER_DEFER] = "defer"};

/* The rules of one state that share a line are in the order written. */
static WrittenCall call_of(const stance_host *host, const Chart *chart, const Rule *rule) {
    const char *path = core_text(&host->core, rule->place.file);
    WrittenCall call = {.source = stance_sources_find(&host->loader->playing, path),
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
                  char words[RULE_QUOTE_SIZE]) {
    Text text = stance_text_over(words, RULE_QUOTE_SIZE);
    stance_excerpt_argument(call, argument, field, &text);
}

RuleSource rule_source_quote(stance_host *host, const char *machine, int index) {
    RuleSource words = {0};
    const Chart *chart = stance_host_machine(host, __func__, machine);
    if (!chart || index < 0 || (size_t)index >= chart->rules.count) return words;
    const Rule *rule = &chart->rules.items[index];
    WrittenCall call = call_of(host, chart, rule);
    int body = rule->trigger == TRIGGER_DONE ? 0 : 1;
    if (rule->condition || rule->seconds.ask) {
        quote(&call, 0, NULL, words.trigger);
    } else if (rule->trigger == TRIGGER_WHEN) {
        memcpy(words.trigger, "true", sizeof "true");
    }
    if (rule->guard) quote(&call, body, "guard", words.guard);
    if (rule->action) quote(&call, body, "action", words.action);
    bool may_be_a_function = rule->action && !rule->guard && rule->move == MOVE_NONE;
    if (may_be_a_function && !words.action[0]) quote(&call, body, NULL, words.action);
    return words;
}
