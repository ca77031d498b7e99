/* The chart as nested boxes, and what can be done with the state that is selected. */
#include <math.h>

#include "panes/panes.h"

enum { LONGEST_ON_A_BUTTON = 10 };

typedef struct ChartPane {
    Inspector *inspector;
    const Outline *outline;
    const Diagram *diagram;
    Point origin;
    const LogEntry *last; /* transition, or NULL */
    int selected;
} ChartPane;

static Box box_of(const ChartPane *chart, int state) {
    Box box = diagram_place(chart->diagram, state)->box;
    return (Box){box.x + chart->origin.x, box.y + chart->origin.y, box.width, box.height};
}

/* The box that stands for a path, which a reload may have taken away. */
static int shown_for(const ChartPane *chart, const char *path) {
    int state = path ? outline_find(chart->outline, path) : STANCE_NONE;
    return state == STANCE_NONE ? state : diagram_shown(chart->diagram, chart->outline, state);
}

static int first_active_leaf(const Outline *outline, int within) {
    for (int i = within; i < outline_state(outline, within)->end; i++)
        if (outline_is_leaf(outline, i) && outline_state(outline, i)->activity.active) return i;
    return STANCE_NONE;
}

static Color blend(Color from, Color to, float share) {
    return (Color){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                   from.b + (to.b - from.b) * share, 1};
}

/* ---- States --------------------------------------------------------------------------------- */

/* Returns the colour of its name. */
static Color view_body(const ChartPane *chart, int index, Box box) {
    const stance_activity *activity = &outline_state(chart->outline, index)->activity;
    bool solid =
        outline_is_leaf(chart->outline, index) || diagram_place(chart->diagram, index)->folded;
    Color tint = activity->suspended ? PANEL_BLUE : PANEL_GREEN;
    bool lit = activity->active || activity->suspended;
    DrawList *draw_list = &chart->inspector->draw_list;
    if (solid) {
        draw_list_box(draw_list, box, 6, lit ? blend(PANEL_WELL, tint, 0.32f) : VIEW_RAISED,
                      lit ? tint : PANEL_EDGE);
        return lit ? PANEL_TEXT : PANEL_MUTED;
    }
    if (index > 0)
        draw_list_box(draw_list, box, 7, lit ? panel_faded(tint, 0.035) : PANEL_WELL,
                      lit ? panel_faded(tint, 0.5) : PANEL_EDGE);
    return lit ? tint : PANEL_MUTED;
}

static void view_folded(const ChartPane *chart, int index, Box *row) {
    const Outline *outline = chart->outline;
    int leaf = first_active_leaf(outline, index);
    int count = outline_state(outline, index)->end - index - 1;
    draw_list_text_right(
        &chart->inspector->draw_list, row, STYLE_SMALL,
        leaf == STANCE_NONE ? VIEW_FAINT : PANEL_GREEN,
        leaf == STANCE_NONE ? view_say(chart->inspector, "%d state%s", count, count == 1 ? "" : "s")
                            : outline_text(outline, outline_state(outline, leaf)->name));
}

