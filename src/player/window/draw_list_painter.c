/* Drawing a sheet. Nothing else in the inspector draws. */
#include <math.h>

#include "ui/draw_list.h"

void draw_list_use_style(Canvas *canvas, Style style) {
    static const struct {
        Typeface typeface;
        double size;
    } fonts[] = {
        [STYLE_BODY] = {TYPEFACE_SANS, 12},  [STYLE_SMALL] = {TYPEFACE_SANS, 11},
        [STYLE_BOLD] = {TYPEFACE_BOLD, 12},  [STYLE_HEADING] = {TYPEFACE_BOLD, 11},
        [STYLE_TITLE] = {TYPEFACE_BOLD, 16},
    };
    canvas_set_font(canvas, fonts[style].typeface, fonts[style].size);
}

static void paint_box(Canvas *canvas, const DrawCommand *mark) {
    if (mark->color.a > 0) canvas_rectangle(canvas, DRAW_FILL, mark->box, mark->radius);
    if (mark->edge.a <= 0) return;
    canvas_set_color(canvas, mark->edge);
    canvas_rectangle(canvas, DRAW_LINE, box_inset(mark->box, 0.5, 0.5), mark->radius);
}

static void paint_text(Canvas *canvas, const DrawCommand *mark, const char *text) {
    draw_list_use_style(canvas, mark->style);
    double y = round(mark->box.y + (mark->box.height - canvas_line_height(canvas)) / 2);
    canvas_print_fitted(canvas, text, (Point){mark->box.x, y}, mark->box.width + 0.5);
}

/* Its tip is at `tip`, and it points along `way`, which is 1 long. */
static void paint_triangle(Canvas *canvas, Point tip, Point way, double length) {
    enum { HALF_BASE = 4 };
    Point base = {tip.x - way.x * length, tip.y - way.y * length};
    Point corners[] = {tip,
                       {base.x - way.y * HALF_BASE, base.y + way.x * HALF_BASE},
                       {base.x + way.y * HALF_BASE, base.y - way.x * HALF_BASE}};
    canvas_polygon(canvas, DRAW_FILL, corners, 3);
}

static void paint_arrow(Canvas *canvas, Arrow arrow) {
    enum { HEAD = 6 };
    Point *end = &arrow.points[arrow.count - 1], tip = *end, before = end[-1];
    double length = hypot(tip.x - before.x, tip.y - before.y);
    if (length < 1) return;
    Point way = {(tip.x - before.x) / length, (tip.y - before.y) / length};
    *end = (Point){tip.x - way.x * HEAD, tip.y - way.y * HEAD};
    canvas_set_line_width(canvas, 1.5);
    canvas_line(canvas, arrow.points, arrow.count);
    paint_triangle(canvas, tip, way, HEAD);
}

void draw_list_paint(const DrawList *draw_list) {
    Canvas *canvas = draw_list->canvas;
    for (size_t i = 0; i < COUNT(DrawCommand, draw_list->marks); i++) {
        const DrawCommand *mark = &ITEMS(DrawCommand, draw_list->marks)[i];
        Point middle = {mark->box.x + mark->box.width / 2, mark->box.y + mark->box.height / 2};
        canvas_push(canvas);
        canvas_clip(canvas, mark->clip);
        canvas_set_color(canvas, mark->color);
        switch (mark->kind) {
        case DRAW_BOX: paint_box(canvas, mark); break;
        case DRAW_TEXT: paint_text(canvas, mark, text_at(&draw_list->texts, mark->text)); break;
        case DRAW_OPEN:
            paint_triangle(canvas, (Point){middle.x, middle.y + 3}, (Point){0, 1}, 5);
            break;
        case DRAW_SHUT:
            paint_triangle(canvas, (Point){middle.x + 3, middle.y}, (Point){1, 0}, 5);
            break;
        case DRAW_ARROW: paint_arrow(canvas, mark->arrow); break;
        }
        canvas_pop(canvas);
    }
}
