#include <math.h>
#include <stdlib.h>

#include "assets/image_file.h"
#include "gfx/pen.h"

/* ---- Loading -------------------------------------------------------------------------------- */

static void *decode_image(void *canvas, AssetBytes *bytes, AssetError *error) {
    (void)canvas;
    SDL_Surface *pixels = image_file_decode(bytes, error);
    if (!pixels) return NULL;
    Texture *image = calloc(1, sizeof *image);
    if (!image) {
        SET_ASSET_ERROR(error, "out of memory");
        SDL_FreeSurface(pixels);
        return NULL;
    }
    image->pixels = pixels;
    bytes->size = (size_t)pixels->pitch * (size_t)pixels->h;
    return image;
}

static void release_image(void *owner, void *image, void *successor) {
    Canvas *canvas = owner;
    (void)successor;
    device_free_texture(&canvas->device, image);
    free(image);
}

Texture *canvas_load_image(Canvas *canvas, const char *path) {
    static const AssetKind kind = {"image", decode_image, release_image, NULL};
    return assets_get(canvas->assets, &kind, canvas, path, &canvas->error);
}

/* ---- Drawing -------------------------------------------------------------------------------- */

enum { MAX_CUTS = 4 };

/* Where an image is cut along one axis: the places in the drawn part, and the texels they show. */
typedef struct Cuts {
    int count;
    double places[MAX_CUTS], texels[MAX_CUTS];
} Cuts;

/* Smoothing reads half a texel past the edge of a part, into its neighbour on the sheet. To `guard`
 * against that, a strip along each edge shows the edge's own texels. */
static Cuts cut_axis(double start, double length, int size, bool guard) {
    double from = SDL_max(start, 0);
    double to = SDL_min(start + length, size);
    if (from >= to) return (Cuts){0};
    if (!guard || to - from < 1 || to - from == size)
        return (Cuts){2, {from - start, to - start}, {from, to}};
    return (Cuts){4,
                  {from - start, from + 0.5 - start, to - 0.5 - start, to - start},
                  {from + 0.5, from + 0.5, to - 0.5, to - 0.5}};
}

static bool is_whole(double number) {
    return number == floor(number);
}

/* Whether each texel lands exactly on a pixel. */
static bool is_one_to_one(const Transform *to_pixels, Box part) {
    return transform_is_upright(to_pixels) && fabs(to_pixels->x_axis.x) == 1 &&
           fabs(to_pixels->y_axis.y) == 1 && is_whole(to_pixels->origin.x) &&
           is_whole(to_pixels->origin.y) && is_whole(part.x) && is_whole(part.y);
}

void canvas_draw_image(Canvas *canvas, Texture *image, Box part, const Transform *placement) {
    if (!canvas->in_frame || !isfinite(part.x + part.y + part.width + part.height)) return;
    Transform of_pen = canvas_to_pixels(canvas);
    Transform to_pixels = transform_compose(&of_pen, placement);
    Paint paint = canvas_paint(canvas);
    paint.texture = image;
    paint.filter = canvas->pen.filter;

    bool is_all = part.x == 0 && part.y == 0 && part.width == image->pixels->w &&
                  part.height == image->pixels->h;
    bool guard = paint.filter == FILTER_LINEAR && !is_all && !is_one_to_one(&to_pixels, part);
    if (paint.filter == FILTER_NEAREST) {
        /* At half a pixel, rounding alone would decide between a texel and its neighbour. */
        to_pixels.origin.x += 1.0 / 64;
        to_pixels.origin.y += 1.0 / 64;
    }
    Cuts across = cut_axis(part.x, part.width, image->pixels->w, guard);
    Cuts down = cut_axis(part.y, part.height, image->pixels->h, guard);
    for (int y = 1; y < down.count; y++)
        for (int x = 1; x < across.count; x++) {
            Transform sides = to_pixels;
            transform_translate(&sides, across.places[x - 1], down.places[y - 1]);
            transform_scale(&sides, across.places[x] - across.places[x - 1],
                            down.places[y] - down.places[y - 1]);
            Box texels = {across.texels[x - 1], down.texels[y - 1],
                          across.texels[x] - across.texels[x - 1],
                          down.texels[y] - down.texels[y - 1]};
            device_sprite(&canvas->device, &paint, texels, &sides);
        }
}
