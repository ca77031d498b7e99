/* What an entity has in progress: stacks, timers, sequences and waiting events. */
#include <math.h>

#include "panes/panes.h"

enum { LINE = 16, MAX_WAITS = 200 };

static const char *name_of(const ChartSummary *summary, int state) {
    if (state < 0 || state >= summary_count(summary)) return "";
    return summary_text(summary, summary_state(summary, state)->name);
}

/* ---- Stacks --------------------------------------------------------------------------------- */

static bool is_top_of_stack(const ChartSummary *summary, int state) {
    if (summary_state(summary, state)->activity.beneath == STANCE_NONE) return false;
    for (int i = 0; i < summary_count(summary); i++)
        if (summary_state(summary, i)->activity.beneath == state) return false;
    return true;
}

static void draw_stack(Inspector *inspector, Box *content, int top) {
    const ChartSummary *summary = &inspector->summary;
    widget_heading(inspector, content,
                   pane_format(inspector, "Stack of %s",
                               name_of(summary, summary_state(summary, top)->parent)));
    for (int i = top; i != STANCE_NONE; i = summary_state(summary, i)->activity.beneath) {
        bool active = summary_state(summary, i)->activity.active;
        Color color = active ? THEME_GREEN : THEME_BLUE;
        Box row = box_inset(next_row(content, ROW), GAP, 1);
        draw_list_box(&inspector->draw_list, row, 4, color_faded(color, 0.16), NO_COLOR);
        row = box_inset(row, 6, 0);
        draw_list_text_right(&inspector->draw_list, &row, STYLE_SMALL, color,
                             active ? "active" : "suspended");
        draw_list_text(&inspector->draw_list, &row, STYLE_BODY, THEME_TEXT, name_of(summary, i));
    }
}

/* ---- Waits ---------------------------------------------------------------------------------- */

static const char *print_wait(Inspector *inspector, const stance_wait *wait) {
    const ChartSummary *summary = &inspector->summary;
    if (wait->kind == STANCE_WAIT_SEQUENCE)
        return pane_format(inspector, "%s %d/%d: %s %s", name_of(summary, wait->state),
                           wait->beat + 1, wait->beat_count, wait->name,
                           wait->event ? wait->event : "");
    if (wait->kind != STANCE_WAIT_TIMER) return pane_format(inspector, "%s", wait->name);
    const char *machine = buffer_text(&inspector->machine);
    const stance_rule_info *rule = stance_rule_at(inspector->host, machine, wait->rule);
    pane_format(inspector, "%s", name_of(summary, wait->state));
    if (rule && rule->move != STANCE_MOVE_NONE) {
        label_destination(&inspector->scratch, inspector->host, machine, rule);
    } else {
        buffer_print(&inspector->scratch, ": %s", wait->name);
    }
    return buffer_text(&inspector->scratch);
}

static const char *print_time(Inspector *inspector, const stance_wait *wait) {
    Buffer *text = &inspector->scratch;
    bool delayed = wait->kind == STANCE_WAIT_DELAYED;
    if (wait->kind == STANCE_WAIT_KEPT) return "";
    pane_format(inspector, "%s", delayed ? "in " : "");
    label_fixed(text, delayed ? wait->seconds : wait->elapsed, wait->seconds < 1 ? 2 : 1);
    if (!delayed && wait->seconds >= 0) {
        buffer_print(text, " / ");
        label_number(text, wait->seconds, wait->seconds < 100 ? 3 : 6);
    }
    buffer_print(text, " s");
    return buffer_text(text);
}

static void draw_wait(Inspector *inspector, Box *content, const stance_wait *wait) {
    DrawList *draw_list = &inspector->draw_list;
    const ChartSummary *summary = &inspector->summary;
    bool is_sequence = wait->kind == STANCE_WAIT_SEQUENCE;
    bool metered = is_sequence || (wait->seconds >= 0 && wait->kind != STANCE_WAIT_DELAYED);
    Box box = box_inset(next_row(content, metered ? ROW + METER + 2 : ROW - 2), GAP, 0);
    if (!draw_list_shows(draw_list, box)) return;
    Box row = cut_top(&box, LINE + 1);
    draw_list_text_right(draw_list, &row, STYLE_SMALL, THEME_MUTED, print_time(inspector, wait));
    draw_list_text(draw_list, &row, STYLE_SMALL, THEME_TEXT, print_wait(inspector, wait));
    if (!metered) return;
    Color color = THEME_AMBER;
    if (wait->state >= 0 && wait->state < summary_count(summary))
        color = summary_state(summary, wait->state)->activity.active ? THEME_GREEN : THEME_BLUE;
    double share = wait->seconds > 0 ? wait->elapsed / wait->seconds : 0;
    if (is_sequence) share = (wait->beat + share) / fmax(1, wait->beat_count);
    widget_meter(inspector, cut_top(&box, METER), share, color);
}

static void draw_all_waits(Inspector *inspector, Box *content) {
    static const char *const headings[] = {
        [STANCE_WAIT_TIMER] = "Timers",
        [STANCE_WAIT_SEQUENCE] = "Sequences",
        [STANCE_WAIT_DEFERRED] = "Deferred events",
        [STANCE_WAIT_DELAYED] = "Delayed events",
        [STANCE_WAIT_KEPT] = "Kept until it runs again",
    };
    const char *heading = NULL;
    const stance_wait *wait;
    int index = 0;
    for (; (wait = stance_wait_at(inspector->host, inspector->entity, index)); index++) {
        if (index >= MAX_WAITS) continue;
        if (heading != headings[wait->kind])
            widget_heading(inspector, content, heading = headings[wait->kind]);
        draw_wait(inspector, content, wait);
    }
    if (index > MAX_WAITS)
        widget_hint(inspector, content, pane_format(inspector, "and %d more", index - MAX_WAITS));
}

static void draw_breakpoints(Inspector *inspector, Box *content) {
    Breakpoints *breakpoints = &inspector->breakpoints;
    if (breakpoints->list.count) widget_heading(inspector, content, "Pauses when");
    for (size_t i = 0; i < breakpoints->list.count; i++) {
        Box row = box_inset(next_row(content, CONTROL + 2), GAP, 0);
        widget_button_right(inspector, &row,
                            (HitRegion){.action = ACTION_REMOVE_BREAKPOINT, .number = i}, "Remove",
                            NO_COLOR);
        inspector->scratch.size = 0;
        breakpoint_describe(&breakpoints->list.items[i], &inspector->scratch);
        draw_list_text(&inspector->draw_list, &row, STYLE_SMALL, THEME_RED,
                       buffer_text(&inspector->scratch));
    }
}

void timers_pane(Inspector *inspector, Box area) {
    ScrollArea list = scroll_area_begin(inspector, PANE_TIMERS, area);
    double top = list.content.y;
    for (int i = 0; i < summary_count(&inspector->summary); i++)
        if (is_top_of_stack(&inspector->summary, i)) draw_stack(inspector, &list.content, i);
    if (inspector->entity) draw_all_waits(inspector, &list.content);
    if (list.content.y == top)
        widget_hint(inspector, &list.content, "No timer, sequence or stack now.");
    draw_breakpoints(inspector, &list.content);
    scroll_area_end(inspector, &list, list.content.y - top);
}