static void view_state(const ChartPane *chart, int index) {
    Inspector *inspector = chart->inspector;
    DrawList *draw_list = &inspector->draw_list;
    const Outline *outline = chart->outline;
    const OutlineState *state = outline_state(outline, index);
    const char *path = outline_text(outline, state->path);
    bool leaf = outline_is_leaf(outline, index),
         folded = diagram_place(chart->diagram, index)->folded;
    Box box = box_of(chart, index);
    if (!draw_list_shows(draw_list, box)) return;
    Color color = view_body(chart, index, box);
    draw_list_hit_region(draw_list, (HitRegion){box, ACTION_SELECT, .text = path});
    if (inspector_find_stop(inspector, path, inspector->number) ||
        inspector_find_stop(inspector, path, 0))
        draw_list_box(draw_list, (Box){box.x + box.width - 6, box.y - 3, 9, 9}, 4.5, PANEL_RED,
                      NO_COLOR);

    Box inside = box_inset(box, DIAGRAM_INSET, 0), row = cut_top(&inside, DIAGRAM_HEAD);
    if (!leaf && index > 0) {
        Box toggle = {box.x, box.y, DIAGRAM_INSET + DIAGRAM_TOGGLE + 2, DIAGRAM_HEAD};
        bool hovered =
            draw_list_hit_region(draw_list, (HitRegion){toggle, ACTION_FOLD, .text = path});
        draw_list_shape(draw_list, folded ? DRAW_SHUT : DRAW_OPEN, toggle,
                        hovered ? PANEL_TEXT : VIEW_FAINT);
        cut_left(&row, DIAGRAM_TOGGLE);
    }
    if (state->initial) {
        Box dot = cut_left(&row, DIAGRAM_DOT);
        draw_list_box(draw_list, (Box){dot.x, dot.y + 9, 4, 4}, 2, color, NO_COLOR);
    }
    draw_list_text(draw_list, &row, leaf ? STYLE_BODY : STYLE_BOLD, color,
                   outline_text(outline, state->name));
    draw_list_text(draw_list, &row, STYLE_SMALL, VIEW_FAINT, state->kind);
    if (folded) view_folded(chart, index, &row);
    for (int i = state->first_rule; i != STANCE_NONE && chart->diagram->rules && !folded;
         i = outline_rule(outline, i)->next) {
        row = cut_top(&inside, DIAGRAM_RULE);
        draw_list_text(draw_list, &row, STYLE_SMALL,
                       state->activity.active ? PANEL_MUTED : VIEW_FAINT,
                       outline_text(outline, outline_rule(outline, i)->words));
    }
}

static void view_ring(const ChartPane *chart, int state, Color color) {
    if (state == STANCE_NONE) return;
    draw_list_box(&chart->inspector->draw_list, box_inset(box_of(chart, state), -2, -2), 8,
                  NO_COLOR, color);
}

static void view_transition(const ChartPane *chart) {
    const Buffer *left = &chart->last->left, *entered = &chart->last->entered;
    for (const char *path = NULL; (path = names_next(left, path));)
        view_ring(chart, shown_for(chart, path), panel_faded(PANEL_AMBER, 0.4));
    for (const char *path = NULL; (path = names_next(entered, path));)
        view_ring(chart, shown_for(chart, path), PANEL_AMBER);
    int from = shown_for(chart, names_next(left, NULL));
    int to = shown_for(chart, names_next(entered, NULL));
    if (from != STANCE_NONE && to != STANCE_NONE && from != to)
        draw_list_arrow(&chart->inspector->draw_list,
                        diagram_arrow(box_of(chart, from), box_of(chart, to)), PANEL_AMBER);
}

/* ---- The pane ------------------------------------------------------------------------------- */

static double lay_out(Inspector *inspector, Box room) {
    Diagram *diagram = &inspector->diagram;
    diagram->rules = inspector->rules != RULES_HIDDEN;
    double height =
        diagram_lay_out(diagram, &inspector->outline, &inspector->draw_list, room.width);
    if (inspector->rules != RULES_IF_THEY_FIT || height <= room.height) return height;
    diagram->rules = false;
    return diagram_lay_out(diagram, &inspector->outline, &inspector->draw_list, room.width);
}

/* Keeps the state last entered in sight, unless the user is reading elsewhere. */
static void follow(const ChartPane *chart, Box well) {
    Inspector *inspector = chart->inspector;
    int state =
        chart->last ? shown_for(chart, names_next(&chart->last->entered, NULL)) : STANCE_NONE;
    if (state == STANCE_NONE) state = first_active_leaf(chart->outline, 0);
    if (state == STANCE_NONE || !inspector->chart_follows) return;
    Box box = box_of(chart, diagram_shown(chart->diagram, chart->outline, state));
    if (box.y >= well.y && box.y + DIAGRAM_HEAD <= well.y + well.height) return;
    inspector->scrolls[PANE_CHART].offset += box.y + DIAGRAM_HEAD / 2.0 - well.y - well.height / 2;
}

static void view_key(Inspector *inspector, Box *row, Color color, const char *label) {
    Box swatch = cut_left(row, 13);
    if (row->width < draw_list_width(&inspector->draw_list, STYLE_SMALL, label)) {
        row->width = 0;
        return;
    }
    draw_list_box(&inspector->draw_list, (Box){swatch.x, swatch.y + swatch.height / 2 - 4, 8, 8}, 2,
                  color, NO_COLOR);
    draw_list_text(&inspector->draw_list, row, STYLE_SMALL, PANEL_MUTED, label);
    cut_left(row, GAP);
}

