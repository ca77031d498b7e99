/* Turns outlines into triangles. An edge is smoothed by a strip one pixel wide that fades out
 * across it, which needs nothing of the graphics card. All measures are in pixels. */
#ifndef STANCE_PATH_H
#define STANCE_PATH_H

#include "gfx/pen.h"

/* Ignores a repeated point, and any beyond MAX_POINTS. */
void path_add(Path *path, Point point);

/* These two leave the path empty, and draw nothing if any point is not finite. */
void path_fill(Path *path, RenderDevice *device, const Paint *paint);
void path_stroke(Path *path, RenderDevice *device, const Paint *paint, double width, bool closed);

#endif
