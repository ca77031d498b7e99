#include <math.h>
#include <stdlib.h>

#include "assets/image_file.h"
#include "gfx/pen.h"
#include "inlining.h"

/* ---- Loading -------------------------------------------------------------------------------- */

static void *decode_image(void *canvas, AssetBytes *bytes, AssetError *error) {
    (void)canvas;
    SDL_Surface *pixels = image_file_decode(bytes, error);
    if (!pixels) return NULL;
    Image *image = calloc(1, sizeof *image);
    if (!image) {
        SET_ASSET_ERROR(error, "out of memory");
        SDL_FreeSurface(pixels);
        return NULL;
    }
    image->texture.pixels = pixels;
    bytes->size = (size_t)pixels->pitch * (size_t)pixels->h;
    return image;
}

static void release_image(void *owner, void *value, void *successor) {
    Canvas *canvas = owner;
    Image *image = value;
    (void)successor;
    device_free_texture(&canvas->device, &image->texture);
    padded_parts_free(&image->padded, &canvas->device);
    free(image);
}

const AssetKind image_asset_kind = {"image", decode_image, release_image, NULL};

Image *canvas_load_image(Canvas *canvas, const char *path) {
    return assets_get(canvas->assets, &image_asset_kind, canvas, path, &canvas->error);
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

/* For any part at all, even one that reaches past the image or has fractions of texels. */
static NEVER_INLINE void draw_in_pieces(Canvas *canvas, const Paint *paint, Box part,
                                        Transform to_pixels) {
    if (!isfinite(part.x + part.y + part.width + part.height)) return;
    const Texture *image = paint->texture;
    bool guard = paint->filter == FILTER_LINEAR && !is_one_to_one(&to_pixels, part);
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
            device_sprite(&canvas->device, paint, &texels, &sides);
        }
}

/* Whether the part can be drawn as one quad. If that uses a padded copy, `paint` and `part` are
 * updated to refer to it. */
static bool choose_one_quad(Image *image, Paint *paint, Box *part) {
    const SDL_Surface *pixels = image->texture.pixels;
    if (!(part->x >= 0 && part->y >= 0 && part->width > 0 && part->height > 0 &&
          part->x + part->width <= pixels->w && part->y + part->height <= pixels->h))
        return false;
    if (paint->filter == FILTER_NEAREST || (part->width == pixels->w && part->height == pixels->h))
        return true;
    if (!padded_parts_find(&image->padded, pixels, part)) return false;
    paint->texture = &image->padded.texture;
    return true;
}

void canvas_draw_image(Canvas *canvas, Image *image, const Box *quad, const Transform *placement) {
    if (!canvas->in_frame) return;
    Box part = quad ? *quad : (Box){0, 0, image->texture.pixels->w, image->texture.pixels->h};
    Transform of_pen = canvas_to_pixels(canvas);
    Transform to_pixels = transform_compose(&of_pen, placement);
    Paint paint = canvas_paint(canvas);
    paint.texture = &image->texture;
    paint.filter = canvas->pen.filter;
    if (paint.filter == FILTER_NEAREST) {
        /* Nudge off half-pixel positions, where rounding error would decide which texel is
         * sampled. */
        to_pixels.origin.x += 1.0 / 64;
        to_pixels.origin.y += 1.0 / 64;
    }
    if (!quad || choose_one_quad(image, &paint, &part)) {
        transform_scale(&to_pixels, part.width, part.height);
        device_sprite(&canvas->device, &paint, &part, &to_pixels);
    } else {
        draw_in_pieces(canvas, &paint, part, to_pixels);
    }
}
