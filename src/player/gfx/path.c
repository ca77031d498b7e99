#include "gfx/path.h"

#include <math.h>

#include "gfx/coverage_mask.h"

enum {
    LONGEST_MITER = 4,       /* in half widths; a sharper corner is cut off */
    MAX_EAR_TESTS = 50000000 /* keeps a tangled outline from taking cubic time */
};

#define FRINGE 0.5 /* how far smoothing reaches to each side of an edge */
#define SAME_POINT 1e-3

static Point step(Point from, Point direction, double distance) {
    return (Point){from.x + direction.x * distance, from.y + direction.y * distance};
}

static bool coincide(Point a, Point b) {
    return fabs(a.x - b.x) < SAME_POINT && fabs(a.y - b.y) < SAME_POINT;
}

/* Positive if the way from a through b to c turns clockwise. */
static double turning(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

/* The unit normal on the left of the segment. */
static Point normal(Point from, Point to) {
    double length = hypot(to.x - from.x, to.y - from.y);
    return length > 0 ? (Point){(to.y - from.y) / length, (from.x - to.x) / length} : (Point){0, 0};
}

/* Finds the offset that moves a corner one unit off both its edges. If that would be too long, it
 * is shortened and the result is false. */
static bool find_miter(Point incoming, Point outgoing, Point *miter) {
    Point mean = {(incoming.x + outgoing.x) / 2, (incoming.y + outgoing.y) / 2};
    double square = mean.x * mean.x + mean.y * mean.y;
    double least = 1.0 / (LONGEST_MITER * LONGEST_MITER);
    *miter = step((Point){0, 0}, mean, 1 / SDL_max(square, least));
    return square >= least;
}

void path_add(Path *path, Point point) {
    if (path->count == MAX_POINTS) return;
    if (path->count && coincide(path->points[path->count - 1], point)) return;
    path->points[path->count++] = point;
}

/* Empties the path, and returns how many of its points to draw. */
static size_t take_points(Path *path, bool closed) {
    size_t count = path->count;
    path->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!isfinite(path->points[i].x) || !isfinite(path->points[i].y)) return 0;
    if (closed && count > 1 && coincide(path->points[0], path->points[count - 1])) count--;
    return count;
}

/* ---- Filling -------------------------------------------------------------------------------- */

typedef struct Filling {
    Path *path;
    RenderDevice *device;
    const Paint *paint;
    double winding; /* 1 if the outline goes clockwise, else -1 */
} Filling;

static Vertex inner_corner(const Filling *filling, size_t index) {
    const Path *path = filling->path;
    return (Vertex){.at =
                        step(path->points[index], path->miters[index], -FRINGE * filling->winding),
                    .coverage = 1};
}

static Vertex outer_corner(const Filling *filling, size_t index) {
    const Path *path = filling->path;
    return (Vertex){.at =
                        step(path->points[index], path->miters[index], FRINGE * filling->winding)};
}

static bool is_reflex(const Filling *filling, size_t index) {
    const Path *path = filling->path;
    const Point *points = path->points;
    double turn = turning(points[path->previous[index]], points[index], points[path->next[index]]);
    return turn * filling->winding < 0;
}

/* An ear is a corner whose triangle holds no other part of the outline. */
static bool is_ear(const Filling *filling, size_t index) {
    const Path *path = filling->path;
    if (is_reflex(filling, index)) return false;
    size_t before = path->previous[index];
    size_t after = path->next[index];
    Point a = path->points[before];
    Point b = path->points[index];
    Point c = path->points[after];
    for (size_t other = path->next[after]; other != before; other = path->next[other]) {
        Point point = path->points[other];
        if (turning(a, b, point) * filling->winding >= 0 &&
            turning(b, c, point) * filling->winding >= 0 &&
            turning(c, a, point) * filling->winding >= 0 && is_reflex(filling, other) &&
            !coincide(point, a) && !coincide(point, c))
            return false;
    }
    return true;
}

/* Draws a corner's triangle, and takes the corner out of the outline. */
static void clip_corner(const Filling *filling, size_t index) {
    Path *path = filling->path;
    Uint16 before = path->previous[index];
    Uint16 after = path->next[index];
    device_triangle(filling->device, filling->paint, inner_corner(filling, before),
                    inner_corner(filling, index), inner_corner(filling, after));
    path->next[before] = after;
    path->previous[after] = before;
}

static void fill_inside(const Filling *filling, size_t count) {
    const Path *path = filling->path;
    bool seek_ears = false;
    for (size_t i = 0; i < count && !seek_ears; i++) seek_ears = is_reflex(filling, i);

    size_t tests = 0;
    size_t misses = 0;
    for (size_t index = 0; count > 2; index = path->next[index]) {
        /* An outline that crosses itself can run out of ears. */
        if (misses > count || tests > MAX_EAR_TESTS) seek_ears = false;
        tests += count;
        if (seek_ears && !is_ear(filling, index)) {
            misses++;
            continue;
        }
        clip_corner(filling, index);
        count--;
        misses = 0;
        /* Clipping alternate corners gives wider triangles than a fan, and they paint faster. */
        index = path->next[index];
    }
}

