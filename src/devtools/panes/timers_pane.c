/* What an entity is in the middle of: stacks, timers, sequences and events that wait. */
#include <math.h>

#include "panes/panes.h"

enum { LINE = 16, METER = 4, MAX_WAITS = 200 };

static const char *name_of(const Outline *outline, int state) {
    if (state < 0 || state >= outline_count(outline)) return "";
    return outline_text(outline, outline_state(outline, state)->name);
}

/* ---- Stacks --------------------------------------------------------------------------------- */

static bool is_top_of_stack(const Outline *outline, int state) {
    if (outline_state(outline, state)->activity.beneath == STANCE_NONE) return false;
    for (int i = 0; i < outline_count(outline); i++)
        if (outline_state(outline, i)->activity.beneath == state) return false;
    return true;
}

static void view_stack(Inspector *inspector, Box *content, int top) {
    const Outline *outline = &inspector->outline;
    view_heading(
        inspector, content,
        view_say(inspector, "Stack of %s", name_of(outline, outline_state(outline, top)->parent)));
    for (int i = top; i != STANCE_NONE; i = outline_state(outline, i)->activity.beneath) {
        bool active = outline_state(outline, i)->activity.active;
        Color color = active ? PANEL_GREEN : PANEL_BLUE;
        Box row = box_inset(view_next_row(content, ROW), GAP, 1);
        draw_list_box(&inspector->draw_list, row, 4, panel_faded(color, 0.16), NO_COLOR);
        row = box_inset(row, 6, 0);
        draw_list_text_right(&inspector->draw_list, &row, STYLE_SMALL, color,
                             active ? "active" : "suspended");
        draw_list_text(&inspector->draw_list, &row, STYLE_BODY, PANEL_TEXT, name_of(outline, i));
    }
}

/* ---- Waits ---------------------------------------------------------------------------------- */

static const char *say_wait(Inspector *inspector, const stance_wait *wait) {
    const Outline *outline = &inspector->outline;
    if (wait->kind == STANCE_WAIT_SEQUENCE)
        return view_say(inspector, "%s %d/%d: %s %s", name_of(outline, wait->state), wait->beat + 1,
                        wait->beat_count, wait->name, wait->event ? wait->event : "");
    if (wait->kind != STANCE_WAIT_TIMER) return view_say(inspector, "%s", wait->name);
    const char *machine = buffer_text(&inspector->machine);
    const stance_rule_info *rule = stance_rule_at(inspector->host, machine, wait->rule);
    view_say(inspector, "%s", name_of(outline, wait->state));
    if (rule && rule->move != STANCE_MOVE_NONE) {
        words_destination(&inspector->scratch, inspector->host, machine, rule);
    } else {
        buffer_print(&inspector->scratch, ": %s", wait->name);
    }
    return buffer_text(&inspector->scratch);
}

static const char *say_time(Inspector *inspector, const stance_wait *wait) {
    Buffer *text = &inspector->scratch;
    bool delayed = wait->kind == STANCE_WAIT_DELAYED;
    if (wait->kind == STANCE_WAIT_KEPT) return "";
    view_say(inspector, "%s", delayed ? "in " : "");
    words_fixed(text, delayed ? wait->seconds : wait->elapsed, wait->seconds < 1 ? 2 : 1);
    if (!delayed && wait->seconds >= 0) {
        buffer_print(text, " / ");
        words_number(text, wait->seconds, wait->seconds < 100 ? 3 : 6);
    }
    buffer_print(text, " s");
    return buffer_text(text);
}

static void view_meter(DrawList *draw_list, Box track, double share, Color color) {
    draw_list_box(draw_list, track, METER / 2.0, VIEW_RAISED, NO_COLOR);
    track.width *= fmax(0, fmin(1, share));
    draw_list_box(draw_list, track, METER / 2.0, color, NO_COLOR);
}

static void view_wait(Inspector *inspector, Box *content, const stance_wait *wait) {
    DrawList *draw_list = &inspector->draw_list;
    const Outline *outline = &inspector->outline;
    bool is_sequence = wait->kind == STANCE_WAIT_SEQUENCE;
    bool metered = is_sequence || (wait->seconds >= 0 && wait->kind != STANCE_WAIT_DELAYED);
    Box box = box_inset(view_next_row(content, metered ? ROW + METER + 2 : ROW - 2), GAP, 0);
    if (!draw_list_shows(draw_list, box)) return;
    Box row = cut_top(&box, LINE + 1);
    draw_list_text_right(draw_list, &row, STYLE_SMALL, PANEL_MUTED, say_time(inspector, wait));
    draw_list_text(draw_list, &row, STYLE_SMALL, PANEL_TEXT, say_wait(inspector, wait));
    if (!metered) return;
    Color color = PANEL_AMBER;
    if (wait->state >= 0 && wait->state < outline_count(outline))
        color = outline_state(outline, wait->state)->activity.active ? PANEL_GREEN : PANEL_BLUE;
    double share = wait->seconds > 0 ? wait->elapsed / wait->seconds : 0;
    if (is_sequence) share = (wait->beat + share) / fmax(1, wait->beat_count);
    view_meter(draw_list, cut_top(&box, METER), share, color);
}

static void view_all_waits(Inspector *inspector, Box *content) {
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
            view_heading(inspector, content, heading = headings[wait->kind]);
        view_wait(inspector, content, wait);
    }
    if (index > MAX_WAITS)
        view_hint(inspector, content, view_say(inspector, "and %d more", index - MAX_WAITS));
}

static void view_stops(Inspector *inspector, Box *content) {
    if (inspector->stops.size) view_heading(inspector, content, "Pauses on entry");
    for (size_t i = 0; i < COUNT(Breakpoint, inspector->stops); i++) {
        Breakpoint *stop = &ITEMS(Breakpoint, inspector->stops)[i];
        Box row = box_inset(view_next_row(content, CONTROL + 2), GAP, 0);
        view_button_right(inspector, &row, (HitRegion){.action = ACTION_REMOVE_STOP, .number = i},
                          "Remove", NO_COLOR);
        view_say(inspector, "%s%s", stop->number ? "" : "any ", buffer_text(&stop->machine));
        if (stop->number)
            buffer_print(&inspector->scratch, "#%llu", (unsigned long long)stop->number);
        if (stop->path.size)
            buffer_print(&inspector->scratch, ": %s", words_name(buffer_text(&stop->path)));
        draw_list_text(&inspector->draw_list, &row, STYLE_SMALL, PANEL_RED,
                       buffer_text(&inspector->scratch));
    }
}

void view_waits(Inspector *inspector, Box area) {
    Well well = view_begin_well(inspector, PANE_WAITS, area);
    double top = well.content.y;
    for (int i = 0; i < outline_count(&inspector->outline); i++)
        if (is_top_of_stack(&inspector->outline, i)) view_stack(inspector, &well.content, i);
    if (inspector->entity) view_all_waits(inspector, &well.content);
    if (well.content.y == top)
        view_hint(inspector, &well.content, "No timer, sequence or stack now.");
    view_stops(inspector, &well.content);
    view_end_well(inspector, &well, well.content.y - top);
}
