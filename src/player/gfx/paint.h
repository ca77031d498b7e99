/* Triangles and what they are painted with: the types that the device and the rasteriser share. All
 * pixels are ARGB8888 with the colour already multiplied by alpha, so that filtering leaves no dark
 * fringe. */
#ifndef STANCE_PAINT_H
#define STANCE_PAINT_H

#include <SDL.h>

#include "clamp.h"
#include "gfx/canvas.h"

typedef enum Blend {
    BLEND_ALPHA,
    BLEND_ADD,
    BLEND_MULTIPLY,
    BLEND_LIGHTEN /* only for a coverage mask */
} Blend;
typedef enum Filter { FILTER_LINEAR, FILTER_NEAREST, FILTER_COUNT } Filter;

typedef struct Texture {
    SDL_Surface *pixels;
    SDL_Texture *copies[FILTER_COUNT]; /* on the device, made when first drawn */
    SDL_Rect changed;                  /* the area that is stale in the copies */
    struct Texture *tiles;             /* views of its parts, if it is too large for the GPU */
    int tile_count;
    unsigned epoch; /* the device's, when they were made */
} Texture;

typedef struct Paint {
    Texture *texture; /* or NULL */
    Color color;
    Blend blend;
    Filter filter;
    SDL_Rect clip; /* within the target */
} Paint;

typedef struct Vertex {
    Point at;        /* in the target's pixels */
    Point texel;     /* in the texture's */
    double coverage; /* 0 to 1; smooths edges */
} Vertex;

/* The paint's colour as a premultiplied pixel. */
static inline SDL_Color paint_color(const Paint *paint, double coverage) {
    double alpha = paint->color.a * coverage * 255;
    return (SDL_Color){(Uint8)(paint->color.r * alpha + 0.5), (Uint8)(paint->color.g * alpha + 0.5),
                       (Uint8)(paint->color.b * alpha + 0.5), (Uint8)(alpha + 0.5)};
}

static inline Uint32 *surface_row(const SDL_Surface *surface, int y) {
    return (Uint32 *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4);
}

#endif
