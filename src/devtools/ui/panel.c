#include "ui/panel.h"

#include <math.h>

Point panel_begin(Canvas *canvas) {
    Point window = canvas_overlay(canvas);
    double scale = fmax(0.6, fmin(1, fmin(window.x / 640, window.y / 400)));
    canvas_scale(canvas, scale, scale);
    return (Point){window.x / scale, window.y / scale};
}

void panel_dim(Canvas *canvas, Point screen) {
    canvas_set_color(canvas, (Color){0.02f, 0.02f, 0.04f, 0.6f});
    canvas_rectangle(canvas, DRAW_FILL, (Box){0, 0, screen.x, screen.y}, 0);
}

static void fill_with_edge(Canvas *canvas, Box box, double radius, Color fill, Color edge) {
    canvas_set_color(canvas, edge);
    canvas_rectangle(canvas, DRAW_FILL, box, radius);
    canvas_set_color(canvas, fill);
    canvas_rectangle(canvas, DRAW_FILL, (Box){box.x + 1, box.y + 1, box.width - 2, box.height - 2},
                     radius - 1);
}

void panel_card(Canvas *canvas, Box box, Color accent, double opacity) {
    enum { RADIUS = 7, STRIPE = 4 };
    fill_with_edge(canvas, box, RADIUS, panel_faded(PANEL_BACK, opacity),
                   panel_faded(PANEL_EDGE, opacity));
    canvas_push(canvas);
    canvas_clip(canvas, (Box){box.x, box.y, STRIPE, box.height});
    canvas_set_color(canvas, panel_faded(accent, opacity));
    canvas_rectangle(canvas, DRAW_FILL, box, RADIUS);
    canvas_pop(canvas);
}

void panel_pen(Canvas *canvas, Typeface typeface, double size, Color color) {
    canvas_set_font(canvas, typeface, size);
    canvas_set_color(canvas, color);
}

double panel_key_width(Canvas *canvas, const char *name) {
    panel_pen(canvas, TYPEFACE_MONO, 12, PANEL_TEXT);
    return ceil(canvas_text_width(canvas, name)) + 14;
}

double panel_key(Canvas *canvas, const char *name, Point at) {
    double width = panel_key_width(canvas, name);
    fill_with_edge(canvas, (Box){at.x, at.y, width, PANEL_KEY_HEIGHT}, 5, PANEL_WELL, PANEL_EDGE);
    canvas_set_color(canvas, PANEL_TEXT);
    canvas_print(canvas, name,
                 (Point){at.x + 7, at.y + (PANEL_KEY_HEIGHT - canvas_line_height(canvas)) / 2});
    return width;
}
