/* Cuts a triangle down to a rectangle, an edge at a time (Sutherland and Hodgman). */
#ifndef STANCE_CLIPPING_H
#define STANCE_CLIPPING_H

#include "gfx/paint.h"

enum { MAX_POLYGON_CORNERS = 24 };

/* Convex. */
typedef struct Polygon {
    int count;
    Vertex corners[MAX_POLYGON_CORNERS];
} Polygon;

/* Keeps what lies within `reach` of the origin along both axes, or nothing if it is not finite. */
void clip_to_square(Polygon *polygon, double reach);

/* Keeps the part whose texture coordinates lie within `texels`. */
void clip_to_texels(Polygon *polygon, Box texels);

#endif
