/* Triangles that go to the graphics card together, since they share a texture, a blend, a filter
 * and a clip. There are no indices: SDL would check each, and then write out every corner anyway.
 */
#ifndef STANCE_TRIANGLE_BATCH_H
#define STANCE_TRIANGLE_BATCH_H

#include <string.h>

#include "gfx/paint.h"
#include "gfx/transform.h"
#include "inlining.h"

/* A batch is small enough to stay in the fastest cache. SDL joins those that follow each other. */
enum { BATCH_CORNERS = 768, SPRITE_CORNERS = 6 };

typedef struct TriangleBatch {
    Paint paint; /* its colour is that of the last sprite */
    /* These four are worked out from the paint. */
    SDL_Color color;
    Point texture_size, clip_center, clip_reach;
    int count; /* of corners */
    SDL_FPoint places[BATCH_CORNERS], texels[BATCH_CORNERS];
    SDL_Color colors[BATCH_CORNERS];
} TriangleBatch;

/* The batch must be empty. */
static inline void batch_begin(TriangleBatch *batch, const Paint *paint) {
    const SDL_Surface *pixels = paint->texture ? paint->texture->pixels : NULL;
    batch->paint = *paint;
    batch->color = paint_color(paint, 1);
    batch->texture_size = pixels ? (Point){pixels->w, pixels->h} : (Point){1, 1};
    batch->clip_reach = (Point){paint->clip.w / 2.0, paint->clip.h / 2.0};
    batch->clip_center =
        (Point){paint->clip.x + batch->clip_reach.x, paint->clip.y + batch->clip_reach.y};
}

/* An empty batch takes nothing until it is begun again, as its texture may be gone. */
static ALWAYS_INLINE bool batch_takes(const TriangleBatch *batch, const Paint *paint, int corners) {
    const Paint *last = &batch->paint;
    return batch->count && batch->count + corners <= BATCH_CORNERS &&
           paint->texture == last->texture && paint->blend == last->blend &&
           paint->filter == last->filter &&
           memcmp(&paint->clip, &last->clip, sizeof paint->clip) == 0;
}

static ALWAYS_INLINE SDL_FPoint point_to_floats(Point point) {
    return (SDL_FPoint){(float)point.x, (float)point.y};
}

/* From texels to 0 to 1. */
static ALWAYS_INLINE SDL_FPoint batch_texel(const TriangleBatch *batch, double x, double y) {
    return point_to_floats((Point){x / batch->texture_size.x, y / batch->texture_size.y});
}

static inline void batch_add_triangle(TriangleBatch *batch, const Paint *paint,
                                      const Vertex corners[3]) {
    for (const Vertex *corner = corners; corner < corners + 3; corner++, batch->count++) {
        batch->places[batch->count] = point_to_floats(corner->at);
        batch->texels[batch->count] = batch_texel(batch, corner->texel.x, corner->texel.y);
        batch->colors[batch->count] = paint_color(paint, clamp_unit(corner->coverage));
    }
}

static ALWAYS_INLINE void split_quad(SDL_FPoint *corners, SDL_FPoint a, SDL_FPoint b, SDL_FPoint c,
                                     SDL_FPoint d) {
    corners[0] = corners[3] = a;
    corners[1] = b;
    corners[2] = corners[4] = c;
    corners[5] = d;
}

/* As device_sprite. */
static ALWAYS_INLINE void batch_add_sprite(TriangleBatch *batch, const Paint *paint,
                                           const Box *texels, const Transform *sides) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a miss is harmless */
    if (memcmp(&paint->color, &batch->paint.color, sizeof paint->color) != 0) {
        batch->paint.color = paint->color;
        batch->color = paint_color(paint, 1);
    }
    Point a = sides->origin, x = sides->x_axis, y = sides->y_axis;
    Point b = {a.x + x.x, a.y + x.y}, c = {b.x + y.x, b.y + y.y}, d = {a.x + y.x, a.y + y.y};
    SDL_FPoint first = batch_texel(batch, texels->x, texels->y);
    SDL_FPoint last = batch_texel(batch, texels->x + texels->width, texels->y + texels->height);
    SDL_Color color = batch->color, *colors = batch->colors + batch->count;
    split_quad(batch->places + batch->count, point_to_floats(a), point_to_floats(b),
               point_to_floats(c), point_to_floats(d));
    split_quad(batch->texels + batch->count, first, (SDL_FPoint){last.x, first.y}, last,
               (SDL_FPoint){first.x, last.y});
    batch->count += SPRITE_CORNERS;
    for (int i = 0; i < SPRITE_CORNERS; i++) memcpy(&colors[i], &color, sizeof color);
}

#endif
