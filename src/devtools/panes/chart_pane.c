/* The chart as nested boxes, and what can be done with the state that is selected. */
#include <math.h>

#include "panes/panes.h"

enum { LONGEST_ON_A_BUTTON = 10 };

typedef struct ChartPane {
    Inspector *inspector;
    const ChartSummary *summary;
    const Diagram *diagram;
    Point origin;
    const LogEntry *last; /* the last transition, or NULL */
    int selected;
} ChartPane;

static Box box_of(const ChartPane *chart, int state) {
    Box box = diagram_node(chart->diagram, state)->box;
    return (Box){box.x + chart->origin.x, box.y + chart->origin.y, box.width, box.height};
}

/* The state shown for a path, or STANCE_NONE if a reload has removed it. */
static int shown_for(const ChartPane *chart, const char *path) {
    int state = path ? summary_find(chart->summary, path) : STANCE_NONE;
    return state == STANCE_NONE ? state : diagram_shown(chart->diagram, chart->summary, state);
}

static int first_active_leaf(const ChartSummary *summary, int within) {
    for (int i = within; i < summary_state(summary, within)->end; i++)
        if (summary_is_leaf(summary, i) && summary_state(summary, i)->activity.active) return i;
    return STANCE_NONE;
}

static bool has_breakpoint(Inspector *inspector, const char *path, bool for_any) {
    return breakpoints_have(&inspector->breakpoints,
                            inspector_breakpoint(inspector, BREAK_ON_ENTRY, path, 0, for_any));
}

static const LogEntry *last_change(const Inspector *inspector) {
    const LogEntry *entry = NULL;
    do entry = step_log_before(&inspector->step_log, entry, ENTRY_CHANGE);
    while (entry && entry->frame >= inspector->game->first_undone);
    return entry;
}

static Color blend(Color from, Color to, float share) {
    return (Color){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                   from.b + (to.b - from.b) * share, 1};
}

/* ---- States --------------------------------------------------------------------------------- */

/* Returns the colour for the state's name. */
static Color draw_body(const ChartPane *chart, int index, Box box) {
    const stance_activity *activity = &summary_state(chart->summary, index)->activity;
    bool solid =
        summary_is_leaf(chart->summary, index) || diagram_node(chart->diagram, index)->folded;
    Color tint = activity->suspended ? THEME_BLUE : THEME_GREEN;
    bool lit = activity->active || activity->suspended;
    DrawList *draw_list = &chart->inspector->draw_list;
    if (solid) {
        draw_list_box(draw_list, box, 6, lit ? blend(THEME_SUNKEN, tint, 0.32f) : THEME_RAISED,
                      lit ? tint : THEME_EDGE);
        return lit ? THEME_TEXT : THEME_MUTED;
    }
    if (index > 0)
        draw_list_box(draw_list, box, 7, lit ? color_faded(tint, 0.035) : THEME_SUNKEN,
                      lit ? color_faded(tint, 0.5) : THEME_EDGE);
    return lit ? tint : THEME_MUTED;
}

static void draw_folded(const ChartPane *chart, int index, Box *row) {
    const ChartSummary *summary = chart->summary;
    int leaf = first_active_leaf(summary, index);
    int count = summary_state(summary, index)->end - index - 1;
    draw_list_text_right(
        &chart->inspector->draw_list, row, STYLE_SMALL,
        leaf == STANCE_NONE ? THEME_FAINT : THEME_GREEN,
        leaf == STANCE_NONE
            ? pane_format(chart->inspector, "%d state%s", count, count == 1 ? "" : "s")
            : summary_text(summary, summary_state(summary, leaf)->name));
}

static void draw_rule(Inspector *inspector, const SummaryRule *rule, Box row) {
    DrawList *draw_list = &inspector->draw_list;
    bool is_active = summary_state(&inspector->summary, rule->state)->activity.active;
    bool is_hovered = box_holds(box_overlap(row, draw_list->clip), draw_list->pointer);
    if (rule->is_when && is_active && is_hovered)
        buffer_print(&inspector->hint, "%s: %s.", summary_text(&inspector->summary, rule->trigger),
                     verdict_text(inspector, rule->standing));
    if (rule->is_when) verdict_dot(inspector, cut_left(&row, DIAGRAM_DOT), rule);
    draw_list_text(draw_list, &row, STYLE_SMALL, is_active ? THEME_MUTED : THEME_FAINT,
                   summary_text(&inspector->summary, rule->words));
}

