#include "window/draw_list_painter.h"

#include <math.h>

static void use_font(Canvas *canvas, stance_debug_font font, double size) {
    static const Typeface typefaces[] = {[STANCE_DEBUG_SANS] = TYPEFACE_SANS,
                                         [STANCE_DEBUG_BOLD] = TYPEFACE_BOLD,
                                         [STANCE_DEBUG_MONO] = TYPEFACE_MONO};
    canvas_set_font(canvas, typefaces[font], size);
}

static double measure(void *canvas, stance_debug_font font, double size, const char *text) {
    use_font(canvas, font, size);
    return canvas_text_width(canvas, text);
}

TextMeasure painter_measure(Canvas *canvas) {
    return (TextMeasure){measure, canvas};
}

static void paint_shape(Canvas *canvas, const stance_debug_shape *shape) {
    Box box = box_from_shape(shape->box);
    Point points[3];
    for (size_t i = 0; i < 3; i++) points[i] = (Point){shape->points[i][0], shape->points[i][1]};
    switch (shape->kind) {
    case STANCE_DEBUG_FILL: canvas_rectangle(canvas, DRAW_FILL, box, shape->radius); break;
    case STANCE_DEBUG_OUTLINE:
        canvas_rectangle(canvas, DRAW_LINE, box_inset(box, 0.5, 0.5), shape->radius);
        break;
    case STANCE_DEBUG_TEXT:
        use_font(canvas, shape->font, shape->font_size);
        canvas_print(canvas, shape->text,
                     (Point){box.x, round(box.y + (box.height - canvas_line_height(canvas)) / 2)});
        break;
    case STANCE_DEBUG_TRIANGLE: canvas_polygon(canvas, DRAW_FILL, points, 3); break;
    case STANCE_DEBUG_LINE:
        canvas_set_line_width(canvas, 1.5);
        canvas_line(canvas, points, 2);
        break;
    }
}

void draw_list_paint(const DrawList *list, Canvas *canvas) {
    for (size_t i = 0; i < list->commands.count; i++) {
        stance_debug_shape shape = draw_list_shape(list, i);
        const uint8_t *color = shape.color;
        canvas_push(canvas);
        canvas_clip(canvas, box_from_shape(shape.clip));
        canvas_set_color(canvas, (Color){(float)color[0] / 255, (float)color[1] / 255,
                                         (float)color[2] / 255, (float)color[3] / 255});
        paint_shape(canvas, &shape);
        canvas_pop(canvas);
    }
}
