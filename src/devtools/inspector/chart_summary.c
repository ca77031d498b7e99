#include "inspector/chart_summary.h"

void summary_free(ChartSummary *summary) {
    for (int i = 0; i < summary_count(summary); i++)
        stance_buffer_free(&summary_state(summary, i)->tags);
    LIST_FREE(NULL, summary->states);
    LIST_FREE(NULL, summary->rules);
    LIST_FREE(NULL, summary->events);
    stance_buffer_free(&summary->texts);
    *summary = (ChartSummary){0};
}

static TextId add_place(ChartSummary *summary, const char *file, int line) {
    TextId id = pool_begin(&summary->texts);
    buffer_print(&summary->texts, "%s:%d", file, line);
    pool_end(&summary->texts);
    return id;
}

static void add_trait(Buffer *text, TextId start, bool has_it, const char *trait) {
    if (has_it) buffer_print(text, "%s%s", text->size > start ? "  " : "", trait);
}

static TextId add_traits(Buffer *text, const stance_state_info *info) {
    static const char *const picks[] = {[STANCE_PICK_NONE] = "",
                                        [STANCE_PICK_BEST] = "picks best",
                                        [STANCE_PICK_RANDOM] = "picks at random",
                                        [STANCE_PICK_VARIED] = "picks varied"};
    TextId start = pool_begin(text);
    add_trait(text, start, info->extends != NULL, "extends ");
    if (info->extends) buffer_print(text, "%s", info->extends);
    add_trait(text, start, info->history, info->deep ? "deep history" : "history");
    add_trait(text, start, info->final, "final");
    add_trait(text, start, info->parallel, "parallel");
    add_trait(text, start, info->scene, "scene");
    add_trait(text, start, info->pick != STANCE_PICK_NONE, picks[info->pick]);
    add_trait(text, start, info->has_weight, info->weight_is_function ? "weight …" : "weight ");
    if (info->has_weight && !info->weight_is_function) label_number(text, info->weight, 3);
    add_trait(text, start, info->committed, "committed");
    for (int i = 0; i < info->tag_count; i++) {
        add_trait(text, start, true, "#");
        buffer_print(text, "%s", info->tags[i]);
    }
    pool_end(text);
    return start;
}

static void copy_states(ChartSummary *summary, stance_host *host,
                        const stance_machine_info *machine) {
    summary->states.count = (size_t)machine->state_count;
    require_memory(LIST_RESERVE(NULL, summary->states, summary->states.count));
    SummaryState *states = summary->states.items;
    /* In reverse, so that a state's descendants are filled in before it. */
    for (int i = machine->state_count - 1; i >= 0; i--) {
        const stance_state_info *info = stance_state_at(host, machine->name, i);
        if (!info) {
            summary_free(summary);
            return;
        }
        SummaryState *state = &states[i];
        *state = (SummaryState){.name = pool_add(&summary->texts, info->name),
                                .path = pool_add(&summary->texts, info->path),
                                .place = add_place(summary, info->file, info->line),
                                .traits = add_traits(&summary->texts, info),
                                .parent = info->parent,
                                .end = i + 1,
                                .first_rule = STANCE_NONE,
                                .parallel = info->parallel,
                                .history = info->history,
                                .committed = info->committed};
        for (int j = 0; j < info->tag_count; j++) names_add(&state->tags, info->tags[j]);
        while (state->end < machine->state_count && states[state->end].parent == i)
            state->end = states[state->end].end;
        for (int j = 0; j < info->initial_count && !info->history && !info->parallel; j++)
            states[info->initial[j]].initial = true;
    }
}

static void copy_rule(ChartSummary *summary, stance_host *host, const char *machine, int index) {
    const stance_rule_info *info = stance_rule_at(host, machine, index);
    SummaryRule *rule = summary_rule(summary, index);
    *rule = (SummaryRule){.next = STANCE_NONE};
    if (!info) return;
    rule->next = summary_state(summary, info->state)->first_rule;
    summary_state(summary, info->state)->first_rule = index;
    rule->place = add_place(summary, info->file, info->line);
    const stance_rule_text *found = stance_rule_text_at(host, machine, index);
    stance_rule_text functions = found ? *found : (stance_rule_text){"", "", ""};
    rule->state = info->state;
    rule->is_when = info->trigger == STANCE_TRIGGER_WHEN;
    rule->trigger = pool_begin(&summary->texts);
    label_trigger(&summary->texts, info, functions.trigger);
    pool_end(&summary->texts);
    rule->words = pool_begin(&summary->texts);
    label_trigger(&summary->texts, info, functions.trigger);
    if (info->has_guard)
        buffer_print(&summary->texts, " if %s", *functions.guard ? functions.guard : "…");
    label_destination(&summary->texts, host, machine, info);
    if (info->urgent) buffer_print(&summary->texts, ", urgent");
    pool_end(&summary->texts);
    for (int i = 0; i < info->event_count && info->trigger != STANCE_TRIGGER_DONE; i++) {
        SummaryEvent event = {pool_add(&summary->texts, info->events[i]), info->state};
        LIST_PUSH(summary->events, event);
        if (i == 0) rule->event = event.pattern;
    }
}

static void copy_chart(ChartSummary *summary, stance_host *host,
                       const stance_machine_info *machine) {
    summary_free(summary);
    summary->machine = pool_add(&summary->texts, machine->name);
    summary->revision = machine->revision;
    copy_states(summary, host, machine);
    if (summary_count(summary) == 0) return;
    summary->rules.count = (size_t)machine->rule_count;
    require_memory(LIST_RESERVE(NULL, summary->rules, summary->rules.count));
    for (int i = machine->rule_count - 1; i >= 0; i--) copy_rule(summary, host, machine->name, i);
}

const stance_machine_info *machine_by_name(stance_host *host, const char *name) {
    const stance_machine_info *info;
    for (int i = 0; (info = stance_machine_at(host, i)) && strcmp(info->name, name) != 0;) i++;
    return info;
}

void summary_follow(ChartSummary *summary, stance_host *host, const char *machine,
                    stance_entity entity) {
    const stance_machine_info *info = machine_by_name(host, machine);
    if (!info) {
        summary_free(summary);
    } else if (info->revision != summary->revision ||
               strcmp(machine, summary_text(summary, summary->machine)) != 0) {
        copy_chart(summary, host, info);
    }
    for (int i = 0; i < summary_count(summary); i++) {
        const stance_activity *activity = entity ? stance_activity_at(host, entity, i) : NULL;
        summary_state(summary, i)->activity =
            activity ? *activity : (stance_activity){.beneath = STANCE_NONE};
    }
    for (size_t i = 0; i < summary->rules.count; i++) {
        SummaryRule *rule = &summary->rules.items[i];
        const stance_when *when =
            rule->is_when && entity ? stance_when_at(host, entity, (int)i) : NULL;
        rule->standing =
            when ? *when : (stance_when){STANCE_VERDICT_UNASKED, STANCE_NONE, STANCE_NONE};
    }
}

int summary_find(const ChartSummary *summary, const char *path) {
    for (int i = 0; i < summary_count(summary); i++)
        if (strcmp(summary_text(summary, summary_state(summary, i)->path), path) == 0) return i;
    return STANCE_NONE;
}
