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

typedef enum DrawKind {
    DRAW_BOX,
    DRAW_TEXT,
    DRAW_OPEN, /* a triangle that points down */
    DRAW_SHUT, /* and one that points right */
    DRAW_ARROW
} DrawKind;

typedef struct Arrow {
    Point points[4]; /* the last is its tip */
    size_t count;
} Arrow;

typedef struct DrawCommand {
    DrawKind kind;
    Box box, clip;
    Color color, edge;
    double radius;
    Style style;
    TextId text;
    Arrow arrow;
} DrawCommand;

typedef struct HitRegion {
    Box box;
    int action; /* never 0 */
    uint64_t number;
    const char *text; /* may hold zeroes if it has a `size` */
    size_t size;
} HitRegion;

/* All zeroes, and a canvas, is an empty one. */
typedef struct DrawList {
    Canvas *canvas; /* to measure text */
    Buffer marks, hit_regions, texts;
    Box clip; /* of what is added next */
    Point pointer;
} DrawList;

void draw_list_free(DrawList *draw_list);
void draw_list_begin(DrawList *draw_list, Box area);

/* Narrows the clip, and returns the old one for the caller to put back. */
Box draw_list_clip(DrawList *draw_list, Box box);
bool draw_list_shows(const DrawList *draw_list, Box box);

void draw_list_box(DrawList *draw_list, Box box, double radius, Color fill, Color edge);
void draw_list_shape(DrawList *draw_list, DrawKind kind, Box box, Color color);
void draw_list_arrow(DrawList *draw_list, Arrow arrow, Color color);

/* One line, in the middle of the row's height and cut short at its width. Each takes the room that
 * it used, and a small gap, from that side of `row`. */
void draw_list_text(DrawList *draw_list, Box *row, Style style, Color color, const char *text);
void draw_list_text_right(DrawList *draw_list, Box *row, Style style, Color color,
                          const char *text);
double draw_list_width(DrawList *draw_list, Style style, const char *text);

/* Later spots lie over earlier ones. Returns whether the pointer is on it. */
bool draw_list_hit_region(DrawList *draw_list, HitRegion hit);

/* The top spot at a point, of any action for 0. Its text lasts until the next sheet is begun. */
bool draw_list_find(const DrawList *draw_list, Point point, int action, HitRegion *hit);

/* paint.c */
void draw_list_paint(const DrawList *draw_list);
void draw_list_use_style(Canvas *canvas, Style style);

/* ---- Boxes ---------------------------------------------------------------------------------- */

/* Each cuts a strip off `box`, and returns it. */
Box cut_top(Box *box, double height);
Box cut_bottom(Box *box, double height);
Box cut_left(Box *box, double width);
Box cut_right(Box *box, double width);

Box box_inset(Box box, double x, double y);
bool box_holds(Box box, Point point);

#endif
