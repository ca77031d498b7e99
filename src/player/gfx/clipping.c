#include "gfx/clipping.h"

#include <math.h>

typedef enum Coordinate { PLACE_X, PLACE_Y, TEXEL_X, TEXEL_Y } Coordinate;

static double *coordinate_of(Vertex *vertex, Coordinate coordinate) {
    Point *point = coordinate <= PLACE_Y ? &vertex->at : &vertex->texel;
    return coordinate == PLACE_X || coordinate == TEXEL_X ? &point->x : &point->y;
}

static double between(double from, double to, double part) {
    return from + (to - from) * part;
}

/* Drops what lies past `edge`, in the direction of `sign`. */
static void cut(Polygon *polygon, Coordinate coordinate, double edge, double sign) {
    Polygon kept = {0};
    for (int i = 0; i < polygon->count && kept.count + 2 <= MAX_POLYGON_CORNERS; i++) {
        Vertex from = polygon->corners[i];
        Vertex to = polygon->corners[(i + 1) % polygon->count];
        double from_past = (*coordinate_of(&from, coordinate) - edge) * sign;
        double to_past = (*coordinate_of(&to, coordinate) - edge) * sign;
        if (from_past <= 0) kept.corners[kept.count++] = from;
        if ((from_past <= 0) == (to_past <= 0)) continue;

        /* Interpolate from the end that is kept, which loses the least precision. */
        bool leaving = from_past <= 0;
        Vertex inner = leaving ? from : to;
        Vertex outer = leaving ? to : from;
        double part = (leaving ? -from_past : -to_past) / fabs(to_past - from_past);
        Vertex crossing = {
            {between(inner.at.x, outer.at.x, part), between(inner.at.y, outer.at.y, part)},
            {between(inner.texel.x, outer.texel.x, part),
             between(inner.texel.y, outer.texel.y, part)},
            between(inner.coverage, outer.coverage, part),
        };
        *coordinate_of(&crossing, coordinate) = edge;
        kept.corners[kept.count++] = crossing;
    }
    *polygon = kept;
}

static void keep_between(Polygon *polygon, Coordinate coordinate, double from, double to) {
    cut(polygon, coordinate, to, 1);
    cut(polygon, coordinate, from, -1);
}

void clip_to_square(Polygon *polygon, double reach) {
    for (int i = 0; i < polygon->count; i++)
        if (!isfinite(polygon->corners[i].at.x) || !isfinite(polygon->corners[i].at.y))
            polygon->count = 0;
    keep_between(polygon, PLACE_X, -reach, reach);
    keep_between(polygon, PLACE_Y, -reach, reach);
    /* Rounding or overflow of huge numbers may have left corners outside the square. */
    for (int i = 0; i < polygon->count; i++) {
        Point *at = &polygon->corners[i].at;
        *at = (Point){fmin(fmax(at->x, -reach), reach), fmin(fmax(at->y, -reach), reach)};
    }
}

void clip_to_texels(Polygon *polygon, Box texels) {
    keep_between(polygon, TEXEL_X, texels.x, texels.x + texels.width);
    keep_between(polygon, TEXEL_Y, texels.y, texels.y + texels.height);
}
