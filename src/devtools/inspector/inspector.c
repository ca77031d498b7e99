#include "inspector/inspector.h"

#include <math.h>

#include "replay/debug_commands.h"
#include "seconds.h"
#include "system.h"

/* A survey may take a twentieth of the time, and is made at most twenty times a second. */
#define SURVEY_SHARE 20
#define SURVEY_SECONDS 0.05

enum { CROWD = 200 };

void inspector_init(Inspector *inspector, stance_host *host, Canvas *canvas) {
    *inspector = (Inspector){.host = host,
                             .draw_list = {.canvas = canvas, .pointer = {-1, -1}},
                             .side_tab = PANE_WAITS,
                             .least_entry = ENTRY_UNHEARD};
}

void inspector_rest(Inspector *inspector) {
    step_log_free(&inspector->step_log);
    backlog_free(&inspector->backlog);
    stance_buffer_free(&inspector->entity_list.entities);
    draw_list_free(&inspector->draw_list);
    inspector->next_survey = 0;
    inspector->focus = LINE_NONE;
    inspector->dragged = NULL;
    inspector->remark.size = 0;
}

void inspector_free(Inspector *inspector) {
    inspector_rest(inspector);
    outline_free(&inspector->outline);
    diagram_free(&inspector->diagram);
    fields_free(&inspector->fields);
    while (inspector->stops.size)
        inspector_remove_stop(inspector, ITEMS(Breakpoint, inspector->stops));
    for (int i = 0; i < LINE_COUNT; i++) stance_buffer_free(&inspector->lines[i]);
    Buffer *buffers[] = {&inspector->commands,        &inspector->machine,   &inspector->stops,
                         &inspector->stopped_machine, &inspector->selection, &inspector->edited,
                         &inspector->remark,          &inspector->scratch,   NULL};
    for (Buffer **buffer = buffers; *buffer; buffer++) stance_buffer_free(*buffer);
}

static bool is_text(const Buffer *buffer, const char *text) {
    return buffer_equals(buffer, text, strlen(text));
}

/* ---- Stops ---------------------------------------------------------------------------------- */

static Breakpoint *find_stop(Inspector *inspector, const char *machine, const char *path,
                             uint64_t number) {
    for (size_t i = 0; i < COUNT(Breakpoint, inspector->stops); i++) {
        Breakpoint *stop = &ITEMS(Breakpoint, inspector->stops)[i];
        if (stop->number == number && is_text(&stop->machine, machine) &&
            is_text(&stop->path, path))
            return stop;
    }
    return NULL;
}

Breakpoint *inspector_find_stop(Inspector *inspector, const char *path, uint64_t number) {
    return find_stop(inspector, buffer_text(&inspector->machine), path, number);
}

void inspector_remove_stop(Inspector *inspector, Breakpoint *stop) {
    stance_buffer_free(&stop->machine);
    stance_buffer_free(&stop->path);
    inspector->stops.size -= sizeof *stop;
    const Breakpoint *end =
        ITEMS(Breakpoint, inspector->stops) + COUNT(Breakpoint, inspector->stops);
    memmove(stop, stop + 1, (size_t)(end - stop) * sizeof *stop);
}

void inspector_toggle_stop(Inspector *inspector, const char *path, uint64_t number) {
    Breakpoint *found = inspector_find_stop(inspector, path, number), stop = {.number = number};
    if (found) {
        inspector_remove_stop(inspector, found);
        return;
    }
    buffer_add(&stop.machine, inspector->machine.bytes, inspector->machine.size);
    buffer_print(&stop.path, "%s", path);
    buffer_add(&inspector->stops, &stop, sizeof stop);
}

void inspector_check_stops(Inspector *inspector, const stance_step *step) {
    for (int i = 0; i < step->change_count && !inspector->stopped_number; i++) {
        const char *path = step->changes[i].path;
        if (step->changes[i].kind != STANCE_CHANGE_ENTER ||
            !(find_stop(inspector, step->machine, path, step->number) ||
              find_stop(inspector, step->machine, path, 0)))
            continue;
        inspector->stopped_number = step->number;
        inspector->stopped_machine.size = inspector->remark.size = 0;
        buffer_print(&inspector->stopped_machine, "%s", step->machine);
        buffer_print(&inspector->remark, "Paused: %s#%llu entered %s.", step->machine,
                     (unsigned long long)step->number, *path ? words_name(path) : "the game");
        inspector->remark_is_problem = false;
    }
}

/* ---- Picking -------------------------------------------------------------------------------- */

static void follow_picked(Inspector *inspector) {
    stance_host *host = inspector->host;
    if (!stance_alive(host, inspector->entity) ||
        stance_inspect(host, inspector->entity)->number != inspector->number)
        inspector->entity = 0;
    /* A reload may rename its machine, and a restore may give its number to another. */
    const char *machine =
        inspector->entity ? stance_inspect(host, inspector->entity)->machine : NULL;
    if (machine && !is_text(&inspector->machine, machine)) {
        inspector->machine.size = 0;
        buffer_print(&inspector->machine, "%s", machine);
    }
    outline_follow(&inspector->outline, host, buffer_text(&inspector->machine), inspector->entity);
}

