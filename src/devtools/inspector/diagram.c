#include "inspector/diagram.h"

#include <math.h>

enum { ACROSS = 12, DOWN = 9, NARROW = 140, KIND_GAP = 6, FOLDED_ROOM = 76 };

typedef struct DiagramLayout {
    Diagram *diagram;
    const Outline *outline;
    DrawList *draw_list;
} DiagramLayout;

void diagram_free(Diagram *diagram) {
    stance_buffer_free(&diagram->places);
    stance_buffer_free(&diagram->folded);
}

/* The room that a state's own name and rules want. */
static Point measure_head(const DiagramLayout *layout, int index, bool folded) {
    const Outline *outline = layout->outline;
    const OutlineState *state = outline_state(outline, index);
    bool leaf = outline_is_leaf(outline, index);
    Point size = {draw_list_width(layout->draw_list, leaf ? STYLE_BODY : STYLE_BOLD,
                                  outline_text(outline, state->name)),
                  DIAGRAM_HEAD};
    if (!leaf) size.x += DIAGRAM_TOGGLE;
    if (state->initial) size.x += DIAGRAM_DOT;
    if (*state->kind)
        size.x += KIND_GAP + draw_list_width(layout->draw_list, STYLE_SMALL, state->kind);
    if (folded) size.x += FOLDED_ROOM;
    for (int i = state->first_rule; i != STANCE_NONE && layout->diagram->rules && !folded;
         i = outline_rule(outline, i)->next) {
        const char *words = outline_text(outline, outline_rule(outline, i)->words);
        size.x = fmax(size.x, draw_list_width(layout->draw_list, STYLE_SMALL, words));
        size.y += DIAGRAM_RULE;
    }
    if (size.y > DIAGRAM_HEAD) size.y += 5;
    size.x += 2 * DIAGRAM_INSET;
    return size;
}

/* Gives a state its size, and its children their places within it. */
static void measure(const DiagramLayout *layout, int index, double widest) {
    const OutlineState *state = outline_state(layout->outline, index);
    Placed *placed = diagram_place(layout->diagram, index);
    bool leaf = outline_is_leaf(layout->outline, index);
    *placed = (Placed){.folded = !leaf && names_have(&layout->diagram->folded,
                                                     outline_text(layout->outline, state->path))};
    Point head = measure_head(layout, index, placed->folded);
    placed->box = (Box){0, 0, fmin(head.x, widest), head.y};
    if (leaf || placed->folded) return;

    /* Deep nesting would leave no room for names. */
    double inset = widest > NARROW ? DIAGRAM_INSET : widest > NARROW / 2.0 ? 1 : 0;
    Point at = {inset, head.y};
    for (int i = index + 1; i < state->end; i = outline_state(layout->outline, i)->end) {
        measure(layout, i, widest - 2 * inset);
        Box *box = &diagram_place(layout->diagram, i)->box;
        if (at.x > inset && at.x + box->width + inset > widest)
            at = (Point){inset, placed->box.height + DOWN};
        box->x = at.x;
        box->y = at.y;
        at.x += box->width + ACROSS;
        placed->box.width = fmax(placed->box.width, box->x + box->width + inset);
        placed->box.height = fmax(placed->box.height, box->y + box->height);
    }
    placed->box.height += DIAGRAM_INSET;
}

double diagram_lay_out(Diagram *diagram, const Outline *outline, DrawList *draw_list,
                       double width) {
    diagram->places.size = 0;
    buffer_extend(&diagram->places, (size_t)outline_count(outline) * sizeof(Placed));
    measure(&(DiagramLayout){diagram, outline, draw_list}, 0, width);
    diagram_place(diagram, 0)->box.width = width;
    for (int i = 1; i < outline_count(outline); i++) {
        const Placed *parent = diagram_place(diagram, outline_state(outline, i)->parent);
        Placed *placed = diagram_place(diagram, i);
        if (parent->hidden || parent->folded) {
            *placed = (Placed){.hidden = true};
        } else {
            placed->box.x += parent->box.x;
            placed->box.y += parent->box.y;
        }
    }
    return diagram_place(diagram, 0)->box.height - DIAGRAM_INSET / 2.0; /* the root has no edge */
}

int diagram_shown(const Diagram *diagram, const Outline *outline, int state) {
    while (diagram_place(diagram, state)->hidden) state = outline_state(outline, state)->parent;
    return state;
}

/* Along one axis: the facing edges, or the middle of what the two have in common. */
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
