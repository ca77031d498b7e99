#include "gfx/coverage_mask.h"

Paint mask_begin(RenderDevice *device, const Paint *paint) {
    if (!device->mask)
        device->mask = SDL_CreateRGBSurfaceWithFormat(0, device->width, device->height, 32,
                                                      SDL_PIXELFORMAT_ARGB8888);
    if (!device->mask) return *paint;
    device->is_masking = true;
    device->masked = (SDL_Rect){0};
    return (Paint){.color = {1, 1, 1, 1}, .blend = BLEND_LIGHTEN, .clip = paint->clip};
}

static void draw_run(RenderDevice *device, const Paint *paint, int from, int to, int y,
                     double coverage) {
    device_quad(device, paint, (Vertex){.at = {from, y}, .coverage = coverage},
                (Vertex){.at = {to, y}, .coverage = coverage},
                (Vertex){.at = {to, y + 1}, .coverage = coverage},
                (Vertex){.at = {from, y + 1}, .coverage = coverage});
}

void mask_end(RenderDevice *device, const Paint *paint) {
    if (!device->is_masking) return;
    device->is_masking = false;
    SDL_Rect used = device->masked;
    /* Reading a pixel costs a fraction of painting one. */
    device->fill_budget -= used.w * (used.h / 8.0);
    for (int y = used.y; y < used.y + used.h; y++) {
        Uint32 *row = surface_row(device->mask, y);
        for (int x = used.x, end = used.x + used.w; x < end;) {
            Uint32 mark = row[x];
            int from = x;
            while (x < end && row[x] == mark) x++;
            if (!mark) continue;
            SDL_memset4(row + from, 0, (size_t)(x - from));
            draw_run(device, paint, from, x, y, (mark >> 24) / 255.0);
        }
    }
}