static void pick(Inspector *inspector, uint64_t number, const char *machine) {
    if (number == inspector->number && is_text(&inspector->machine, machine)) return;
    if (!is_text(&inspector->machine, machine)) {
        inspector->machine.size = inspector->diagram.folded.size = 0;
        buffer_print(&inspector->machine, "%s", machine);
        inspector->has_selection = false;
        inspector->rules = RULES_IF_THEY_FIT;
        for (Pane pane = PANE_CHART; pane < PANE_COUNT; pane++) inspector->scrolls[pane].offset = 0;
    }
    inspector->number = number;
    inspector->entity = debug_command_find(inspector->host, number);
    inspector->chart_follows = true;
    inspector->fields.rows.size = 0;
    inspector->next_survey = 0;
    if (inspector->focus == LINE_NUMBER) inspector->focus = LINE_NONE;
    step_log_free(&inspector->step_log);
    backlog_tell(&inspector->backlog, inspector->host, number, buffer_text(&inspector->machine),
                 &inspector->step_log);
    follow_picked(inspector);
}

void inspector_pick(Inspector *inspector, uint64_t number) {
    stance_entity entity = debug_command_find(inspector->host, number);
    if (entity) pick(inspector, number, stance_inspect(inspector->host, entity)->machine);
}

void inspector_pick_held(Inspector *inspector) {
    EntityList all = {0};
    entity_list_refresh(&all, inspector->host, "");
    for (size_t i = 0; i < all.living; i++) {
        const stance_entity_info *info =
            stance_inspect(inspector->host, ITEMS(stance_entity, all.entities)[i]);
        if (!info->held) continue;
        inspector_pick(inspector, info->number);
        break;
    }
    stance_buffer_free(&all.entities);
}

int inspector_selected(Inspector *inspector) {
    if (!inspector->has_selection) return STANCE_NONE;
    return outline_find(&inspector->outline, buffer_text(&inspector->selection));
}

void inspector_survey(Inspector *inspector) {
    stance_host *host = inspector->host;
    double start = stance_system_clock();
    entity_list_refresh(&inspector->entity_list, host, buffer_text(&inspector->lines[LINE_FILTER]));
    if (!inspector->number && inspector->entity_list.entities.size) {
        stance_entity first = *ITEMS(stance_entity, inspector->entity_list.entities);
        inspector_pick(inspector, stance_inspect(host, first)->number);
    }
    if (!inspector->entity) {
        stance_entity back = debug_command_find(host, inspector->number);
        if (back && is_text(&inspector->machine, stance_inspect(host, back)->machine))
            inspector->entity = back;
        follow_picked(inspector);
    }
    if (inspector->shows_world || inspector->entity)
        fields_read(&inspector->fields, host,
                    inspector->shows_world ? STANCE_WORLD : inspector->entity);
    double end = stance_system_clock();
    inspector->next_survey = end + fmax(SURVEY_SECONDS, (end - start) * SURVEY_SHARE);
}

/* ---- Following the game --------------------------------------------------------------------- */

/* When the clock has gone back, what came after has not happened. */
static void note_time(Inspector *inspector, double now) {
    if (now < inspector->seen) {
        step_log_drop_from(&inspector->step_log, now);
        backlog_drop_from(&inspector->backlog, now);
        inspector->remark.size = 0;
    }
    inspector->seen = now;
}

void inspector_on_step(Inspector *inspector, const stance_step *step, double frame) {
    note_time(inspector, frame);
    /* In a crowd, one press would push all else out. */
    if (inspector->entity_list.living < CROWD || step->outcome != STANCE_OUTCOME_NO_RULE ||
        !is_input(step->event))
        backlog_add(&inspector->backlog, step, frame);
    if (step->number == inspector->number && is_text(&inspector->machine, step->machine))
        step_log_add(&inspector->step_log, inspector->host, step, frame);
}

void inspector_follow(Inspector *inspector) {
    uint64_t revisions = 0;
    const stance_machine_info *machine;
    for (int i = 0; (machine = stance_machine_at(inspector->host, i)); i++)
        revisions += machine->revision;
    if (revisions != inspector->revisions) backlog_drop_from(&inspector->backlog, 0);
    inspector->revisions = revisions;
    note_time(inspector, stance_time(inspector->host));
    if (inspector->stopped_number) {
        pick(inspector, inspector->stopped_number, buffer_text(&inspector->stopped_machine));
        inspector->stopped_number = 0;
        inspector->wants_pause = inspector->chart_follows = true;
    }
    follow_picked(inspector);
}
