/* What the tools show, as a list of shapes, and the regions of it that answer the mouse.
 *
 * Making one draws nothing: the player paints it, `stance attach` is sent it, a game may draw it
 * itself, and a test can read it. A click is looked up in the list that the user saw, even if the
 * game has changed since. */
#ifndef STANCE_DRAW_LIST_H
#define STANCE_DRAW_LIST_H

#include "stance_debug.h"
#include "ui/boxes.h"
#include "ui/text_pool.h"
#include "ui/theme.h"

enum { MAX_LINE_SIZE = 300 }; /* in bytes; the rest of a longer line is not shown */

typedef struct DrawCommand {
    stance_debug_shape shape; /* without its text, since the pool moves as it grows */
    TextId text;
} DrawCommand;

typedef struct HitRegion {
    Box box;
    int action; /* never 0 */
    uint64_t number;
    const char *text; /* may contain NULs if `size` is set */
    size_t size;
} HitRegion;

typedef struct StoredHitRegion {
    HitRegion hit;
    TextId text;
} StoredHitRegion;

typedef struct TextMeasure {
    stance_debug_measure width; /* if NULL, widths are estimated from the length */
    void *context;
} TextMeasure;

/* All zeroes is an empty one. */
typedef struct DrawList {
    TextMeasure measure;
    LIST(DrawCommand) commands;
    LIST(StoredHitRegion) hit_regions;
    Buffer texts;
    Box clip; /* applies to shapes added next */
    Point pointer;
} DrawList;

typedef struct Arrow {
    Point points[4]; /* the last is its tip */
    size_t count;
} Arrow;

void draw_list_free(DrawList *list);
void draw_list_begin(DrawList *list, Box area);

/* Narrows the clip, and returns the old one for the caller to put back. */
Box draw_list_clip(DrawList *list, Box box);
bool draw_list_shows(const DrawList *list, Box box);

/* Adds a shape as it is, with a copy of its text. */
void draw_list_add(DrawList *list, stance_debug_shape shape);
void draw_list_append(DrawList *list, const DrawList *other);

/* Its text lasts until the list changes. */
stance_debug_shape draw_list_shape(const DrawList *list, size_t index);

static inline Box box_from_shape(stance_debug_box box) {
    return (Box){box.x, box.y, box.width, box.height};
}

/* ---- Shapes --------------------------------------------------------------------------------- */

/* A shape with the list's clip, for the caller to finish and add. */
stance_debug_shape draw_list_new_shape(const DrawList *list, stance_debug_shape_kind kind, Box box,
                                       Color color);

/* Either colour may be NO_COLOR. */
void draw_list_box(DrawList *list, Box box, double radius, Color fill, Color edge);
void draw_list_triangle(DrawList *list, Point a, Point b, Point c, Color color);
/* A disclosure triangle: it points down when open, and right when closed. */
void draw_list_disclosure(DrawList *list, Box box, bool open, Color color);
void draw_list_arrow(DrawList *list, Arrow arrow, Color color);

/* ---- Text, in draw_text.c ------------------------------------------------------------------- */

/* One line, in the middle of the row's height and cut short at its width. Each cuts the width used,
 * plus a small gap, off its side of `row`. */
void draw_list_text(DrawList *list, Box *row, TextStyle style, Color color, const char *text);
void draw_list_text_right(DrawList *list, Box *row, TextStyle style, Color color, const char *text);
double draw_list_width(const DrawList *list, TextStyle style, const char *text);

/* Text that breaks at "\n" and wraps, from the top of `box`: as many lines as fit. Returns the room
 * that they take. With NO_COLOR it only measures. */
Point draw_list_paragraph(DrawList *list, Box box, TextStyle style, Color color, const char *text);

/* ---- Hit regions ---------------------------------------------------------------------------- */

/* Later regions lie over earlier ones. Returns whether the pointer is on it. */
bool draw_list_hit_region(DrawList *list, HitRegion hit);

/* Finds the top region at a point with `action`, or with any action if that is 0. Its text is valid
 * until the list is begun again. */
bool draw_list_find(const DrawList *list, Point point, int action, HitRegion *hit);

#endif
