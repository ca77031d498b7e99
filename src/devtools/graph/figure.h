/* A machine as labelled boxes and arrows, independent of the output format. Texts are unescaped:
 * each format escapes them. */
#ifndef STANCE_FIGURE_H
#define STANCE_FIGURE_H

#include "append.h"
#include "index_map.h"
#include "stance.h"

typedef enum FigureShape {
    SHAPE_LEAF,
    SHAPE_FINAL,
    SHAPE_HISTORY,
    SHAPE_DEEP_HISTORY,
    SHAPE_COMPOUND,
    SHAPE_PARALLEL
} FigureShape;

/* Boxes are numbered like states, so a box's descendants follow it, up to its `end`. */
typedef struct StateBox {
    FigureShape shape;
    int parent, end;
    Buffer name;
    Buffer notes; /* NUL-terminated lines: what the state does without a transition */
    bool pops;    /* it has a pop arrow, to its own marker */
    bool has_parents_arrow, is_committed;
    int first_initial, initial_count; /* a range of the arrows */
    int when_count, whens_drawn;
    bool leads_out; /* one of its own rules has an arrow */
    bool picks;
} StateBox;

typedef enum ArrowKind {
    ARROW_INITIAL, /* from the mark inside a compound box */
    ARROW_DEFAULT, /* from a history */
    ARROW_PICK,    /* to a child that may be picked */
    ARROW_TO,
    ARROW_STACK, /* a push or a replace */
    ARROW_POP    /* `to` is `from` */
} ArrowKind;

typedef struct FigureArrow {
    ArrowKind kind;
    int from, to;
    Buffer label; /* NUL-terminated lines, one for each rule that shares the arrow */
} FigureArrow;

typedef struct Figure {
    int number; /* unique among the figures of one picture */
    LIST(StateBox) boxes;
    LIST(FigureArrow) arrows;
    IndexMap ways; /* from an arrow's kind and ends to its index, plus 1 */
} Figure;

/* False if the host has run out of memory. Free it either way. */
bool figure_make(Figure *figure, stance_host *host, int machine);
void figure_free(Figure *figure);

/* In statechart notation: "event [guard] / action". */
void figure_describe_rule(Buffer *label, const stance_rule_info *rule,
                          const stance_rule_text *words);

static inline bool box_has_children(const StateBox *box) {
    return box->shape == SHAPE_COMPOUND || box->shape == SHAPE_PARALLEL;
}

static inline bool box_is_history(const StateBox *box) {
    return box->shape == SHAPE_HISTORY || box->shape == SHAPE_DEEP_HISTORY;
}

static inline bool figure_is_region(const Figure *figure, int box) {
    return box > 0 && !box_is_history(&figure->boxes.items[box]) &&
           figure->boxes.items[figure->boxes.items[box].parent].shape == SHAPE_PARALLEL;
}

/* ---- Formats -------------------------------------------------------------------------------- */

/* Like stance_utf8_next, but turns control characters and line breaks into symbols such as ␊. */
uint32_t figure_take_character(const char **text);

/* Each writes all the figures as one picture. */
void figures_as_dot(Buffer *text, const Figure *figures, size_t count);
void figures_as_mermaid(Buffer *text, const Figure *figures, size_t count);

#endif