static void draw_state(const ChartPane *chart, int index) {
    Inspector *inspector = chart->inspector;
    DrawList *draw_list = &inspector->draw_list;
    const ChartSummary *summary = chart->summary;
    const SummaryState *state = summary_state(summary, index);
    const char *path = summary_text(summary, state->path);
    bool leaf = summary_is_leaf(summary, index),
         folded = diagram_node(chart->diagram, index)->folded;
    Box box = box_of(chart, index);
    if (!draw_list_shows(draw_list, box)) return;
    Color color = draw_body(chart, index, box);
    draw_list_hit_region(draw_list, (HitRegion){box, ACTION_SELECT, .text = path});
    if (has_breakpoint(inspector, path, false) || has_breakpoint(inspector, path, true))
        draw_list_box(draw_list, (Box){box.x + box.width - 6, box.y - 3, 9, 9}, 4.5, THEME_RED,
                      NO_COLOR);

    Box inside = box_inset(box, DIAGRAM_INSET, 0), row = cut_top(&inside, DIAGRAM_HEAD);
    if (!leaf && index > 0) {
        Box toggle = {box.x, box.y, DIAGRAM_INSET + DIAGRAM_TOGGLE + 2, DIAGRAM_HEAD};
        bool hovered =
            draw_list_hit_region(draw_list, (HitRegion){toggle, ACTION_FOLD, .text = path});
        draw_list_disclosure(draw_list, toggle, !folded, hovered ? THEME_TEXT : THEME_FAINT);
        cut_left(&row, DIAGRAM_TOGGLE);
    }
    if (state->initial) {
        Box dot = cut_left(&row, DIAGRAM_DOT);
        draw_list_box(draw_list, (Box){dot.x, dot.y + 9, 4, 4}, 2, color, NO_COLOR);
    }
    draw_list_text(draw_list, &row, leaf ? STYLE_BODY : STYLE_BOLD, color,
                   summary_text(summary, state->name));
    draw_list_text(draw_list, &row, STYLE_SMALL, state->activity.active ? THEME_MUTED : THEME_FAINT,
                   summary_text(summary, state->traits));
    if (folded) draw_folded(chart, index, &row);
    for (int i = state->first_rule; i != STANCE_NONE && !folded; i = summary_rule(summary, i)->next)
        if (diagram_lists(chart->diagram, summary_rule(summary, i)))
            draw_rule(inspector, summary_rule(summary, i), cut_top(&inside, DIAGRAM_RULE));
}

static void draw_ring(const ChartPane *chart, int state, Color color) {
    if (state == STANCE_NONE) return;
    draw_list_box(&chart->inspector->draw_list, box_inset(box_of(chart, state), -2, -2), 8,
                  NO_COLOR, color);
}

static void draw_transition(const ChartPane *chart) {
    const Buffer *left = &chart->last->left, *entered = &chart->last->entered;
    for (const char *path = NULL; (path = names_next(left, path));)
        draw_ring(chart, shown_for(chart, path), color_faded(THEME_AMBER, 0.4));
    for (const char *path = NULL; (path = names_next(entered, path));)
        draw_ring(chart, shown_for(chart, path), THEME_AMBER);
    int from = shown_for(chart, names_next(left, NULL));
    int to = shown_for(chart, names_next(entered, NULL));
    if (from != STANCE_NONE && to != STANCE_NONE && from != to)
        draw_list_arrow(&chart->inspector->draw_list,
                        diagram_arrow(box_of(chart, from), box_of(chart, to)), THEME_AMBER);
}

/* ---- The pane ------------------------------------------------------------------------------- */

/* Lists as many rules as fit, unless the user has chosen how many. */
static double lay_out(Inspector *inspector, Box room) {
    Diagram *diagram = &inspector->diagram;
    diagram->rules = inspector->rules == RULES_FEW ? DIAGRAM_WHENS : DIAGRAM_ALL_RULES;
    for (;; diagram->rules--) {
        double height =
            diagram_lay_out(diagram, &inspector->summary, &inspector->draw_list, room.width);
        if (height <= room.height || inspector->rules == RULES_ALL ||
            diagram->rules == DIAGRAM_NO_RULES)
            return height;
    }
}

/* Scrolls to the state last entered, unless the user has scrolled away. */
static void follow(const ChartPane *chart, Box visible) {
    Inspector *inspector = chart->inspector;
    int state =
        chart->last ? shown_for(chart, names_next(&chart->last->entered, NULL)) : STANCE_NONE;
    if (state == STANCE_NONE) state = first_active_leaf(chart->summary, 0);
    if (state == STANCE_NONE || !inspector->chart_follows) return;
    Box box = box_of(chart, diagram_shown(chart->diagram, chart->summary, state));
    if (box.y >= visible.y && box.y + DIAGRAM_HEAD <= visible.y + visible.height) return;
    inspector->scrolls[PANE_CHART].offset +=
        box.y + DIAGRAM_HEAD / 2.0 - visible.y - visible.height / 2;
}

