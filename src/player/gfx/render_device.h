/* Where triangles go: to a graphics card in batches, else through the rasteriser into memory.
 *
 * Any numbers are safe. A non-finite triangle is dropped, a huge one is clipped, and each frame has
 * a budget of pixels to paint, because the watchdog cannot interrupt this code. A zeroed
 * RenderDevice is ready, and draws in memory. */
#ifndef STANCE_RENDER_DEVICE_H
#define STANCE_RENDER_DEVICE_H

#include "gfx/triangle_batch.h"

#if !SDL_VERSION_ATLEAST(2, 0, 18)
#error "The player needs SDL 2.0.18 or later, for SDL_RenderGeometry."
#endif

typedef struct RenderDevice {
    SDL_Renderer *renderer; /* or NULL */
    bool accelerated;
    unsigned epoch; /* changes when the renderer loses its textures */
    int width, height;
    int largest_texture; /* the GPU's longest texture side, or 0 for no limit */
    bool has_warned;     /* of a texture that the GPU rejected */
    bool tracks_bounds;
    SDL_Rect bounds;   /* grows around all that is drawn, while it is tracked */
    SDL_Surface *mask; /* see coverage_mask.h; made on first use, and clear between uses */
    bool is_masking;
    SDL_Rect masked;    /* the part of the mask in use */
    double fill_budget; /* pixels left to paint */

    SDL_Surface *frame; /* unless accelerated */
    SDL_Texture *shown; /* shows `frame` on an unaccelerated renderer */
    TriangleBatch batch;
} RenderDevice;

void device_attach(RenderDevice *device, SDL_Renderer *renderer);
void device_free(RenderDevice *device);

/* Starts a black frame of that many pixels. On false, here and below, see SDL_GetError. */
bool device_begin(RenderDevice *device, int width, int height);
void device_renew_budget(RenderDevice *device);
void device_end(RenderDevice *device);
bool device_save_png(RenderDevice *device, const char *path);

void device_triangle(RenderDevice *device, const Paint *paint, Vertex a, Vertex b, Vertex c);

/* The corners are in order around the quad. */
void device_quad(RenderDevice *device, const Paint *paint, Vertex a, Vertex b, Vertex c, Vertex d);

/* The same for a parallelogram that is fully covered, as a sprite or a glyph is: the `texels` of
 * the paint's texture, from the origin of `sides` along its two axes. */
void device_sprite(RenderDevice *device, const Paint *paint, const Box *texels,
                   const Transform *sides);

/* Sends what is batched. Call it before changing pixels of a texture that may be in use. */
void device_flush(RenderDevice *device);

/* Frees its pixels and copies. */
void device_free_texture(RenderDevice *device, Texture *texture);

#endif
