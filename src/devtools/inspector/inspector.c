#include "inspector/inspector.h"

#include <math.h>

#include "system.h"

/* A refresh may take a twentieth of the time, and is made at most twenty times a second. */
#define REFRESH_SHARE 20
#define REFRESH_SECONDS 0.05

void inspector_init(Inspector *inspector, InspectedGame *game, TextMeasure measure) {
    *inspector = (Inspector){.game = game,
                             .host = game->host,
                             .draw_list = {.measure = measure, .pointer = {-1, -1}},
                             .side_tab = PANE_TIMERS,
                             .page = PANE_CHART,
                             .step_filter = ENTRY_UNHEARD};
}

void inspector_free(Inspector *inspector) {
    draw_list_free(&inspector->draw_list);
    summary_free(&inspector->summary);
    diagram_free(&inspector->diagram);
    step_log_free(&inspector->step_log);
    entity_list_free(&inspector->entity_list);
    field_rows_free(&inspector->fields);
    breakpoints_free(&inspector->breakpoints);
    profile_close(&inspector->profile);
    for (int i = 0; i < TEXT_BOX_COUNT; i++) stance_buffer_free(&inspector->typed[i]);
    Buffer *buffers[] = {&inspector->machine,
                         &inspector->selection,
                         &inspector->edited,
                         &inspector->status,
                         &inspector->hint,
                         &inspector->scratch,
                         NULL};
    for (Buffer **buffer = buffers; *buffer; buffer++) stance_buffer_free(*buffer);
}

Buffer *inspector_new_status(Inspector *inspector, bool is_problem) {
    inspector->status.size = 0;
    inspector->status_is_problem = is_problem;
    return &inspector->status;
}

BreakpointKey inspector_breakpoint(Inspector *inspector, BreakpointKind kind, const char *subject,
                                   size_t size, bool for_any) {
    bool of_world = kind == BREAK_ON_CHANGE && inspector->shows_world;
    return (BreakpointKey){kind, of_world ? "" : buffer_text(&inspector->machine),
                           of_world || for_any ? 0 : inspector->number, subject,
                           size ? size : strlen(subject)};
}

/* ---- Picking -------------------------------------------------------------------------------- */

static bool is_picked_machine(const Inspector *inspector, const char *machine) {
    return buffer_equals(&inspector->machine, machine, strlen(machine));
}

static void follow_picked(Inspector *inspector) {
    stance_host *host = inspector->host;
    if (!stance_alive(host, inspector->entity) ||
        stance_inspect(host, inspector->entity)->number != inspector->number)
        inspector->entity = 0;
    /* A reload may rename its machine, and a restore may give its number to another. */
    const char *machine =
        inspector->entity ? stance_inspect(host, inspector->entity)->machine : NULL;
    if (machine && !is_picked_machine(inspector, machine)) {
        inspector->machine.size = 0;
        buffer_print(&inspector->machine, "%s", machine);
    }
    summary_follow(&inspector->summary, host, buffer_text(&inspector->machine), inspector->entity);
    step_log_follow(&inspector->step_log, &inspector->game->steps, &inspector->summary,
                    inspector->number);
}

static void pick(Inspector *inspector, uint64_t number, const char *machine) {
    if (number == inspector->number && is_picked_machine(inspector, machine)) return;
    if (!is_picked_machine(inspector, machine)) {
        inspector->machine.size = inspector->diagram.folded.size = 0;
        buffer_print(&inspector->machine, "%s", machine);
        inspector->has_selection = false;
        inspector->rules = RULES_IF_THEY_FIT;
        for (Pane pane = PANE_CHART; pane < PANE_TAB_COUNT; pane++)
            inspector->scrolls[pane].offset = 0;
    }
    inspector->number = number;
    inspector->entity = stance_entity_numbered(inspector->host, number);
    inspector->chart_follows = true;
    inspector->fields.rows.count = 0;
    inspector->next_refresh = 0;
    if (inspector->focus == TEXT_BOX_NUMBER) inspector->focus = TEXT_BOX_NONE;
    step_log_free(&inspector->step_log);
    follow_picked(inspector);
}

void inspector_pick(Inspector *inspector, uint64_t number) {
    stance_entity entity = stance_entity_numbered(inspector->host, number);
    if (entity) pick(inspector, number, stance_inspect(inspector->host, entity)->machine);
}

int inspector_selected(Inspector *inspector) {
    if (!inspector->has_selection) return STANCE_NONE;
    return summary_find(&inspector->summary, buffer_text(&inspector->selection));
}

/* ---- Following the game --------------------------------------------------------------------- */

void inspector_refresh(Inspector *inspector) {
    stance_host *host = inspector->host;
    EntityList *list = &inspector->entity_list;
    double start = stance_system_clock();
    entity_list_refresh(list, host, buffer_text(&inspector->typed[TEXT_BOX_FILTER]));
    if (!inspector->number && list->entities.count)
        inspector_pick(inspector, stance_inspect(host, list->entities.items[0])->number);
    if (!inspector->entity) {
        stance_entity back = stance_entity_numbered(host, inspector->number);
        if (back && is_picked_machine(inspector, stance_inspect(host, back)->machine))
            inspector->entity = back;
        follow_picked(inspector);
    }
    if (inspector->shows_world || inspector->entity)
        field_rows_read(&inspector->fields, host,
                        inspector->shows_world ? STANCE_WORLD : inspector->entity);
    double end = stance_system_clock();
    inspector->next_refresh = end + fmax(REFRESH_SECONDS, (end - start) * REFRESH_SHARE);
}

void inspector_drop_steps_from(Inspector *inspector, int64_t frame) {
    step_log_drop_from(&inspector->step_log, &inspector->game->steps, frame);
}

void inspector_reset_profile(Inspector *inspector) {
    profile_reset(&inspector->profile);
    inspector->profiled_frames = 0;
    inspector->profiled_revision = stance_revision(inspector->host);
}

void inspector_follow(Inspector *inspector, bool after_play) {
    Breakpoints *breakpoints = &inspector->breakpoints;
    inspector->profiled_frames += after_play;
    if (inspector->page != PANE_PROFILE ||
        inspector->profiled_revision != stance_revision(inspector->host))
        inspector_reset_profile(inspector);
    breakpoints_check_fields(breakpoints, inspector->host, after_play);
    if (breakpoints->is_hit) {
        breakpoints->is_hit = false;
        if (breakpoints->hit_number)
            pick(inspector, breakpoints->hit_number, buffer_text(&breakpoints->hit_machine));
        buffer_print(inspector_new_status(inspector, false), "Paused: %s.",
                     buffer_text(&breakpoints->hit_reason));
        inspector->requests.pause = inspector->chart_follows = true;
        inspector->page = PANE_CHART;
    }
    follow_picked(inspector);
}