static void draw_legend(Inspector *inspector, Box *row, Color color, const char *label) {
    Box swatch = cut_left(row, 13);
    if (row->width < draw_list_width(&inspector->draw_list, STYLE_SMALL, label)) {
        row->width = 0;
        return;
    }
    draw_list_box(&inspector->draw_list, (Box){swatch.x, swatch.y + swatch.height / 2 - 4, 8, 8}, 2,
                  color, NO_COLOR);
    draw_list_text(&inspector->draw_list, row, STYLE_SMALL, THEME_MUTED, label);
    cut_left(row, GAP);
}

static void draw_tools(Inspector *inspector, Box row) {
    widget_button_right(inspector, &row, (HitRegion){.action = ACTION_FOLD_ALL},
                        inspector->diagram.folded.size ? "Unfold" : "Fold", NO_COLOR);
    widget_button_right(inspector, &row, (HitRegion){.action = ACTION_RULES}, "With rules",
                        inspector->diagram.rules == DIAGRAM_ALL_RULES ? THEME_BLUE : NO_COLOR);
    if (inspector->scrolls[PANE_CHART].max > 0)
        widget_button_right(inspector, &row, (HitRegion){.action = ACTION_FOLLOW}, "Follow",
                            inspector->chart_follows ? THEME_BLUE : NO_COLOR);
    draw_legend(inspector, &row, THEME_GREEN, "active");
    draw_legend(inspector, &row, THEME_BLUE, "suspended");
    draw_legend(inspector, &row, THEME_AMBER, "last change");
}

static void draw_selection(const ChartPane *chart, Box row) {
    Inspector *inspector = chart->inspector;
    const SummaryState *state = summary_state(chart->summary, chart->selected);
    const char *path = summary_text(chart->summary, state->path);
    const char *machine =
        inspector->machine.size <= LONGEST_ON_A_BUTTON ? buffer_text(&inspector->machine) : "one";
    if (!state->history) {
        widget_button_right(inspector, &row,
                            (HitRegion){.action = ACTION_BREAK_ON_ENTRY, .text = path},
                            pane_format(inspector, "for any %s", machine),
                            has_breakpoint(inspector, path, true) ? THEME_RED : NO_COLOR);
        widget_button_right(
            inspector, &row,
            (HitRegion){.action = ACTION_BREAK_ON_ENTRY, .number = inspector->number, .text = path},
            "Pause on entry", has_breakpoint(inspector, path, false) ? THEME_RED : NO_COLOR);
    }
    if (chart->selected > 0)
        widget_button_right(inspector, &row, (HitRegion){.action = ACTION_FORCE, .text = path},
                            "Go here", NO_COLOR);
    draw_list_text(&inspector->draw_list, &row, STYLE_BOLD, THEME_TEXT,
                   summary_text(chart->summary, state->name));
    draw_list_text(&inspector->draw_list, &row, STYLE_SMALL, THEME_FAINT,
                   summary_text(chart->summary, state->place));
    if (!state->activity.active && !state->activity.suspended) return;
    pane_format(inspector, "for ");
    label_fixed(&inspector->scratch, state->activity.elapsed, 1);
    buffer_print(&inspector->scratch, " s");
    draw_list_text(&inspector->draw_list, &row, STYLE_SMALL,
                   state->activity.active ? THEME_GREEN : THEME_BLUE,
                   buffer_text(&inspector->scratch));
}

void chart_pane(Inspector *inspector, Box area) {
    Box bar = cut_bottom(&area, BAR);
    cut_top(&bar, GAP);
    ScrollArea list = scroll_area_begin(inspector, PANE_CHART, area);
    if (summary_count(&inspector->summary) == 0) {
        scroll_area_end(inspector, &list, 0);
        return;
    }
    double height = lay_out(inspector, list.content);
    ChartPane chart = {inspector,
                       &inspector->summary,
                       &inspector->diagram,
                       .origin = {list.content.x, list.content.y},
                       .last = last_change(inspector),
                       .selected = inspector_selected(inspector)};
    for (int i = 0; i < summary_count(chart.summary); i++)
        if (!diagram_node(chart.diagram, i)->hidden) draw_state(&chart, i);
    if (chart.last) draw_transition(&chart);
    if (chart.selected != STANCE_NONE)
        draw_ring(&chart, diagram_shown(chart.diagram, chart.summary, chart.selected), THEME_TEXT);
    follow(&chart, area);
    scroll_area_end(inspector, &list, height);
    if (chart.selected == STANCE_NONE) {
        draw_tools(inspector, bar);
    } else {
        draw_selection(&chart, bar);
    }
}