void path_fill(Path *path, RenderDevice *device, const Paint *paint) {
    size_t count = take_points(path, true);
    const Point *points = path->points;
    double area = 0;
    for (size_t i = 2; i < count; i++) area += turning(points[0], points[i - 1], points[i]);
    if (area == 0) return;

    Point incoming = normal(points[count - 1], points[0]);
    for (size_t i = 0; i < count; i++) {
        path->previous[i] = (Uint16)(i ? i - 1 : count - 1);
        path->next[i] = (Uint16)(i + 1 < count ? i + 1 : 0);
        Point outgoing = normal(points[i], points[path->next[i]]);
        find_miter(incoming, outgoing, &path->miters[i]);
        incoming = outgoing;
    }
    Filling filling = {path, device, paint, area > 0 ? 1 : -1};
    for (size_t i = 0; i < count; i++)
        device_quad(device, paint, inner_corner(&filling, i), outer_corner(&filling, i),
                    outer_corner(&filling, path->next[i]), inner_corner(&filling, path->next[i]));
    fill_inside(&filling, count);
}

/* ---- Stroking ------------------------------------------------------------------------------- */

enum { RIB_POINTS = 4 }; /* across a line: fringe, core, core, fringe */

/* A line is drawn as a row of ribs, each joined to the last. */
typedef struct Stroke {
    RenderDevice *device;
    const Paint *paint;
    double reaches[RIB_POINTS];
    double strength; /* lines under a pixel wide are drawn fainter */
    bool begun;
    Vertex rib[RIB_POINTS];
} Stroke;

static void add_rib(Stroke *stroke, Point center, Point across, double coverage) {
    Vertex rib[RIB_POINTS];
    for (int i = 0; i < RIB_POINTS; i++) {
        bool is_core = i > 0 && i < RIB_POINTS - 1;
        rib[i] = (Vertex){.at = step(center, across, stroke->reaches[i]),
                          .coverage = is_core ? coverage * stroke->strength : 0};
    }
    for (int i = 1; i < RIB_POINTS && stroke->begun; i++)
        if (stroke->reaches[i - 1] != stroke->reaches[i])
            device_quad(stroke->device, stroke->paint, stroke->rib[i - 1], stroke->rib[i], rib[i],
                        rib[i - 1]);
    SDL_memcpy(stroke->rib, rib, sizeof rib);
    stroke->begun = true;
}

/* Adds a line's open end. It fades in if `coverage`, that of its first rib, is 0, and out if 1. */
static void add_end(Stroke *stroke, Point end, Point across, double coverage) {
    Point along = {-across.y, across.x};
    add_rib(stroke, step(end, along, -FRINGE), across, coverage);
    add_rib(stroke, step(end, along, FRINGE), across, 1 - coverage);
}

static void add_corner(Stroke *stroke, Point before, Point corner, Point after) {
    Point incoming = normal(before, corner);
    Point outgoing = normal(corner, after);
    Point miter;
    if (find_miter(incoming, outgoing, &miter)) {
        add_rib(stroke, corner, miter, 1);
        return;
    }
    if (stroke->begun) add_rib(stroke, corner, incoming, 1);
    add_rib(stroke, corner, outgoing, 1);
}

/* False for the common shapes, which need no mask: a convex outline or a gently bending line, with
 * no corner too tight for its width. */
static bool may_overlap(const Point *points, size_t count, double width, bool closed) {
    if (count == 2) return false;
    double reach = width / 2 + FRINGE, total = 0, either_way = 0;
    for (size_t i = !closed; i < count - !closed; i++) {
        Point a = points[(i + count - 1) % count], b = points[i], c = points[(i + 1) % count];
        double along = (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y);
        double angle = atan2(turning(a, b, c), along);
        double shorter = fmin(hypot(b.x - a.x, b.y - a.y), hypot(c.x - b.x, c.y - b.y));
        Point miter;
        if (2 * reach * fabs(tan(angle / 2)) > shorter ||
            !find_miter(normal(a, b), normal(b, c), &miter))
            return true;
        total += angle;
        either_way += fabs(angle);
    }
    /* An open line that turns at most half a turn in total cannot cross itself. */
    if (!closed) return either_way > FULL_TURN / 2;
    return either_way > FULL_TURN + 1e-6 || fabs(total) < either_way - 1e-6;
}

static void stroke_points(const Point *points, size_t count, RenderDevice *device,
                          const Paint *paint, double width, bool closed) {
    double core = fmax(width / 2 - FRINGE, 0);
    double edge = core + 2 * FRINGE;
    Stroke stroke = {.device = device,
                     .paint = paint,
                     .reaches = {-edge, -core, core, edge},
                     .strength = fmin(width, 1)};
    if (closed && count > 2) {
        for (size_t i = 0; i <= count; i++)
            add_corner(&stroke, points[(i + count - 1) % count], points[i % count],
                       points[(i + 1) % count]);
        return;
    }
    add_end(&stroke, points[0], normal(points[0], points[1]), 0);
    for (size_t i = 1; i + 1 < count; i++)
        add_corner(&stroke, points[i - 1], points[i], points[i + 1]);
    add_end(&stroke, points[count - 1], normal(points[count - 2], points[count - 1]), 1);
}

void path_stroke(Path *path, RenderDevice *device, const Paint *paint, double width, bool closed) {
    size_t count = take_points(path, closed);
    if (count < 2 || !(width > 0)) return;
    bool shows_overlap = width > 1 && (paint->color.a < 1 || paint->blend != BLEND_ALPHA);
    if (!shows_overlap || !may_overlap(path->points, count, width, closed)) {
        stroke_points(path->points, count, device, paint, width, closed);
        return;
    }
    Paint marking = mask_begin(device, paint);
    stroke_points(path->points, count, device, &marking, width, closed);
    mask_end(device, paint);
}
