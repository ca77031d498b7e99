/* Where triangles go: to a graphics card in batches, else through the rasteriser into memory.
 *
 * It takes any numbers. A triangle that is not finite is dropped, a vast one is cut down, and a
 * frame has an allowance of pixels to paint, because nothing can interrupt a call once it is here.
 * A zeroed Device is ready, and draws in memory. */
#ifndef STANCE_RENDER_DEVICE_H
#define STANCE_RENDER_DEVICE_H

#include "gfx/paint.h"

enum { BATCH_VERTICES = 3 * 1024 };

typedef struct Device {
    SDL_Renderer *renderer; /* or NULL */
    bool accelerated;
    unsigned epoch; /* changes when the renderer loses its textures */
    int width, height;
    double allowance; /* pixels left to paint */

    SDL_Surface *frame; /* unless accelerated */
    SDL_Texture *shown; /* carries the frame to a renderer that is not */
    Paint batch_paint;  /* but for its colour */
    int batch_size;
    SDL_Vertex batch[BATCH_VERTICES];
} Device;

void device_attach(Device *device, SDL_Renderer *renderer);
void device_free(Device *device);

/* Starts a black frame of that many pixels. On false, here and below, see SDL_GetError. */
bool device_begin(Device *device, int width, int height);
void device_renew_allowance(Device *device);
void device_end(Device *device);
bool device_save_png(Device *device, const char *path);

void device_triangle(Device *device, const Paint *paint, Vertex a, Vertex b, Vertex c);

/* The corners go round. */
void device_quad(Device *device, const Paint *paint, Vertex a, Vertex b, Vertex c, Vertex d);

/* Sends what is batched. Call it before changing pixels of a texture that may be in use. */
void device_flush(Device *device);

/* Frees its pixels and copies. */
void device_free_texture(Device *device, Texture *texture);

#endif
