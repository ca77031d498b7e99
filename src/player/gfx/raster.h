/* Paints triangles in memory as a graphics card would: a pixel belongs to the triangle that holds
 * its centre, so neighbours neither overlap nor leave a gap.
 *
 * SDL's own software renderer will not do. It rounds corners to whole pixels, filters no triangle's
 * texture and has no premultiplied blending, so a screenshot would not look like the window. */
#ifndef STANCE_RASTER_H
#define STANCE_RASTER_H

#include "gfx/paint.h"

/* The corners are finite. */
void raster_triangle(SDL_Surface *target, const Paint *paint, const Vertex corners[3]);

#endif
