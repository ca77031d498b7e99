/* Upright rectangles and straight lines are snapped to whole pixels, so that they are sharp and
 * tiles meet with no seam at any scale. All else is smoothed. */
#include <math.h>

#include "gfx/path.h"

enum { FEWEST_SEGMENTS = 10, MAX_SEGMENTS = 512 }; /* to a full turn */

#define CURVE_TOLERANCE 0.1 /* in pixels */

/* What each shape needs of the pen, in pixels. */
typedef struct Brush {
    Canvas *canvas;
    Paint paint;
    Transform to_pixels;
    double line_width;
} Brush;

static Brush brush_of(Canvas *canvas) {
    Transform to_pixels = canvas_to_pixels(canvas);
    Point x = to_pixels.x_axis;
    Point y = to_pixels.y_axis;
    double scale = sqrt(fabs(x.x * y.y - x.y * y.x));
    return (Brush){canvas, canvas_paint(canvas), to_pixels, canvas->pen.line_width * scale};
}

/* ---- Sharp shapes --------------------------------------------------------------------------- */

static double snap(double place) {
    return floor(place + 0.5);
}

/* The middle of a line of whole pixels that lies nearest to `place`. */
static double snap_line(double place, double width) {
    return snap(place - width / 2) + width / 2;
}

static void fill_between(const Brush *brush, Point from, Point to, double coverage) {
    if (isnan(from.x) || isnan(from.y) || isnan(to.x) || isnan(to.y)) return;
    SDL_Rect clip = brush->paint.clip;
    from = (Point){fmax(from.x, clip.x), fmax(from.y, clip.y)};
    to = (Point){fmin(to.x, clip.x + clip.w), fmin(to.y, clip.y + clip.h)};
    if (from.x >= to.x || from.y >= to.y) return;
    device_quad(&brush->canvas->device, &brush->paint, (Vertex){.at = from, .coverage = coverage},
                (Vertex){.at = {to.x, from.y}, .coverage = coverage},
                (Vertex){.at = to, .coverage = coverage},
                (Vertex){.at = {from.x, to.y}, .coverage = coverage});
}

/* A box thinner than a pixel is drawn one pixel wide and fainter, so it does not flicker as it
 * moves. */
static void fill_sharp(const Brush *brush, Box box) {
    Point from = {snap(box.x), snap(box.y)};
    Point to = {snap(box.x + box.width), snap(box.y + box.height)};
    if (box.width < 1) {
        from.x = floor(box.x + box.width / 2);
        to.x = from.x + 1;
    }
    if (box.height < 1) {
        from.y = floor(box.y + box.height / 2);
        to.y = from.y + 1;
    }
    fill_between(brush, from, to, clamp_unit(box.width) * clamp_unit(box.height));
}

/* Makes the brush's lines a whole number of pixels wide, and fainter if they were less than one. */
static void sharpen_lines(Brush *brush) {
    brush->paint.color.a *= (float)clamp_unit(brush->line_width);
    brush->line_width = fmax(round(brush->line_width), 1);
}

/* Moves a box's edges so that its fill, or the brush's line along it, covers whole pixels. */
static Box snap_box(Box box, double line_width) {
    double left = snap_line(box.x, line_width);
    double top = snap_line(box.y, line_width);
    return (Box){left, top, snap_line(box.x + box.width, line_width) - left,
                 snap_line(box.y + box.height, line_width) - top};
}

static void outline_sharp(const Brush *brush, Box box) {
    double width = brush->line_width;
    Point from = {box.x - width / 2, box.y - width / 2};
    Point to = {from.x + box.width + width, from.y + box.height + width};
    if (box.width <= width || box.height <= width) {
        fill_between(brush, from, to, 1);
        return;
    }
    fill_between(brush, from, (Point){to.x, from.y + width}, 1);
    fill_between(brush, (Point){from.x, to.y - width}, to, 1);
    fill_between(brush, (Point){from.x, from.y + width}, (Point){from.x + width, to.y - width}, 1);
    fill_between(brush, (Point){to.x - width, from.y + width}, (Point){to.x, to.y - width}, 1);
}

