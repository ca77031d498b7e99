/* Glyph bitmaps at their size in pixels, packed in one texture. When it is full it starts again, so
 * its memory is fixed whatever is printed. A zeroed Atlas is ready. */
#ifndef STANCE_ATLAS_H
#define STANCE_ATLAS_H

#include "font/face.h"
#include "gfx/render_device.h"

enum {
    GLYPH_PHASES = 4, /* subpixel offsets for small glyphs */
    GLYPH_SLOTS = 1 << 13
};

typedef struct GlyphKey {
    Face *face;
    Uint32 codepoint;
    double size; /* from atlas_size */
    int phase;   /* below atlas_phases */
} GlyphKey;

typedef struct Glyph {
    GlyphKey key;
    SDL_Rect cell;    /* in the texture; empty if there is nothing to see */
    SDL_Point offset; /* of the cell, from the start of the baseline */
} Glyph;

typedef struct Atlas {
    Texture texture;
    SDL_Rect shelf; /* the row being filled */
    int count;
    Glyph slots[GLYPH_SLOTS];
} Atlas;

/* The supported glyph size that is nearest to `wanted`, in pixels. */
double atlas_size(double wanted);
int atlas_phases(double size);

/* It lasts until the next call. */
const Glyph *atlas_glyph(Atlas *atlas, RenderDevice *device, GlyphKey key);

/* Call it before closing a face. */
void atlas_clear(Atlas *atlas, RenderDevice *device);

#endif
