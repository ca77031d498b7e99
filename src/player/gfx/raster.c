#include "gfx/raster.h"

#include <math.h>

enum { WHOLE = 256 }; /* a weight of 1 */

#define EVEN_BYTES 0x00ff00ffU
#define WHITE 0xffffffffU

/* A value that varies evenly over a triangle. */
typedef struct Slope {
    double start, per_x, per_y; /* `start` is at the top corner */
} Slope;

typedef struct Shading {
    const Paint *paint;
    Uint32 color;
    Point top;
    Slope u, v, coverage;
    bool solid; /* all of it is fully covered */
} Shading;

/* ---- Pixels --------------------------------------------------------------------------------- */

/* Works on two channels at a time. */
static inline Uint32 mix(Uint32 from, Uint32 to, Uint32 weight) {
    Uint32 rest = WHOLE - weight;
    Uint32 even = (from & EVEN_BYTES) * rest + (to & EVEN_BYTES) * weight;
    Uint32 odd = (from >> 8 & EVEN_BYTES) * rest + (to >> 8 & EVEN_BYTES) * weight;
    return (even >> 8 & EVEN_BYTES) | (odd & ~EVEN_BYTES);
}

/* Multiplies by `level` / 255, rounding to the nearest. */
static inline Uint32 dim(Uint32 pixel, Uint32 level) {
    Uint32 even = (pixel & EVEN_BYTES) * level + 0x00800080U;
    Uint32 odd = (pixel >> 8 & EVEN_BYTES) * level + 0x00800080U;
    even += even >> 8 & EVEN_BYTES;
    odd += odd >> 8 & EVEN_BYTES;
    return (even >> 8 & EVEN_BYTES) | (odd & ~EVEN_BYTES);
}