/* Draws the path if it is one horizontal or vertical line. */
static bool stroke_sharp(Brush *brush) {
    Path *path = &brush->canvas->path;
    Point a = path->points[0];
    Point b = path->points[1];
    if (path->count != 2 || (a.x != b.x && a.y != b.y)) return false;
    path->count = 0;
    sharpen_lines(brush);
    double width = brush->line_width;
    fill_sharp(brush, a.y == b.y ? (Box){fmin(a.x, b.x), a.y - width / 2, fabs(b.x - a.x), width}
                                 : (Box){a.x - width / 2, fmin(a.y, b.y), width, fabs(b.y - a.y)});
    return true;
}

/* ---- Smooth shapes -------------------------------------------------------------------------- */

static void add_point(const Brush *brush, Point point) {
    path_add(&brush->canvas->path, transform_apply(&brush->to_pixels, point));
}

static double radius_in_pixels(const Brush *brush, Point radii) {
    return fmax(fabs(radii.x), fabs(radii.y)) * transform_stretch(&brush->to_pixels);
}

static void add_arc(const Brush *brush, Arc arc) {
    double per_turn = FULL_TURN * sqrt(radius_in_pixels(brush, arc.radii) / (8 * CURVE_TOLERANCE));
    per_turn = fmin(fmax(per_turn, FEWEST_SEGMENTS), MAX_SEGMENTS);
    double sweep = arc.to - arc.from;
    int segments = (int)fmax(ceil(per_turn * clamp_unit(fabs(sweep) / FULL_TURN)), 1);
    for (int i = 0; i <= segments; i++) {
        double angle = arc.from + sweep * i / segments;
        add_point(brush, (Point){arc.center.x + cos(angle) * arc.radii.x,
                                 arc.center.y + sin(angle) * arc.radii.y});
    }
}

static void draw_path(const Brush *brush, DrawMode mode, bool closed) {
    Canvas *canvas = brush->canvas;
    if (mode == DRAW_FILL)
        path_fill(&canvas->path, &canvas->device, &brush->paint);
    else
        path_stroke(&canvas->path, &canvas->device, &brush->paint, brush->line_width, closed);
}

static void add_rounded_box(const Brush *brush, Box box, Point radii) {
    radii = (Point){fmin(radii.x, box.width / 2), fmin(radii.y, box.height / 2)};
    Point near = {box.x + radii.x, box.y + radii.y};
    Point far = {box.x + box.width - radii.x, box.y + box.height - radii.y};
    const Point centers[] = {far, {near.x, far.y}, near, {far.x, near.y}};
    for (int i = 0; i < 4; i++)
        add_arc(brush, (Arc){centers[i], radii, FULL_TURN * i / 4, FULL_TURN * (i + 1) / 4});
}

/* Whether a box of the pen's space, with a line around it, could show. */
static bool may_show(const Brush *brush, Box box) {
    Box bounds = transform_bounds(&brush->to_pixels, box);
    SDL_Rect clip = brush->paint.clip;
    double margin = fmax(brush->line_width, 0) + 1;
    return bounds.x - margin < clip.x + clip.w && bounds.x + bounds.width + margin > clip.x &&
           bounds.y - margin < clip.y + clip.h && bounds.y + bounds.height + margin > clip.y;
}

/* ---- The shapes ----------------------------------------------------------------------------- */

void canvas_clear(Canvas *canvas, Color color) {
    if (!canvas->in_frame) return;
    Color was = canvas->pen.color;
    canvas_set_color(canvas, color);
    Brush brush = brush_of(canvas);
    brush.paint.blend = BLEND_ALPHA;
    fill_between(&brush, (Point){0, 0}, (Point){canvas->device.width, canvas->device.height}, 1);
    canvas->pen.color = was;
}

