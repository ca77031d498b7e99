/* The picked entity's steps, the newest on top. */
#include "panes/panes.h"

static double entry_height(const LogEntry *entry) {
    int extra = (*pool_text(&entry->texts, entry->detail) != '\0') +
                (*pool_text(&entry->texts, entry->weights) != '\0');
    return (2 + extra) * SMALL_ROW + 5;
}

static void draw_heading(Inspector *inspector, const LogEntry *entry, Box row, double opacity) {
    DrawList *draw_list = &inspector->draw_list;
    pane_format(inspector, "%s", "");
    if (entry->times > 1) pane_format(inspector, "%u times, last ", entry->times);
    label_fixed(&inspector->scratch, entry->time, 2);
    buffer_print(&inspector->scratch, " s");
    draw_list_text_right(draw_list, &row, STYLE_SMALL, color_faded(THEME_FAINT, opacity),
                         buffer_text(&inspector->scratch));
    draw_list_text(draw_list, &row, STYLE_BODY,
                   color_faded(entry->kind > ENTRY_UNHEARD ? THEME_TEXT : THEME_MUTED, opacity),
                   pool_text(&entry->texts, entry->cause));
}

static void draw_extra_line(DrawList *draw_list, Box *box, Color color, const char *text) {
    if (!*text) return;
    Box row = cut_top(box, SMALL_ROW);
    draw_list_text(draw_list, &row, STYLE_SMALL, color, text);
}

static void offer_rewind(Inspector *inspector, const LogEntry *entry, Box box) {
    if (entry->frame < inspector->game->first_reachable ||
        !draw_list_hit_region(
            &inspector->draw_list,
            (HitRegion){box, ACTION_REWIND, .number = (uint64_t)entry->frame + 1}))
        return;
    draw_list_box(&inspector->draw_list, box, 4, THEME_HOVER, NO_COLOR);
    pane_set_hint(inspector, "Click to go to the frame of this step.");
}

static void draw_entry(Inspector *inspector, const LogEntry *entry, Box box) {
    const Color colors[] = {[ENTRY_NOISE] = THEME_FAINT,
                            [ENTRY_UNHEARD] = THEME_MUTED,
                            [ENTRY_REFUSED] = THEME_AMBER,
                            [ENTRY_ACTION] = THEME_BLUE,
                            [ENTRY_CHANGE] = THEME_GREEN};
    DrawList *draw_list = &inspector->draw_list;
    const Buffer *texts = &entry->texts;
    if (!draw_list_shows(draw_list, box)) return;
    double opacity = entry->frame >= inspector->game->first_undone ? 0.4 : 1;
    Color color = color_faded(colors[entry->kind], opacity);
    offer_rewind(inspector, entry, box);
    box = box_inset(box, 0, 2);
    Box gutter = box;
    if (entry->is_event)
        widget_gutter(inspector, &gutter, ACTION_BREAK_ON_EVENT,
                      inspector_breakpoint(inspector, BREAK_ON_EVENT,
                                           pool_text(texts, entry->cause), 0, false));
    cut_left(&box, GUTTER);
    cut_right(&box, GAP);
    draw_list_box(draw_list, box_inset(cut_left(&box, 2), 0, 1), 1, color, NO_COLOR);
    cut_left(&box, 6);
    draw_heading(inspector, entry, cut_top(&box, SMALL_ROW), opacity);
    draw_extra_line(draw_list, &box, color_faded(THEME_MUTED, opacity),
                    pool_text(texts, entry->detail));
    Box row = cut_top(&box, SMALL_ROW);
    draw_list_text(draw_list, &row, STYLE_SMALL, color, pool_text(texts, entry->result));
    widget_place(inspector, row, color_faded(THEME_FAINT, opacity), pool_text(texts, entry->place));
    draw_extra_line(draw_list, &box, color_faded(THEME_VIOLET, opacity),
                    pool_text(texts, entry->weights));
}

static void draw_gap(Inspector *inspector, Box *content) {
    widget_hint(inspector, content, "Steps before this may be missing:");
    widget_hint(inspector, content, "there were too many while it was closed.");
}

/* Returns the entry at `*next`, merged with the like entries that follow it once the filter is
 * applied. */
static LogEntry take_alike(const Inspector *inspector, const LogEntry **next) {
    LogEntry entry = **next;
    while ((*next = step_log_before(&inspector->step_log, *next, inspector->step_filter)) &&
           log_entries_are_alike(&entry, *next))
        entry.times += (*next)->times;
    return entry;
}

void steps_pane(Inspector *inspector, Box area) {
    static const struct {
        const char *name;
        LogEntryKind least;
    } choices[] = {{"Steps", ENTRY_UNHEARD}, {"Changes only", ENTRY_CHANGE}, {"All", ENTRY_NOISE}};
    Box bar = cut_top(&area, BAR);
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        widget_tab(inspector, &bar,
                   (HitRegion){.action = ACTION_STEP_FILTER, .number = choices[i].least},
                   choices[i].name, inspector->step_filter == choices[i].least);

    ScrollArea list = scroll_area_begin(inspector, PANE_STEPS, area);
    double top = list.content.y;
    bool is_gap_due = inspector->game->lacks_steps;
    const LogEntry *next = step_log_before(&inspector->step_log, NULL, inspector->step_filter);
    while (next) {
        LogEntry entry = take_alike(inspector, &next);
        if (is_gap_due && entry.time <= inspector->game->lacks_steps_until) {
            draw_gap(inspector, &list.content);
            is_gap_due = false;
        }
        draw_entry(inspector, &entry, next_row(&list.content, entry_height(&entry)));
    }
    if (is_gap_due) draw_gap(inspector, &list.content);
    if (list.content.y == top)
        widget_hint(inspector, &list.content, "It has taken no step lately.");
    scroll_area_end(inspector, &list, list.content.y - top);
}
