/* Paints each pixel of a shape once, though its triangles overlap. They first mark in memory how
 * much of each pixel is covered, and the marks are then drawn as runs of pixels. */
#ifndef STANCE_COVERAGE_MASK_H
#define STANCE_COVERAGE_MASK_H

#include "gfx/render_device.h"

/* Returns the paint to give the triangles. With no memory for a mask, that is `paint` itself. */
Paint mask_begin(RenderDevice *device, const Paint *paint);
void mask_end(RenderDevice *device, const Paint *paint);

#endif