static inline Uint32 multiply(Uint32 a, Uint32 b) {
    Uint32 product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

static inline Uint32 add(Uint32 a, Uint32 b) {
    Uint32 sum = 0;
    for (int shift = 0; shift < 32; shift += 8)
        sum |= SDL_min((a >> shift & 255) + (b >> shift & 255), 255U) << shift;
    return sum;
}

static inline Uint32 blend(Blend mode, Uint32 source, Uint32 under) {
    if (mode == BLEND_ADD) return add(source, under);
    if (mode == BLEND_LIGHTEN) return SDL_max(source, under);
    Uint32 showing = dim(under, 255 - (source >> 24));
    return mode == BLEND_ALPHA ? source + showing : add(multiply(source, under), showing);
}

/* Clamps to the range 0 to `most`. NaN gives 0. */
static inline int confine(double value, int most) {
    if (value >= most) return most;
    return value > 0 ? (int)value : 0;
}

static inline Uint32 sample(const Paint *paint, double u, double v) {
    const SDL_Surface *pixels = paint->texture->pixels;
    if (paint->filter == FILTER_NEAREST)
        return surface_row(pixels, confine(v, pixels->h - 1))[confine(u, pixels->w - 1)];

    int x = confine((u - 0.5) * WHOLE + 0.5, (pixels->w - 1) * WHOLE);
    int y = confine((v - 0.5) * WHOLE + 0.5, (pixels->h - 1) * WHOLE);
    Uint32 rightward = (Uint32)x % WHOLE;
    Uint32 downward = (Uint32)y % WHOLE;
    const Uint32 *upper = surface_row(pixels, y / WHOLE) + x / WHOLE;
    if (!rightward && !downward) return *upper;
    const Uint32 *lower = downward ? upper + pixels->pitch / 4 : upper;
    int next = rightward ? 1 : 0;
    return mix(mix(upper[0], upper[next], rightward), mix(lower[0], lower[next], rightward),
               downward);
}

/* ---- Spans ---------------------------------------------------------------------------------- */

static double slope_at(Slope slope, Point offset) {
    return slope.start + slope.per_x * offset.x + slope.per_y * offset.y;
}

static void paint_flat_span(Uint32 *pixels, int count, Uint32 color, Blend mode) {
    if (mode == BLEND_ALPHA && color >> 24 == 255)
        SDL_memset4(pixels, color, (size_t)count);
    else
        for (int i = 0; i < count; i++) pixels[i] = blend(mode, color, pixels[i]);
}

static void paint_span(Uint32 *pixels, int count, const Shading *shading, Point first) {
    const Paint *paint = shading->paint;
    if (!paint->texture && shading->solid) {
        paint_flat_span(pixels, count, shading->color, paint->blend);
        return;
    }
    Point offset = {first.x - shading->top.x, first.y - shading->top.y};
    double u = slope_at(shading->u, offset);
    double v = slope_at(shading->v, offset);
    double coverage = slope_at(shading->coverage, offset);
    for (int i = 0; i < count; i++) {
        Uint32 source = shading->color;
        if (paint->texture) {
            Uint32 texel = sample(paint, u + shading->u.per_x * i, v + shading->v.per_x * i);
            if (!texel) continue;
            source = source == WHITE ? texel : multiply(source, texel);
        }
        if (!shading->solid) {
            double level = (coverage + shading->coverage.per_x * i) * 255 + 0.5;
            source = dim(source, (Uint32)confine(level, 255));
        }
        pixels[i] = blend(paint->blend, source, pixels[i]);
    }
}

/* ---- Triangles ------------------------------------------------------------------------------ */

static Slope slope_of(const Point at[3], double area, double first, double second, double third) {
    double to_second = second - first;
    double to_third = third - first;
    return (Slope){first, (to_second * (at[2].y - at[0].y) - to_third * (at[1].y - at[0].y)) / area,
                   (to_third * (at[1].x - at[0].x) - to_second * (at[2].x - at[0].x)) / area};
}

/* Always from the upper end, so that both triangles along an edge get the very same number. */
static double edge_x(Point upper, Point lower, double y) {
    return upper.x + (lower.x - upper.x) * ((y - upper.y) / (lower.y - upper.y));
}

/* The first pixel whose centre is at or past `place`, within a range. */
static int first_pixel(double place, int start, int length) {
    return start + confine(ceil(place - 0.5) - start, length);
}

static void order(const Vertex **upper, const Vertex **lower) {
    const Vertex *was_upper = *upper;
    if (was_upper->at.y <= (*lower)->at.y) return;
    *upper = *lower;
    *lower = was_upper;
}

void raster_triangle(SDL_Surface *target, const Paint *paint, const Vertex corners[3]) {
    const Vertex *a = &corners[0];
    const Vertex *b = &corners[1];
    const Vertex *c = &corners[2];
    order(&a, &b);
    order(&b, &c);
    order(&a, &b);
    Point at[3] = {a->at, b->at, c->at};
    double area =
        (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[2].x - at[0].x) * (at[1].y - at[0].y);
    if (area == 0) return;

    SDL_Color color = paint_color(paint, 1);
    Shading shading = {
        .paint = paint,
        .color = (Uint32)color.a << 24 | (Uint32)color.r << 16 | (Uint32)color.g << 8 | color.b,
        .top = at[0],
        .u = slope_of(at, area, a->texel.x, b->texel.x, c->texel.x),
        .v = slope_of(at, area, a->texel.y, b->texel.y, c->texel.y),
        .coverage = slope_of(at, area, a->coverage, b->coverage, c->coverage),
        .solid = a->coverage == 1 && b->coverage == 1 && c->coverage == 1,
    };
    SDL_Rect clip = paint->clip;
    int end = first_pixel(at[2].y, clip.y, clip.h);
    for (int row = first_pixel(at[0].y, clip.y, clip.h); row < end; row++) {
        double y = row + 0.5;
        double other = y < at[1].y ? edge_x(at[0], at[1], y) : edge_x(at[1], at[2], y);
        int one_side = first_pixel(edge_x(at[0], at[2], y), clip.x, clip.w);
        int other_side = first_pixel(other, clip.x, clip.w);
        int left = SDL_min(one_side, other_side);
        int count = SDL_max(one_side, other_side) - left;
        if (count)
            paint_span(surface_row(target, row) + left, count, &shading, (Point){left + 0.5, y});
    }
}
