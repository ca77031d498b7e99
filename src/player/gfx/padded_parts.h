/* Copies of the parts of a sprite sheet, each with its edge repeated once around it.
 *
 * Smoothing reads half a texel past a part, which on the sheet is its neighbour. A padded copy can
 * be drawn as one quad and still take nothing from there. All zeroes is an empty one. */
#ifndef STANCE_PADDED_PARTS_H
#define STANCE_PADDED_PARTS_H

#include "gfx/render_device.h"
#include "index_map.h"

typedef struct PaddedParts {
    Texture texture; /* made on first use; nothing is added once it is full */
    SDL_Rect shelf;  /* the row being filled */
    IndexMap places; /* from a part of the sheet to its corner here */
} PaddedParts;

/* Finds or makes the copy of `part`, which lies within `sheet`, and moves `part` to it. False if
 * the part has a fraction of a texel, or there is no room. */
bool padded_parts_find(PaddedParts *parts, const SDL_Surface *sheet, Box *part);

void padded_parts_free(PaddedParts *parts, RenderDevice *device);

#endif
