#include "lint/lint.h"

#include "game_conf.h"
#include "lint/linter.h"

#define INPUT_PREFIX "input."
#define RELEASED ".released"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* ---- Rules that an earlier one hides -------------------------------------------------------- */

static bool takes_events(const Rule *rule) {
    return rule->trigger == TRIGGER_ON || rule->trigger == TRIGGER_IGNORE ||
           rule->trigger == TRIGGER_DEFER;
}

/* `wanted` may be a pattern too. The end of a state's sequences is heard only by its full name. */
static bool always_takes(const Core *core, const Chart *chart, const Rule *rule, Symbol wanted) {
    if (!takes_events(rule) || rule->guard) return false;
    const char *text = core_text(core, wanted);
    bool by_name_only = starts_with(text, "done.") && !strchr(text, '*');
    EACH_IN(i, rule->events) {
        Symbol pattern = chart->patterns.items[i];
        if (pattern == wanted) return true;
        if (!by_name_only && stance_symbols_match(&core->symbols, pattern, wanted)) return true;
    }
    return false;
}

/* One of the earlier rules that between them take all the events of `rule`, else NULL. */
static const Rule *taker_of_events(const Core *core, const Chart *chart, const Rule *first,
                                   const Rule *rule) {
    const Rule *taker = NULL;
    EACH_IN(i, rule->events) {
        taker = first;
        while (taker < rule && !always_takes(core, chart, taker, chart->patterns.items[i])) taker++;
        if (taker == rule) return NULL;
    }
    return taker;
}

static bool is_fixed_timer(const Rule *rule) {
    return (rule->trigger == TRIGGER_AFTER || rule->trigger == TRIGGER_EVERY) && !rule->seconds.ask;
}

static bool leaves_its_state(const Chart *chart, const Rule *rule) {
    if (rule->move != MOVE_TO || rule->state == ROOT) return false;
    EACH_IN(i, rule->targets) {
        StateId target = chart->targets.items[i];
        if (target != rule->state && chart_holds(chart, rule->state, target)) return false;
    }
    return true;
}

/* For the rules that have no events: why `earlier` hides `rule`, or NULL if it does not. */
static const char *how_it_hides(const Chart *chart, const Rule *earlier, const Rule *rule) {
    if (earlier->guard) return NULL;
    if (is_fixed_timer(earlier) && is_fixed_timer(rule)) {
        bool is_sooner = earlier->seconds.fixed <= rule->seconds.fixed;
        return is_sooner && leaves_its_state(chart, earlier) ? "leaves the state first" : NULL;
    }
    if (earlier->trigger != rule->trigger) return NULL;
    if (rule->trigger == TRIGGER_DONE) return "is a `done` with no guard";
    bool always_holds = !earlier->condition && !rule_latches(earlier);
    return rule->trigger == TRIGGER_WHEN && always_holds ? "always holds" : NULL;
}

static void warn_of_hidden(Lint *lint, const Rule *rule, const Rule *hider, const char *how) {
    stance_problems_warn(&lint->problems, rule->place,
                         "this rule never runs: it is hidden by the one at %s:%u, which %s",
                         core_text(&lint->host->core, hider->place.file),
                         (unsigned)hider->place.line, how);
}

static void check_rule(Lint *lint, const Chart *chart, const Rule *rule) {
    const Core *core = &lint->host->core;
    const Rule *first = &chart->rules.items[chart->states.items[rule->state].rules.first];
    if (takes_events(rule)) {
        const Rule *taker = taker_of_events(core, chart, first, rule);
        if (!taker) return;
        char buffer[MESSAGE_SIZE];
        Text how = stance_text_over(buffer, sizeof buffer);
        Symbol event = chart->patterns.items[rule->events.first + rule->events.count - 1];
        stance_text_add(&how, "has no guard and takes '%s' first", core_text(core, event));
        warn_of_hidden(lint, rule, taker, buffer);
        return;
    }
    for (const Rule *earlier = first; earlier < rule; earlier++) {
        const char *how = how_it_hides(chart, earlier, rule);
        if (!how) continue;
        warn_of_hidden(lint, rule, earlier, how);
        return;
    }
}

/* ---- Actions that conf.lua does not bind ---------------------------------------------------- */

/* Whether `wanted`, which is what follows "input." in a rule, hears this action. */
static bool hears_action(const char *wanted, const char *action) {
    char buffer[MESSAGE_SIZE];
    Text released = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&released, "%s" RELEASED, action);
    size_t length = strlen(wanted);
    if (length && wanted[length - 1] == '*') return strncmp(wanted, buffer, length - 1) == 0;
    return strcmp(wanted, action) == 0 || strcmp(wanted, buffer) == 0;
}

static bool is_mentioned(const Lint *lint, MentionKind kind, Symbol event) {
    for (size_t i = 0; i < lint->mentions.count; i++) {
        const Mention *mention = &lint->mentions.items[i];
        if (mention->kind == kind &&
            stance_symbols_match(&lint->host->core.symbols, event, mention->text)) {
            return true;
        }
    }
    return false;
}

static void warn_of_unbound(Lint *lint, Place place, const char *action, const char *so) {
    const stance_conf *conf = stance_tools_conf(lint->host);
    Spelling spelling = {.wanted = action};
    for (size_t i = 0; i < conf->binding_count; i++) {
        stance_spelling_offer(&spelling, conf->bindings[i].action);
    }
    char buffer[MESSAGE_SIZE];
    Text advice = stance_text_over(buffer, sizeof buffer);
    stance_text_add_suggestion(&advice, &spelling);
    stance_problems_warn(&lint->problems, place, "conf.lua does not bind the action '%s', so %s%s",
                         action, so, buffer);
}

