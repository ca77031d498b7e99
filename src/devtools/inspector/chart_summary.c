#include "inspector/chart_summary.h"

void outline_free(Outline *outline) {
    stance_buffer_free(&outline->states);
    stance_buffer_free(&outline->rules);
    stance_buffer_free(&outline->events);
    stance_buffer_free(&outline->texts);
    *outline = (Outline){0};
}

static TextId keep_place(Outline *outline, const char *file, int line) {
    TextId id = text_begin(&outline->texts);
    buffer_print(&outline->texts, "%s:%d", file, line);
    text_end(&outline->texts);
    return id;
}

static const char *kind_of(const stance_state_info *info) {
    if (info->history) return info->deep ? "deep history" : "history";
    if (info->final) return "final";
    if (info->parallel) return "parallel";
    return info->scene ? "scene" : "";
}

static void copy_states(Outline *outline, stance_host *host, const stance_machine_info *machine) {
    OutlineState *states =
        buffer_extend(&outline->states, (size_t)machine->state_count * sizeof *states);
    /* From the last, so that a state's descendants are there before it. */
    for (int i = machine->state_count - 1; i >= 0; i--) {
        const stance_state_info *info = stance_state_at(host, machine->name, i);
        if (!info) {
            outline->states.size = 0;
            return;
        }
        OutlineState *state = &states[i];
        *state = (OutlineState){.name = text_keep(&outline->texts, info->name),
                                .path = text_keep(&outline->texts, info->path),
                                .place = keep_place(outline, info->file, info->line),
                                .kind = kind_of(info),
                                .parent = info->parent,
                                .end = i + 1,
                                .first_rule = STANCE_NONE,
                                .parallel = info->parallel,
                                .history = info->history};
        while (state->end < machine->state_count && states[state->end].parent == i)
            state->end = states[state->end].end;
        for (int j = 0; j < info->initial_count && !info->history && !info->parallel; j++)
            states[info->initial[j]].initial = true;
    }
}

static void copy_rule(Outline *outline, stance_host *host, const char *machine, int index) {
    const stance_rule_info *info = stance_rule_at(host, machine, index);
    OutlineRule *rule = outline_rule(outline, index);
    *rule = (OutlineRule){.next = STANCE_NONE};
    if (!info) return;
    rule->next = outline_state(outline, info->state)->first_rule;
    outline_state(outline, info->state)->first_rule = index;
    rule->place = keep_place(outline, info->file, info->line);
    rule->words = text_begin(&outline->texts);
    words_trigger(&outline->texts, info);
    if (info->trigger == STANCE_TRIGGER_WHEN) {
        buffer_print(&outline->texts, " …");
    } else if (info->has_guard) {
        buffer_print(&outline->texts, " if …");
    }
    words_destination(&outline->texts, host, machine, info);
    text_end(&outline->texts);
    for (int i = 0; i < info->event_count && info->trigger != STANCE_TRIGGER_DONE; i++) {
        OutlineEvent event = {text_keep(&outline->texts, info->events[i]), info->state};
        buffer_add(&outline->events, &event, sizeof event);
    }
}

static void copy_chart(Outline *outline, stance_host *host, const stance_machine_info *machine) {
    outline_free(outline);
    outline->machine = text_keep(&outline->texts, machine->name);
    outline->revision = machine->revision;
    copy_states(outline, host, machine);
    if (outline_count(outline) == 0) return;
    buffer_extend(&outline->rules, (size_t)machine->rule_count * sizeof(OutlineRule));
    for (int i = machine->rule_count - 1; i >= 0; i--) copy_rule(outline, host, machine->name, i);
}

void outline_follow(Outline *outline, stance_host *host, const char *machine,
                    stance_entity entity) {
    const stance_machine_info *info;
    for (int i = 0; (info = stance_machine_at(host, i)) && strcmp(info->name, machine) != 0;) i++;
    if (!info) {
        outline_free(outline);
    } else if (info->revision != outline->revision ||
               strcmp(machine, outline_text(outline, outline->machine)) != 0) {
        copy_chart(outline, host, info);
    }
    for (int i = 0; i < outline_count(outline); i++) {
        const stance_activity *activity = entity ? stance_activity_at(host, entity, i) : NULL;
        outline_state(outline, i)->activity =
            activity ? *activity : (stance_activity){.beneath = STANCE_NONE};
    }
}

int outline_find(const Outline *outline, const char *path) {
    for (int i = 0; i < outline_count(outline); i++)
        if (strcmp(outline_text(outline, outline_state(outline, i)->path), path) == 0) return i;
    return STANCE_NONE;
}
