#include <SDL_image.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "gfx/pen.h"

enum { LARGEST_IMAGE = 8192 }; /* what graphics cards can be counted on to hold */

/* ---- Decoding ------------------------------------------------------------------------------- */

static bool fits(Uint32 width, Uint32 height, AssetError *problem) {
    if (width && height && width <= LARGEST_IMAGE && height <= LARGEST_IMAGE) return true;
    PROBLEM_SET(problem, "it is %u by %u pixels, and a side may have 1 to %d", width, height,
                LARGEST_IMAGE);
    return false;
}

/* A small PNG can claim a size that would take minutes to decode. */
static bool png_fits(SDL_RWops *stream, AssetError *problem) {
    enum { SIZE_OFFSET = 16 };
    SDL_RWseek(stream, SIZE_OFFSET, RW_SEEK_SET);
    Uint32 width = SDL_ReadBE32(stream);
    Uint32 height = SDL_ReadBE32(stream);
    SDL_RWseek(stream, 0, RW_SEEK_SET);
    return fits(width, height, problem);
}

/* The decoder would fill the rest of a JPEG that is cut short with grey. */
static bool jpeg_is_whole(const Bytes *bytes, AssetError *problem) {
    enum { MARKER = 0xff, END_OF_IMAGE = 0xd9, START_OF_SCAN = 0xda };
    for (size_t i = bytes->size - 1; i > 0; i--) {
        if (bytes->data[i - 1] != MARKER) continue;
        if (bytes->data[i] == END_OF_IMAGE) return true;
        if (bytes->data[i] == START_OF_SCAN) break;
    }
    PROBLEM_SET(problem, "it is cut short");
    return false;
}

static SDL_Surface *decode_stream(SDL_RWops *stream, const Bytes *bytes, AssetError *problem) {
    if (IMG_isPNG(stream)) {
        if (!png_fits(stream, problem)) return NULL;
    } else if (IMG_isJPG(stream)) {
        if (!jpeg_is_whole(bytes, problem)) return NULL;
    } else if (!IMG_isBMP(stream)) {
        PROBLEM_SET(problem, "it is not a PNG, JPEG or BMP");
        return NULL;
    }
    SDL_Surface *decoded = IMG_Load_RW(stream, 0);
    if (!decoded) {
        PROBLEM_SET(problem, "it is damaged (%s)", IMG_GetError());
        return NULL;
    }
    SDL_Surface *pixels = NULL;
    if (fits((Uint32)decoded->w, (Uint32)decoded->h, problem))
        pixels = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(decoded);
    return pixels;
}

static void *decode_image(void *canvas, Bytes *bytes, AssetError *problem) {
    (void)canvas;
    PROBLEM_SET(problem, "out of memory");
    SDL_RWops *stream = SDL_RWFromConstMem(bytes->data, (int)bytes->size);
    if (!stream) return NULL;
    SDL_Surface *pixels = decode_stream(stream, bytes, problem);
    SDL_RWclose(stream);
    Texture *image = pixels ? calloc(1, sizeof *image) : NULL;
    if (!image) {
        SDL_FreeSurface(pixels);
        return NULL;
    }
    SDL_PremultiplyAlpha(pixels->w, pixels->h, SDL_PIXELFORMAT_ARGB8888, pixels->pixels,
                         pixels->pitch, SDL_PIXELFORMAT_ARGB8888, pixels->pixels, pixels->pitch);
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
    return assets_get(canvas->assets, &kind, canvas, path, &canvas->problem);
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
    double from = fmax(start, 0);
    double to = fmin(start + length, size);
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

    bool guard = paint.filter == FILTER_LINEAR && !is_one_to_one(&to_pixels, part);
    if (paint.filter == FILTER_NEAREST) {
        /* At half a pixel, rounding alone would decide between a texel and its neighbour. */
        to_pixels.origin.x += 1.0 / 64;
        to_pixels.origin.y += 1.0 / 64;
    }
    Cuts across = cut_axis(part.x, part.width, image->pixels->w, guard);
    Cuts down = cut_axis(part.y, part.height, image->pixels->h, guard);
    Vertex grid[MAX_CUTS][MAX_CUTS];
    for (int y = 0; y < down.count; y++)
        for (int x = 0; x < across.count; x++) {
            Point place = {across.places[x], down.places[y]};
            grid[y][x] =
                (Vertex){transform_apply(&to_pixels, place), {across.texels[x], down.texels[y]}, 1};
            if (x && y)
                device_quad(&canvas->device, &paint, grid[y - 1][x - 1], grid[y - 1][x], grid[y][x],
                            grid[y][x - 1]);
        }
}