static bool is_action(const Lint *lint, const char *name) {
    const stance_conf *conf = stance_tools_conf(lint->host);
    for (size_t i = 0; i < conf->binding_count; i++) {
        if (strcmp(conf->bindings[i].action, name) == 0) return true;
    }
    return false;
}

static bool chart_hears_action(const Core *core, const Chart *chart, const char *action) {
    for (size_t i = 0; i < chart->patterns.count; i++) {
        const char *pattern = core_text(core, chart->patterns.items[i]);
        if (strcmp(pattern, "*") == 0) return true;
        if (!starts_with(pattern, INPUT_PREFIX)) continue;
        if (hears_action(pattern + strlen(INPUT_PREFIX), action)) return true;
    }
    return false;
}

/* on("jump") for on("input.jump"). A game that uses the action at all may be passing it on. */
static void check_bare_action(Lint *lint, Place place, Symbol event) {
    const Core *core = &lint->host->core;
    const char *name = core_text(core, event);
    if (!is_action(lint, name) || is_mentioned(lint, MENTION_SENT, event) ||
        is_mentioned(lint, MENTION_POLLED, event)) {
        return;
    }
    for (size_t i = 0; i < core->machines.count; i++) {
        if (chart_hears_action(core, core->machines.items[i], name)) return;
    }
    stance_problems_warn(
        &lint->problems, place,
        "no script sends '%s'; the action of that name comes as '" INPUT_PREFIX "%s'", name, name);
}

static void check_event(Lint *lint, Place place, Symbol event) {
    const stance_conf *conf = stance_tools_conf(lint->host);
    const char *name = core_text(&lint->host->core, event);
    if (!starts_with(name, INPUT_PREFIX)) {
        check_bare_action(lint, place, event);
        return;
    }
    if (strcmp(name, INPUT_PREFIX "*") == 0) return;
    const char *wanted = name + strlen(INPUT_PREFIX);
    for (size_t i = 0; i < conf->binding_count; i++) {
        if (hears_action(wanted, conf->bindings[i].action)) return;
    }
    if (is_mentioned(lint, MENTION_SENT, event)) return;

    char action[MESSAGE_SIZE], so[MESSAGE_SIZE];
    const char *dot = strrchr(wanted, '.');
    bool has_ending = dot && (strcmp(dot, RELEASED) == 0 || strcmp(dot, ".*") == 0);
    Text text = stance_text_over(action, sizeof action);
    stance_text_add(&text, "%.*s", (int)(has_ending ? (size_t)(dot - wanted) : strlen(wanted)),
                    wanted);
    text = stance_text_over(so, sizeof so);
    stance_text_add(&text, "'%s' never comes", name);
    warn_of_unbound(lint, place, action, so);
}

static void check_poll(Lint *lint, const Mention *poll) {
    const Player *player = &lint->host->loader->player;
    const char *name = core_text(&lint->host->core, poll->text);
    const char *path = core_text(&lint->host->core, poll->place.file);
    if (path_is_library(path) || !player->is_key || player->is_key(name)) return;
    if (is_action(lint, name)) return;
    warn_of_unbound(lint, poll->place, name, "asking for it will fail");
}

/* ---- All of it ------------------------------------------------------------------------------ */

static void check_chart(Lint *lint, const Chart *chart) {
    stance_lint_unreachable(lint, chart);
    for (size_t index = 0; index < chart->rules.count; index++) {
        const Rule *rule = &chart->rules.items[index];
        check_rule(lint, chart, rule);
        EACH_IN(i, rule->events) check_event(lint, rule->place, chart->patterns.items[i]);
    }
    for (size_t index = 0; index < chart->beats.count; index++) {
        const Beat *beat = &chart->beats.items[index];
        EACH_IN(i, beat->events) check_event(lint, beat->place, chart->patterns.items[i]);
    }
}

static void find_all(lua_State *lua, void *context) {
    Lint *lint = context;
    const Sources *sources = lint->problems.sources;
    const Core *core = &lint->host->core;
    for (size_t i = 0; i < sources->count; i++) {
        if (!source_is_code(sources->items[i])) continue;
        stance_source_scan(lua, sources->items[i], &lint->mentions);
    }
    for (size_t i = 0; i < core->machines.count; i++) {
        check_chart(lint, core->machines.items[i]);
    }
    for (size_t i = 0; i < lint->mentions.count; i++) {
        const Mention *mention = &lint->mentions.items[i];
        if (mention->kind == MENTION_POLLED) check_poll(lint, mention);
    }
}

stance_status lint_game(stance_host *host) {
    stance_status status = stance_host_begin(host, __func__);
    if (status != STANCE_OK) return status;
    Lint lint = {host, .problems = {&host->core, .sources = &host->loader->playing}};
    Problems *problems = &lint.problems;
    status = stance_host_protect(host, __func__, find_all, &lint);
    if (problems->no_memory) status = stance_host_fail_memory(host, __func__);
    stance_problems_sort(problems);
    stance_loader_log_problems(host, problems, STANCE_WARNING);
    stance_problems_free(problems);
    LIST_FREE(&host->memory, lint.mentions);
    return stance_host_end(host, status);
}