void canvas_rounded_rectangle(Canvas *canvas, DrawMode mode, Box box, Point radii) {
    if (!canvas->in_frame) return;
    Brush brush = brush_of(canvas);
    if (!may_show(&brush, box)) return;
    if (!(radii.x > 0 && radii.y > 0)) radii = (Point){0, 0};
    if (!transform_is_upright(&brush.to_pixels)) {
        add_rounded_box(&brush, transform_bounds(&TRANSFORM_IDENTITY, box), radii);
        draw_path(&brush, mode, true);
        return;
    }
    box = transform_bounds(&brush.to_pixels, box);
    radii =
        (Point){radii.x * fabs(brush.to_pixels.x_axis.x), radii.y * fabs(brush.to_pixels.y_axis.y)};
    brush.to_pixels = TRANSFORM_IDENTITY;
    bool is_square = radii.x == 0 || box.width < 2 || box.height < 2;
    if (mode == DRAW_FILL && is_square) {
        fill_sharp(&brush, box);
        return;
    }
    if (mode == DRAW_LINE) sharpen_lines(&brush);
    box = snap_box(box, mode == DRAW_LINE ? brush.line_width : 0);
    if (is_square) {
        outline_sharp(&brush, box);
        return;
    }
    add_rounded_box(&brush, box, radii);
    draw_path(&brush, mode, true);
}

void canvas_rectangle(Canvas *canvas, DrawMode mode, Box box, double radius) {
    canvas_rounded_rectangle(canvas, mode, box, (Point){radius, radius});
}

void canvas_ellipse(Canvas *canvas, DrawMode mode, Point center, Point radii) {
    if (!canvas->in_frame) return;
    Brush brush = brush_of(canvas);
    Box box = {center.x - radii.x, center.y - radii.y, radii.x * 2, radii.y * 2};
    if (!may_show(&brush, box)) return;
    if (mode == DRAW_FILL && radius_in_pixels(&brush, radii) < 0.5) {
        fill_sharp(&brush, transform_bounds(&brush.to_pixels, box));
        return;
    }
    add_arc(&brush, (Arc){center, radii, 0, FULL_TURN});
    draw_path(&brush, mode, true);
}

void canvas_circle(Canvas *canvas, DrawMode mode, Point center, double radius) {
    canvas_ellipse(canvas, mode, center, (Point){radius, radius});
}

void canvas_arc(Canvas *canvas, DrawMode mode, ArcKind kind, Arc arc) {
    if (!canvas->in_frame || arc.from == arc.to) return;
    if (fabs(arc.to - arc.from) >= FULL_TURN) {
        canvas_ellipse(canvas, mode, arc.center, arc.radii);
        return;
    }
    Brush brush = brush_of(canvas);
    if (kind == ARC_PIE) add_point(&brush, arc.center);
    add_arc(&brush, arc);
    draw_path(&brush, mode, kind != ARC_OPEN);
}

void canvas_polygon(Canvas *canvas, DrawMode mode, const Point *points, size_t count) {
    if (!canvas->in_frame) return;
    Brush brush = brush_of(canvas);
    for (size_t i = 0; i < count; i++) add_point(&brush, points[i]);
    draw_path(&brush, mode, true);
}

void canvas_line(Canvas *canvas, const Point *points, size_t count) {
    if (!canvas->in_frame) return;
    Brush brush = brush_of(canvas);
    for (size_t i = 0; i < count; i++) add_point(&brush, points[i]);
    if (!stroke_sharp(&brush)) draw_path(&brush, DRAW_LINE, false);
}

void canvas_point(Canvas *canvas, Point point) {
    if (!canvas->in_frame) return;
    Brush brush = brush_of(canvas);
    Point at = transform_apply(&brush.to_pixels, point);
    double size = canvas->pen.point_size * canvas->view.x_axis.x;
    if (size > 1) size = round(size);
    fill_sharp(&brush, (Box){at.x - size / 2, at.y - size / 2, size, size});
}
