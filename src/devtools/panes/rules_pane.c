/* The rules that could be taken now, and the last result of each `when`. */
#include "panes/panes.h"

static Color verdict_color(stance_verdict verdict) {
    switch (verdict) {
    case STANCE_VERDICT_TRUE:
    case STANCE_VERDICT_LATCHED: return THEME_GREEN;
    case STANCE_VERDICT_FALSE: return THEME_RED;
    case STANCE_VERDICT_WAITING: return THEME_AMBER;
    case STANCE_VERDICT_HIDDEN: return THEME_MUTED;
    default: return THEME_FAINT;
    }
}

void verdict_dot(Inspector *inspector, Box box, const SummaryRule *rule) {
    stance_verdict verdict = rule->standing.verdict;
    bool was_asked = verdict != STANCE_VERDICT_UNASKED && verdict != STANCE_VERDICT_HIDDEN;
    draw_list_box(&inspector->draw_list, (Box){box.x, box.y + (box.height - 6) / 2, 6, 6}, 3,
                  was_asked ? verdict_color(verdict) : NO_COLOR,
                  was_asked ? NO_COLOR : verdict_color(verdict));
}

const char *verdict_text(Inspector *inspector, stance_when standing) {
    const ChartSummary *summary = &inspector->summary;
    switch (standing.verdict) {
    case STANCE_VERDICT_TRUE: return "true";
    case STANCE_VERDICT_FALSE: return "false";
    case STANCE_VERDICT_LATCHED: return "true, but it has pushed already";
    case STANCE_VERDICT_WAITING:
        if (standing.waits_on == STANCE_NONE) return "true, but it waits on a committed state";
        return pane_format(inspector, "true, but %s is committed",
                           summary_text(summary, summary_state(summary, standing.waits_on)->name));
    case STANCE_VERDICT_HIDDEN:
        if (standing.hidden_by == STANCE_NONE) return "hidden by another";
        return pane_format(
            inspector, "hidden by %s",
            summary_text(summary, summary_rule(summary, standing.hidden_by)->trigger));
    default: return "not asked yet";
    }
}

/* One word goes at the right of the rule's `row`, and a reason in a row below. */
static void draw_verdict(Inspector *inspector, Box *content, Box *row, stance_when standing) {
    const char *text = verdict_text(inspector, standing);
    Color color = verdict_color(standing.verdict);
    if (standing.verdict == STANCE_VERDICT_TRUE || standing.verdict == STANCE_VERDICT_FALSE) {
        draw_list_text_right(&inspector->draw_list, row, STYLE_SMALL, color, text);
        return;
    }
    Box below = {row->x, next_row(content, SMALL_ROW).y, row->width, SMALL_ROW};
    draw_list_text(&inspector->draw_list, &below, STYLE_SMALL, color, text);
}

static void draw_rule(Inspector *inspector, Box *content, const SummaryRule *rule) {
    const ChartSummary *summary = &inspector->summary;
    Box row = next_row(content, SMALL_ROW + 2), gutter = row;
    if (rule->event)
        widget_gutter(inspector, &gutter, ACTION_BREAK_ON_EVENT,
                      inspector_breakpoint(inspector, BREAK_ON_EVENT,
                                           summary_text(summary, rule->event), 0, false));
    bool has_verdict = rule->is_when && summary_state(summary, rule->state)->activity.active;
    if (has_verdict) verdict_dot(inspector, box_inset(row, 3, 0), rule);
    cut_left(&row, GUTTER);
    cut_right(&row, GAP);
    if (has_verdict) draw_verdict(inspector, content, &row, rule->standing);
    draw_list_text(&inspector->draw_list, &row, STYLE_SMALL, THEME_TEXT,
                   summary_text(summary, rule->words));
    widget_place(inspector, row, THEME_FAINT, summary_text(summary, rule->place));
}

static void draw_rules_of(Inspector *inspector, Box *content, const SummaryState *state) {
    const ChartSummary *summary = &inspector->summary;
    widget_heading(inspector, content, summary_text(summary, state->name));
    for (int i = state->first_rule; i != STANCE_NONE; i = summary_rule(summary, i)->next)
        draw_rule(inspector, content, summary_rule(summary, i));
}

/* Lists the rules of the selected state, else all that could be taken now, inner states first. */
void rules_pane(Inspector *inspector, Box area) {
    ScrollArea list = scroll_area_begin(inspector, PANE_RULES, area);
    double top = list.content.y;
    int selected = inspector_selected(inspector);
    for (int i = summary_count(&inspector->summary) - 1; i >= 0; i--) {
        const SummaryState *state = summary_state(&inspector->summary, i);
        bool wanted = selected == STANCE_NONE ? state->activity.active : i == selected;
        if (wanted && state->first_rule != STANCE_NONE)
            draw_rules_of(inspector, &list.content, state);
    }
    if (list.content.y == top)
        widget_hint(inspector, &list.content,
                    selected == STANCE_NONE ? "No active state has a rule."
                                            : "That state has no rule.");
    scroll_area_end(inspector, &list, list.content.y - top);
}