static void view_tools(Inspector *inspector, Box row) {
    view_button_right(inspector, &row, (HitRegion){.action = ACTION_FOLD_ALL},
                      inspector->diagram.folded.size ? "Unfold" : "Fold", NO_COLOR);
    view_button_right(inspector, &row, (HitRegion){.action = ACTION_RULES}, "With rules",
                      inspector->diagram.rules ? PANEL_BLUE : NO_COLOR);
    if (inspector->scrolls[PANE_CHART].most > 0)
        view_button_right(inspector, &row, (HitRegion){.action = ACTION_FOLLOW}, "Follow",
                          inspector->chart_follows ? PANEL_BLUE : NO_COLOR);
    view_key(inspector, &row, PANEL_GREEN, "active");
    view_key(inspector, &row, PANEL_BLUE, "suspended");
    view_key(inspector, &row, PANEL_AMBER, "last change");
}

static void view_selection(const ChartPane *chart, Box row) {
    Inspector *inspector = chart->inspector;
    const OutlineState *state = outline_state(chart->outline, chart->selected);
    const char *path = outline_text(chart->outline, state->path);
    const char *machine =
        inspector->machine.size <= LONGEST_ON_A_BUTTON ? buffer_text(&inspector->machine) : "one";
    if (!state->history) {
        view_button_right(inspector, &row, (HitRegion){.action = ACTION_STOP, .text = path},
                          view_say(inspector, "for any %s", machine),
                          inspector_find_stop(inspector, path, 0) ? PANEL_RED : NO_COLOR);
        view_button_right(
            inspector, &row,
            (HitRegion){.action = ACTION_STOP, .number = inspector->number, .text = path},
            "Pause on entry",
            inspector_find_stop(inspector, path, inspector->number) ? PANEL_RED : NO_COLOR);
    }
    if (chart->selected > 0)
        view_button_right(inspector, &row, (HitRegion){.action = ACTION_FORCE, .text = path},
                          "Go here", NO_COLOR);
    draw_list_text(&inspector->draw_list, &row, STYLE_BOLD, PANEL_TEXT,
                   outline_text(chart->outline, state->name));
    draw_list_text(&inspector->draw_list, &row, STYLE_SMALL, VIEW_FAINT,
                   outline_text(chart->outline, state->place));
    if (!state->activity.active && !state->activity.suspended) return;
    view_say(inspector, "for ");
    words_fixed(&inspector->scratch, state->activity.elapsed, 1);
    buffer_print(&inspector->scratch, " s");
    draw_list_text(&inspector->draw_list, &row, STYLE_SMALL,
                   state->activity.active ? PANEL_GREEN : PANEL_BLUE,
                   buffer_text(&inspector->scratch));
}

void view_chart(Inspector *inspector, Box area) {
    Box bar = cut_bottom(&area, BAR);
    cut_top(&bar, GAP);
    Well well = view_begin_well(inspector, PANE_CHART, area);
    if (outline_count(&inspector->outline) == 0) {
        view_end_well(inspector, &well, 0);
        return;
    }
    double height = lay_out(inspector, well.content);
    ChartPane chart = {inspector,
                       &inspector->outline,
                       &inspector->diagram,
                       .origin = {well.content.x, well.content.y},
                       .last = step_log_before(&inspector->step_log, NULL, ENTRY_CHANGE),
                       .selected = inspector_selected(inspector)};
    for (int i = 0; i < outline_count(chart.outline); i++)
        if (!diagram_place(chart.diagram, i)->hidden) view_state(&chart, i);
    if (chart.last) view_transition(&chart);
    if (chart.selected != STANCE_NONE)
        view_ring(&chart, diagram_shown(chart.diagram, chart.outline, chart.selected), PANEL_TEXT);
    follow(&chart, area);
    view_end_well(inspector, &well, height);
    if (chart.selected == STANCE_NONE) {
        view_tools(inspector, bar);
    } else {
        view_selection(&chart, bar);
    }
}
