#include "inspector/diagram.h"

#include <math.h>

enum { ACROSS = 12, DOWN = 9, NARROW = 140, TRAITS_GAP = 6, FOLDED_ROOM = 124, WIDEST_RULE = 260 };

typedef struct DiagramLayout {
    Diagram *diagram;
    const ChartSummary *summary;
    DrawList *draw_list;
} DiagramLayout;

void diagram_free(Diagram *diagram) {
    LIST_FREE(NULL, diagram->nodes);
    stance_buffer_free(&diagram->folded);
}

/* The size needed for a state's own name and rules. */
static Point measure_head(const DiagramLayout *layout, int index, bool folded) {
    const ChartSummary *summary = layout->summary;
    const SummaryState *state = summary_state(summary, index);
    bool leaf = summary_is_leaf(summary, index);
    Point size = {draw_list_width(layout->draw_list, leaf ? STYLE_BODY : STYLE_BOLD,
                                  summary_text(summary, state->name)),
                  DIAGRAM_HEAD};
    if (!leaf) size.x += DIAGRAM_TOGGLE;
    if (state->initial) size.x += DIAGRAM_DOT;
    if (*summary_text(summary, state->traits))
        size.x += TRAITS_GAP + draw_list_width(layout->draw_list, STYLE_SMALL,
                                               summary_text(summary, state->traits));
    if (folded) size.x += FOLDED_ROOM;
    for (int i = state->first_rule; i != STANCE_NONE && !folded;
         i = summary_rule(summary, i)->next) {
        if (!diagram_lists(layout->diagram, summary_rule(summary, i))) continue;
        const char *words = summary_text(summary, summary_rule(summary, i)->words);
        double dot = summary_rule(summary, i)->is_when ? DIAGRAM_DOT : 0;
        size.x = fmax(size.x, fmin(WIDEST_RULE,
                                   dot + draw_list_width(layout->draw_list, STYLE_SMALL, words)));
        size.y += DIAGRAM_RULE;
    }
    if (size.y > DIAGRAM_HEAD) size.y += 5;
    size.x += 2 * DIAGRAM_INSET;
    return size;
}

/* Gives a state its size, and its children their places within it. */
static void measure(const DiagramLayout *layout, int index, double widest) {
    const SummaryState *state = summary_state(layout->summary, index);
    DiagramNode *node = diagram_node(layout->diagram, index);
    bool leaf = summary_is_leaf(layout->summary, index);
    *node =
        (DiagramNode){.folded = !leaf && names_have(&layout->diagram->folded,
                                                    summary_text(layout->summary, state->path))};
    Point head = measure_head(layout, index, node->folded);
    node->box = (Box){0, 0, fmin(head.x, widest), head.y};
    if (leaf || node->folded) return;

    /* Shrink the inset, or deep nesting would leave no room for names. */
    double inset = widest > NARROW ? DIAGRAM_INSET : widest > NARROW / 2.0 ? 1 : 0;
    Point at = {inset, head.y};
    for (int i = index + 1; i < state->end; i = summary_state(layout->summary, i)->end) {
        measure(layout, i, widest - 2 * inset);
        Box *box = &diagram_node(layout->diagram, i)->box;
        if (at.x > inset && at.x + box->width + inset > widest)
            at = (Point){inset, node->box.height + DOWN};
        box->x = at.x;
        box->y = at.y;
        at.x += box->width + ACROSS;
        node->box.width = fmax(node->box.width, box->x + box->width + inset);
        node->box.height = fmax(node->box.height, box->y + box->height);
    }
    node->box.height += DIAGRAM_INSET;
}

double diagram_lay_out(Diagram *diagram, const ChartSummary *summary, DrawList *draw_list,
                       double width) {
    diagram->nodes.count = summary->states.count;
    require_memory(LIST_RESERVE(NULL, diagram->nodes, diagram->nodes.count));
    measure(&(DiagramLayout){diagram, summary, draw_list}, 0, width);
    diagram_node(diagram, 0)->box.width = width;
    for (int i = 1; i < summary_count(summary); i++) {
        const DiagramNode *parent = diagram_node(diagram, summary_state(summary, i)->parent);
        DiagramNode *node = diagram_node(diagram, i);
        if (parent->hidden || parent->folded) {
            *node = (DiagramNode){.hidden = true};
        } else {
            node->box.x += parent->box.x;
            node->box.y += parent->box.y;
        }
    }
    return diagram_node(diagram, 0)->box.height - DIAGRAM_INSET / 2.0; /* the root has no edge */
}

int diagram_shown(const Diagram *diagram, const ChartSummary *summary, int state) {
    while (diagram_node(diagram, state)->hidden) state = summary_state(summary, state)->parent;
    return state;
}

/* Along one axis: the facing edges, or the middle of the overlap. */
static Point nearest_ends(double from, double from_size, double to, double to_size) {
    if (from + from_size <= to) return (Point){from + from_size, to};
    if (to + to_size <= from) return (Point){from, to + to_size};
    double middle = (fmax(from, to) + fmin(from + from_size, to + to_size)) / 2;
    return (Point){middle, middle};
}

Arrow diagram_arrow(Box from, Box to) {
    Point x = nearest_ends(from.x, from.width, to.x, to.width);
    Point y = nearest_ends(from.y, from.height, to.y, to.height);
    if (y.x != y.y || fabs(x.y - x.x) <= ACROSS) return (Arrow){{{x.x, y.x}, {x.y, y.y}}, 2};
    Point start = {from.x + from.width / 2, from.y + from.height};
    Point tip = {to.x + to.width / 2, to.y + to.height};
    double under = fmax(start.y, tip.y) + DOWN - 2;
    return (Arrow){{start, {start.x, under}, {tip.x, under}, tip}, 4};
}
