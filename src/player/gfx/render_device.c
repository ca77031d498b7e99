#include "gfx/render_device.h"

#include <SDL_image.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "gfx/raster.h"

enum {
    ALLOWED_SCREENS = 400, /* how often a frame may paint over every pixel */
    SMALLEST_SCREEN = 1 << 19,
    GUARD_BAND = 1 << 15, /* graphics cards lose precision beyond it */
    MAX_CUT_CORNERS = 3 << 4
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

/* Each filter has its own copy, because changing a texture's would affect draws still queued. */
static SDL_Texture *fresh_copy(Device *device, Texture *texture, Filter filter) {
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
    if (!copy) return NULL;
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

void device_flush(Device *device) {
    const Paint *paint = &device->batch_paint;
    int size = device->batch_size;
    if (!size) return;
    device->batch_size = 0;

    SDL_Texture *copy = NULL;
    if (paint->texture) {
        copy = fresh_copy(device, paint->texture, paint->filter);
        if (!copy) return;
        SDL_SetTextureBlendMode(copy, blend_mode(paint->blend));
    } else {
        SDL_SetRenderDrawBlendMode(device->renderer, blend_mode(paint->blend));
    }
    SDL_RenderSetClipRect(device->renderer, &paint->clip);
    SDL_RenderGeometry(device->renderer, copy, device->batch, size, NULL, 0);
}

static void batch_triangle(Device *device, const Paint *paint, const Vertex corners[3]) {
    const Paint *last = &device->batch_paint;
    if (device->batch_size == BATCH_VERTICES || paint->texture != last->texture ||
        paint->blend != last->blend || paint->filter != last->filter ||
        !SDL_RectEquals(&paint->clip, &last->clip)) {
        device_flush(device);
        device->batch_paint = *paint;
    }
    Point size = {1, 1};
    if (paint->texture) size = (Point){paint->texture->pixels->w, paint->texture->pixels->h};
    for (const Vertex *corner = corners; corner < corners + 3; corner++)
        device->batch[device->batch_size++] = (SDL_Vertex){
            {(float)corner->at.x, (float)corner->at.y},
            paint_color(paint, clamp_unit(corner->coverage)),
            {(float)(corner->texel.x / size.x), (float)(corner->texel.y / size.y)},
        };
}

void device_free_texture(Device *device, Texture *texture) {
    device_flush(device);
    drop_copies(texture);
    SDL_FreeSurface(texture->pixels);
    texture->pixels = NULL;
}

/* ---- Triangles ------------------------------------------------------------------------------ */

static bool is_near(const Vertex *corner) {
    return fabs(corner->at.x) <= GUARD_BAND && fabs(corner->at.y) <= GUARD_BAND;
}

static void submit(Device *device, const Paint *paint, const Vertex corners[3]) {
    Point a = corners[0].at;
    Point b = corners[1].at;
    Point c = corners[2].at;
    SDL_Rect clip = paint->clip;
    double width = SDL_min(SDL_max(SDL_max(a.x, b.x), c.x), clip.x + clip.w) -
                   SDL_max(SDL_min(SDL_min(a.x, b.x), c.x), clip.x);
    double height = SDL_min(SDL_max(SDL_max(a.y, b.y), c.y), clip.y + clip.h) -
                    SDL_max(SDL_min(SDL_min(a.y, b.y), c.y), clip.y);
    if (width <= 0 || height <= 0) return;

    double area = fabs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
    device->allowance -= SDL_min(area, width * height) + height;
    if (device->accelerated)
        batch_triangle(device, paint, corners);
    else
        raster_triangle(device->frame, paint, corners);
}

static double between(double from, double to, double part) {
    return from + (to - from) * part;
}

/* Keeps what of a polygon lies on the near side of the guard band's edge in a direction. */
static int cut(Vertex *corners, int count, Point direction) {
    Vertex kept[MAX_CUT_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        Vertex from = corners[i];
        Vertex to = corners[(i + 1) % count];
        double from_past = from.at.x * direction.x + from.at.y * direction.y - GUARD_BAND;
        double to_past = to.at.x * direction.x + to.at.y * direction.y - GUARD_BAND;
        if (from_past <= 0) kept[kept_count++] = from;
        if ((from_past <= 0) == (to_past <= 0)) continue;

        /* Measured from the nearer end, which keeps the most digits. */
        bool leaving = from_past <= 0;
        Vertex near = leaving ? from : to;
        Vertex far = leaving ? to : from;
        double part = (leaving ? -from_past : -to_past) / fabs(to_past - from_past);
        kept[kept_count++] = (Vertex){
            {direction.x != 0 ? direction.x * GUARD_BAND : between(near.at.x, far.at.x, part),
             direction.y != 0 ? direction.y * GUARD_BAND : between(near.at.y, far.at.y, part)},
            {between(near.texel.x, far.texel.x, part), between(near.texel.y, far.texel.y, part)},
            between(near.coverage, far.coverage, part),
        };
    }
    SDL_memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static void submit_vast(Device *device, const Paint *paint, const Vertex triangle[3]) {
    static const Point directions[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    Vertex corners[MAX_CUT_CORNERS];
    int count = 3;
    for (int i = 0; i < count; i++) {
        if (!isfinite(triangle[i].at.x) || !isfinite(triangle[i].at.y)) return;
        corners[i] = triangle[i];
    }
    for (size_t i = 0; i < SDL_arraysize(directions); i++)
        count = cut(corners, count, directions[i]);
    for (int i = 0; i < count; i++) {
        corners[i].at.x = fmin(fmax(corners[i].at.x, -GUARD_BAND), GUARD_BAND);
        corners[i].at.y = fmin(fmax(corners[i].at.y, -GUARD_BAND), GUARD_BAND);
    }
    for (int i = 2; i < count; i++)
        submit(device, paint, (Vertex[]){corners[0], corners[i - 1], corners[i]});
}

void device_triangle(Device *device, const Paint *paint, Vertex a, Vertex b, Vertex c) {
    Vertex corners[3] = {a, b, c};
    if (device->allowance <= 0) return;
    if (is_near(&a) && is_near(&b) && is_near(&c))
        submit(device, paint, corners);
    else
        submit_vast(device, paint, corners);
}

void device_quad(Device *device, const Paint *paint, Vertex a, Vertex b, Vertex c, Vertex d) {
    device_triangle(device, paint, a, b, c);
    device_triangle(device, paint, a, c, d);
}

/* ---- Frames --------------------------------------------------------------------------------- */

void device_attach(Device *device, SDL_Renderer *renderer) {
    device->renderer = renderer;
    /* SDL's software renderer refuses these blends, and is only handed finished frames. */
    device->accelerated = SDL_SetRenderDrawBlendMode(renderer, blend_mode(BLEND_MULTIPLY)) == 0;
}

void device_free(Device *device) {
    if (device->shown) SDL_DestroyTexture(device->shown);
    SDL_FreeSurface(device->frame);
    device->shown = NULL;
    device->frame = NULL;
}

void device_renew_allowance(Device *device) {
    device->allowance =
        fmax((double)device->width * device->height, SMALLEST_SCREEN) * ALLOWED_SCREENS;
}

static SDL_Surface *opaque_surface(int width, int height) {
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
}

bool device_begin(Device *device, int width, int height) {
    if (width != device->width || height != device->height) device_free(device);
    device->width = width;
    device->height = height;
    device_renew_allowance(device);
    if (device->accelerated) {
        SDL_SetRenderDrawColor(device->renderer, 0, 0, 0, 255);
        return SDL_RenderClear(device->renderer) == 0;
    }
    if (!device->frame) device->frame = opaque_surface(width, height);
    return device->frame && SDL_FillRect(device->frame, NULL, 0) == 0;
}

void device_end(Device *device) {
    if (!device->renderer) return;
    device_flush(device);
    SDL_RenderSetClipRect(device->renderer, NULL);
    if (device->accelerated) return;
    if (!device->shown)
        device->shown =
            SDL_CreateTexture(device->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              device->width, device->height);
    if (!device->shown) return;
    SDL_UpdateTexture(device->shown, NULL, device->frame->pixels, device->frame->pitch);
    SDL_RenderCopy(device->renderer, device->shown, NULL, NULL);
}

static SDL_Surface *read_frame(Device *device) {
    if (!device->accelerated)
        return SDL_ConvertSurfaceFormat(device->frame, SDL_PIXELFORMAT_RGB24, 0);
    SDL_Rect all = {0, 0, device->width, device->height};
    SDL_Surface *read = SDL_CreateRGBSurfaceWithFormat(0, all.w, all.h, 24, SDL_PIXELFORMAT_RGB24);
    if (!read || SDL_RenderReadPixels(device->renderer, &all, SDL_PIXELFORMAT_RGB24, read->pixels,
                                      read->pitch) == 0)
        return read;
    SDL_FreeSurface(read);
    return NULL;
}

/* SDL_image overlooks a failed write, so the bytes pass through here. */
static size_t write_to_file(SDL_RWops *stream, const void *bytes, size_t size, size_t count) {
    return fwrite(bytes, size, count, stream->hidden.unknown.data1);
}

static Sint64 seek_nowhere(SDL_RWops *stream, Sint64 offset, int whence) {
    (void)stream, (void)offset, (void)whence;
    return -1;
}

bool device_save_png(Device *device, const char *path) {
    SDL_Surface *frame = read_frame(device);
    if (!frame) return false;
    FILE *file = fopen(path, "wb");
    SDL_RWops stream = {.write = write_to_file, .seek = seek_nowhere, .hidden.unknown.data1 = file};
    bool encoded = file && IMG_SavePNG_RW(frame, &stream, 0) == 0;
    bool written = file && !ferror(file);
    if (file && fclose(file) != 0) written = false;
    if (!written) SDL_SetError("%s", strerror(errno));
    SDL_FreeSurface(frame);
    return encoded && written;
}
