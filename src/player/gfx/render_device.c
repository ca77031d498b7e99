#include "gfx/render_device.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gfx/clipping.h"
#include "gfx/raster.h"
#include "inlining.h"

enum {
    ALLOWED_SCREENS = 400, /* how often a frame may paint over every pixel */
    SMALLEST_SCREEN = 1 << 19,
    GUARD_BAND = 1 << 15 /* GPUs lose precision beyond this */
};

/* ---- Textures and batches ------------------------------------------------------------------- */

static void drop_copies(Texture *texture) {
    for (int filter = 0; filter < FILTER_COUNT; filter++) {
        if (texture->copies[filter]) SDL_DestroyTexture(texture->copies[filter]);
        texture->copies[filter] = NULL;
    }
}

static void upload(SDL_Texture *copy, const SDL_Surface *pixels, SDL_Rect part) {
    SDL_UpdateTexture(copy, &part, surface_row(pixels, part.y) + part.x, pixels->pitch);
}

/* Each filter has its own copy, because changing a texture's filter would affect draws still
 * queued. */
static SDL_Texture *fresh_copy(RenderDevice *device, Texture *texture, Filter filter) {
    const SDL_Surface *pixels = texture->pixels;
    if (texture->epoch != device->epoch) drop_copies(texture);
    texture->epoch = device->epoch;
    for (int i = 0; i < FILTER_COUNT; i++)
        if (texture->copies[i] && !SDL_RectEmpty(&texture->changed))
            upload(texture->copies[i], pixels, texture->changed);
    texture->changed = (SDL_Rect){0};
    if (texture->copies[filter]) return texture->copies[filter];

    SDL_Texture *copy = SDL_CreateTexture(device->renderer, SDL_PIXELFORMAT_ARGB8888,
                                          SDL_TEXTUREACCESS_STATIC, pixels->w, pixels->h);
    if (!copy) {
        if (!device->has_warned)
            fprintf(stderr,
                    "stance: warning: the graphics card refused a picture of %d by %d, which is "
                    "not drawn: %s\n",
                    pixels->w, pixels->h, SDL_GetError());
        device->has_warned = true;
        return NULL;
    }
    SDL_SetTextureScaleMode(copy,
                            filter == FILTER_LINEAR ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    upload(copy, pixels, (SDL_Rect){0, 0, pixels->w, pixels->h});
    texture->copies[filter] = copy;
    return copy;
}

static SDL_BlendMode blend_mode(Blend blend) {
    SDL_BlendFactor source =
        blend == BLEND_MULTIPLY ? SDL_BLENDFACTOR_DST_COLOR : SDL_BLENDFACTOR_ONE;
    SDL_BlendFactor under =
        blend == BLEND_ADD ? SDL_BLENDFACTOR_ONE : SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    return SDL_ComposeCustomBlendMode(source, under, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ZERO,
                                      SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
}

/* SDL 2.0.22 misses a change of the clip's size alone, unless its queue has been sent. */
static void set_clip(SDL_Renderer *renderer, const SDL_Rect *clip) {
    SDL_Rect last;
    SDL_RenderGetClipRect(renderer, &last);
    if (clip && clip->x == last.x && clip->y == last.y && !SDL_RectEquals(clip, &last))
        SDL_RenderFlush(renderer);
    SDL_RenderSetClipRect(renderer, clip);
}

void device_flush(RenderDevice *device) {
    TriangleBatch *batch = &device->batch;
    const Paint *paint = &batch->paint;
    int count = batch->count;
    if (!count) return;
    batch->count = 0;

    SDL_Texture *copy = NULL;
    if (paint->texture) {
        copy = fresh_copy(device, paint->texture, paint->filter);
        if (!copy) return;
        SDL_SetTextureBlendMode(copy, blend_mode(paint->blend));
    } else {
        SDL_SetRenderDrawBlendMode(device->renderer, blend_mode(paint->blend));
    }
    set_clip(device->renderer, &paint->clip);
    /* The colours have another type in SDL 2.0.18. */
    SDL_RenderGeometryRaw(device->renderer, copy, &batch->places->x, sizeof(SDL_FPoint),
                          (const void *)batch->colors, sizeof(SDL_Color), &batch->texels->x,
                          sizeof(SDL_FPoint), count, NULL, 0, 0);
}

static void make_room_in_batch(RenderDevice *device, const Paint *paint, int corners) {
    if (batch_takes(&device->batch, paint, corners)) return;
    device_flush(device);
    batch_begin(&device->batch, paint);
}

void device_free_texture(RenderDevice *device, Texture *texture) {
    device_flush(device);
    for (int i = 0; i < texture->tile_count; i++) device_free_texture(device, &texture->tiles[i]);
    free(texture->tiles);
    drop_copies(texture);
    SDL_FreeSurface(texture->pixels);
    *texture = (Texture){0};
}

/* ---- Triangles ------------------------------------------------------------------------------ */

/* Charges the fill budget for the box between two corners, of which `area` is painted. False if
 * none of it shows. */
static inline bool account_for(RenderDevice *device, const Paint *paint, Point from, Point to,
                               double area) {
    SDL_Rect clip = paint->clip;
    from = (Point){SDL_max(from.x, clip.x), SDL_max(from.y, clip.y)};
    double width = SDL_min(to.x, clip.x + clip.w) - from.x;
    double height = SDL_min(to.y, clip.y + clip.h) - from.y;
    if (width <= 0 || height <= 0) return false;
    device->fill_budget -= SDL_min(area, width * height) + height;
    if (device->is_masking || device->tracks_bounds) {
        SDL_Rect *bounds = device->is_masking ? &device->masked : &device->bounds;
        SDL_Rect pixels = {(int)from.x, (int)from.y, 0, 0};
        pixels.w = (int)ceil(from.x + width) - pixels.x;
        pixels.h = (int)ceil(from.y + height) - pixels.y;
        SDL_UnionRect(bounds, &pixels, bounds);
    }
    return true;
}

static void submit(RenderDevice *device, const Paint *paint, const Vertex corners[3]) {
    Point a = corners[0].at;
    Point b = corners[1].at;
    Point c = corners[2].at;
    Point from = {SDL_min(SDL_min(a.x, b.x), c.x), SDL_min(SDL_min(a.y, b.y), c.y)};
    Point to = {SDL_max(SDL_max(a.x, b.x), c.x), SDL_max(SDL_max(a.y, b.y), c.y)};
    double area = fabs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
    if (!account_for(device, paint, from, to, area)) return;
    if (device->accelerated && !device->is_masking) {
        make_room_in_batch(device, paint, 3);
        batch_add_triangle(&device->batch, paint, corners);
    } else {
        raster_triangle(device->is_masking ? device->mask : device->frame, paint, corners);
    }
}

static void submit_polygon(RenderDevice *device, const Paint *paint, const Polygon *polygon) {
    const Vertex *corners = polygon->corners;
    for (int i = 2; i < polygon->count; i++)
        submit(device, paint, (Vertex[]){corners[0], corners[i - 1], corners[i]});
}

static bool is_too_large(const RenderDevice *device, const Texture *texture) {
    return device->largest_texture && texture &&
           SDL_max(texture->pixels->w, texture->pixels->h) > device->largest_texture;
}

/* Tiles overlap by a texel on each side, so that smoothing shows no seam. */
static Texture *tile_at(Texture *texture, int index, SDL_Rect part) {
    const SDL_Surface *pixels = texture->pixels;
    Texture *tile = &texture->tiles[index];
    if (!tile->pixels)
        tile->pixels =
            SDL_CreateRGBSurfaceWithFormatFrom(surface_row(pixels, part.y) + part.x, part.w, part.h,
                                               32, pixels->pitch, SDL_PIXELFORMAT_ARGB8888);
    if (!SDL_RectEmpty(&texture->changed)) tile->changed = (SDL_Rect){0, 0, part.w, part.h};
    return tile->pixels ? tile : NULL;
}

static void submit_tiles(RenderDevice *device, const Paint *paint, const Polygon *polygon) {
    Texture *texture = paint->texture;
    SDL_Rect all = {0, 0, texture->pixels->w, texture->pixels->h};
    int side = device->largest_texture - 2, columns = (all.w + side - 1) / side;
    int count = columns * ((all.h + side - 1) / side);
    if (!texture->tiles && !(texture->tiles = calloc((size_t)count, sizeof(Texture)))) return;
    texture->tile_count = count;
    for (int i = 0; i < count; i++) {
        SDL_Rect part = {i % columns * side - 1, i / columns * side - 1, side + 2, side + 2};
        Polygon piece = *polygon;
        clip_to_texels(&piece, (Box){part.x + 1, part.y + 1, side, side});
        SDL_IntersectRect(&all, &part, &part);
        for (Vertex *corner = piece.corners; corner < piece.corners + piece.count; corner++)
            corner->texel = (Point){corner->texel.x - part.x, corner->texel.y - part.y};
        Paint of_tile = *paint;
        of_tile.texture = tile_at(texture, i, part);
        if (of_tile.texture) submit_polygon(device, &of_tile, &piece);
    }
    texture->changed = (SDL_Rect){0};
}

static bool is_near(Point point) {
    return fabs(point.x) <= GUARD_BAND && fabs(point.y) <= GUARD_BAND;
}

void device_triangle(RenderDevice *device, const Paint *paint, Vertex a, Vertex b, Vertex c) {
    if (device->fill_budget <= 0) return;
    bool needs_tiles = is_too_large(device, paint->texture);
    if (is_near(a.at) && is_near(b.at) && is_near(c.at) && !needs_tiles) {
        submit(device, paint, (Vertex[]){a, b, c});
        return;
    }
    Polygon polygon = {3, {a, b, c}};
    clip_to_square(&polygon, GUARD_BAND);
    if (needs_tiles)
        submit_tiles(device, paint, &polygon);
    else
        submit_polygon(device, paint, &polygon);
}

void device_quad(RenderDevice *device, const Paint *paint, Vertex a, Vertex b, Vertex c, Vertex d) {
    device_triangle(device, paint, a, b, c);
    device_triangle(device, paint, a, c, d);
}

/* ---- Sprites -------------------------------------------------------------------------------- */

static void submit_as_triangles(RenderDevice *device, const Paint *paint, Box texels,
                                const Transform *sides) {
    double right = texels.x + texels.width, bottom = texels.y + texels.height;
    Point a = sides->origin, x = sides->x_axis, y = sides->y_axis;
    Point b = {a.x + x.x, a.y + x.y}, c = {b.x + y.x, b.y + y.y}, d = {a.x + y.x, a.y + y.y};
    device_quad(device, paint, (Vertex){a, {texels.x, texels.y}, 1},
                (Vertex){b, {right, texels.y}, 1}, (Vertex){c, {right, bottom}, 1},
                (Vertex){d, {texels.x, bottom}, 1});
}

/* The upright box around a sprite, and the sprite's own area. */
typedef struct SpriteExtent {
    Point center, reach;
    double area;
} SpriteExtent;

static ALWAYS_INLINE SpriteExtent extent_of(const Transform *sides) {
    Point a = sides->origin, x = sides->x_axis, y = sides->y_axis;
    return (SpriteExtent){{a.x + (x.x + y.x) / 2, a.y + (x.y + y.y) / 2},
                          {(fabs(x.x) + fabs(y.x)) / 2, (fabs(x.y) + fabs(y.y)) / 2},
                          fabs(x.x * y.y - x.y * y.x)};
}

static NEVER_INLINE void submit_sprite(RenderDevice *device, const Paint *paint, const Box *texels,
                                       const Transform *sides) {
    SpriteExtent extent = extent_of(sides);
    Point center = extent.center, reach = extent.reach;
    if (!device->accelerated || is_too_large(device, paint->texture) ||
        !is_near((Point){fabs(center.x) + reach.x, fabs(center.y) + reach.y})) {
        submit_as_triangles(device, paint, *texels, sides);
    } else if (device->fill_budget > 0 &&
               account_for(device, paint, (Point){center.x - reach.x, center.y - reach.y},
                           (Point){center.x + reach.x, center.y + reach.y}, extent.area)) {
        make_room_in_batch(device, paint, SPRITE_CORNERS);
        batch_add_sprite(&device->batch, paint, texels, sides);
    }
}

/* Most sprites join a batch that is under way, and lie wholly inside its clip. That leaves nothing
 * else to check. */
void device_sprite(RenderDevice *device, const Paint *paint, const Box *texels,
                   const Transform *sides) {
    TriangleBatch *batch = &device->batch;
    SpriteExtent extent = extent_of(sides);
    if (batch_takes(batch, paint, SPRITE_CORNERS) && !device->tracks_bounds &&
        device->fill_budget > 0 &&
        fabs(extent.center.x - batch->clip_center.x) + extent.reach.x < batch->clip_reach.x &&
        fabs(extent.center.y - batch->clip_center.y) + extent.reach.y < batch->clip_reach.y) {
        device->fill_budget -= extent.area + 2 * extent.reach.y;
        batch_add_sprite(batch, paint, texels, sides);
    } else {
        submit_sprite(device, paint, texels, sides);
    }
}

/* ---- Frames --------------------------------------------------------------------------------- */

void device_attach(RenderDevice *device, SDL_Renderer *renderer) {
    device->renderer = renderer;
    /* SDL's software renderer is only handed finished frames. From SDL 2.28 on it accepts these
     * blends, and then draws with another, so testing the blend mode is not enough. */
    SDL_RendererInfo info;
    device->accelerated = SDL_GetRendererInfo(renderer, &info) == 0 &&
                          !(info.flags & SDL_RENDERER_SOFTWARE) &&
                          SDL_strcmp(info.name, "software") != 0 &&
                          SDL_SetRenderDrawBlendMode(renderer, blend_mode(BLEND_MULTIPLY)) == 0;
    if (device->accelerated)
        device->largest_texture = SDL_min(info.max_texture_width, info.max_texture_height);
}

void device_free(RenderDevice *device) {
    if (device->shown) SDL_DestroyTexture(device->shown);
    SDL_FreeSurface(device->frame);
    device->shown = NULL;
    SDL_FreeSurface(device->mask);
    device->frame = device->mask = NULL;
}

void device_renew_budget(RenderDevice *device) {
    device->fill_budget =
        fmax((double)device->width * device->height, SMALLEST_SCREEN) * ALLOWED_SCREENS;
}

static SDL_Surface *opaque_surface(int width, int height) {
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
}

bool device_begin(RenderDevice *device, int width, int height) {
    if (width != device->width || height != device->height) device_free(device);
    device->width = width;
    device->height = height;
    device->bounds = (SDL_Rect){0};
    device_renew_budget(device);
    if (device->accelerated) {
        SDL_SetRenderDrawColor(device->renderer, 0, 0, 0, 255);
        return SDL_RenderClear(device->renderer) == 0;
    }
    if (!device->frame) device->frame = opaque_surface(width, height);
    return device->frame && SDL_FillRect(device->frame, NULL, 0) == 0;
}

void device_end(RenderDevice *device) {
    if (!device->renderer) return;
    device_flush(device);
    set_clip(device->renderer, NULL);
    if (device->accelerated) return;
    if (!device->shown)
        device->shown =
            SDL_CreateTexture(device->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              device->width, device->height);
    if (!device->shown) return;
    SDL_UpdateTexture(device->shown, NULL, device->frame->pixels, device->frame->pitch);
    SDL_RenderCopy(device->renderer, device->shown, NULL, NULL);
}
