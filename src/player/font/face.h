/* One font, at every size.
 *
 * Its measures are in ems and come from the unhinted outlines, so text takes the same room in any
 * window, and with none. Only its glyph bitmaps depend on the size in pixels. */
#ifndef STANCE_FACE_H
#define STANCE_FACE_H

#include "assets/asset_bytes.h"

typedef struct Face Face;

/* Hold the decoders' lock for these two. A successful open takes ownership of the bytes' data. */
Face *face_open(AssetBytes *bytes, AssetError *error);
void face_close(Face *face);

double face_line_height(const Face *face);
double face_ascent(const Face *face);
bool face_has_glyph(Face *face, Uint32 codepoint);
double face_advance(Face *face, Uint32 codepoint);
double face_kerning(Face *face, Uint32 before, Uint32 codepoint);

/* A glyph's coverage, a byte to a pixel, at `size` pixels to the em and stretched `widening` times
 * along x. `origin` is where its baseline starts. NULL if there is nothing to see. */
SDL_Surface *face_render(Face *face, Uint32 codepoint, double size, int widening,
                         SDL_Point *origin);

#endif
