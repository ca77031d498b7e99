/* What the inspector shows, as a list of marks, and the spots on it that answer the mouse.
 *
 * Making a sheet draws nothing, so a test can read one and click on it. A click is looked up in the
 * sheet that the user saw, however the game has moved since. */
#ifndef STANCE_DRAW_LIST_H
#define STANCE_DRAW_LIST_H

#include "inspector/labels.h"
#include "ui/panel.h"

#define NO_COLOR ((Color){0, 0, 0, 0})

typedef enum Style { STYLE_BODY, STYLE_SMALL, STYLE_BOLD, STYLE_HEADING, STYLE_TITLE } Style;

typedef enum MarkKind {
    MARK_BOX,
    MARK_TEXT,
    MARK_OPEN, /* a triangle that points down */
    MARK_SHUT, /* and one that points right */
    MARK_ARROW
} MarkKind;

typedef struct Arrow {
    Point points[4]; /* the last is its tip */
    size_t count;
} Arrow;

typedef struct Mark {
    MarkKind kind;
    Box box, clip;
    Color color, edge;
    double radius;
    Style style;
    TextId text;
    Arrow arrow;
} Mark;

typedef struct Spot {
    Box box;
    int action; /* never 0 */
    uint64_t number;
    const char *text; /* may hold zeroes if it has a `size` */
    size_t size;
} Spot;

/* All zeroes, and a canvas, is an empty one. */
typedef struct Sheet {
    Canvas *canvas; /* to measure text */
    Buffer marks, spots, texts;
    Box clip; /* of what is added next */
    Point pointer;
} Sheet;

void sheet_free(Sheet *sheet);
void sheet_begin(Sheet *sheet, Box area);

/* Narrows the clip, and returns the old one for the caller to put back. */
Box sheet_clip(Sheet *sheet, Box box);
bool sheet_shows(const Sheet *sheet, Box box);

void sheet_box(Sheet *sheet, Box box, double radius, Color fill, Color edge);
void sheet_shape(Sheet *sheet, MarkKind kind, Box box, Color color);
void sheet_arrow(Sheet *sheet, Arrow arrow, Color color);

/* One line, in the middle of the row's height and cut short at its width. Each takes the room that
 * it used, and a small gap, from that side of `row`. */
void sheet_text(Sheet *sheet, Box *row, Style style, Color color, const char *text);
void sheet_text_right(Sheet *sheet, Box *row, Style style, Color color, const char *text);
double sheet_width(Sheet *sheet, Style style, const char *text);

/* Later spots lie over earlier ones. Returns whether the pointer is on it. */
bool sheet_spot(Sheet *sheet, Spot spot);

/* The top spot at a point, of any action for 0. Its text lasts until the next sheet is begun. */
bool sheet_find(const Sheet *sheet, Point point, int action, Spot *spot);

/* paint.c */
void sheet_paint(const Sheet *sheet);
void sheet_use_style(Canvas *canvas, Style style);

/* ---- Boxes ---------------------------------------------------------------------------------- */

/* Each cuts a strip off `box`, and returns it. */
Box cut_top(Box *box, double height);
Box cut_bottom(Box *box, double height);
Box cut_left(Box *box, double width);
Box cut_right(Box *box, double width);

Box box_inset(Box box, double x, double y);
bool box_holds(Box box, Point point);

#endif
