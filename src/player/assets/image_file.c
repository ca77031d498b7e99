#include "assets/image_file.h"

#include <SDL_image.h>
#include <string.h>

#include "assets/file_numbers.h"

enum { LARGEST_IMAGE = 8192, UPRIGHT = 1 };

/* The fixes still to apply to the pixels from SDL_image. */
typedef struct Corrections {
    bool has_clear_color;
    Uint32 clear_color; /* RGB */
    Uint32 orientation; /* as Exif numbers it */
} Corrections;

static bool refuse(AssetError *error, const char *why) {
    SET_ASSET_ERROR(error, "%s", why);
    return false;
}

/* Check before decoding: a small file can claim a size that would take minutes to decode. */
static bool fits(Uint32 width, Uint32 height, AssetError *error) {
    if (width && height && width <= LARGEST_IMAGE && height <= LARGEST_IMAGE) return true;
    SET_ASSET_ERROR(error, "it is %u by %u pixels, and a side may have 1 to %d", width, height,
                    LARGEST_IMAGE);
    return false;
}

/* ---- PNG ------------------------------------------------------------------------------------ */

static Uint32 eight_bit_sample(Uint32 sample, Uint32 depth) {
    return depth >= 16 ? sample >> 8 : (sample & ((1U << depth) - 1)) * 255 / ((1U << depth) - 1);
}

/* SDL_image garbles a grey or 16-bit picture that has a transparent colour key. So that chunk is
 * taken out of the file here, and applied afterwards. */
static bool prepare_png(AssetBytes *bytes, Corrections *corrections, AssetError *error) {
    enum { FIRST_CHUNK = 8, CHUNK_FRAME = 12, GREY = 0, RGB = 2 };
    if (!fits(big_endian_at(bytes, 16, 4), big_endian_at(bytes, 20, 4), error)) return false;
    Uint32 depth = big_endian_at(bytes, 24, 1), type = big_endian_at(bytes, 25, 1);
    if ((type != GREY && type != RGB) || depth == 0) return true;
    for (size_t at = FIRST_CHUNK, size; bytes->size - at >= CHUNK_FRAME; at += size) {
        size = big_endian_at(bytes, at, 4);
        if (size > bytes->size - at - CHUNK_FRAME) break;
        size += CHUNK_FRAME;
        if (!has_text_at(bytes, at + 4, "tRNS")) continue;
        corrections->has_clear_color = true;
        for (size_t i = 0; i < 3; i++) {
            Uint32 sample = big_endian_at(bytes, at + 8 + (type == RGB ? 2 * i : 0), 2);
            corrections->clear_color =
                corrections->clear_color << 8 | eight_bit_sample(sample, depth);
        }
        bytes->size -= size;
        memmove(bytes->data + at, bytes->data + at + size, bytes->size - at);
        break;
    }
    return true;
}

/* ---- JPEG ----------------------------------------------------------------------------------- */

enum { MARKER = 0xff, END_OF_IMAGE = 0xd9, START_OF_SCAN = 0xda, EXIF_SEGMENT = 0xe1 };

/* Reads the Exif orientation. A camera stores pixels in sensor order, and notes which way is up. */
static Uint32 read_orientation(const AssetBytes *bytes, size_t tiff) {
    enum { ORIENTATION_TAG = 0x112, ENTRY_SIZE = 12 };
    Uint32 (*number_at)(const AssetBytes *, size_t, int) =
        has_text_at(bytes, tiff, "II") ? little_endian_at : big_endian_at;
    size_t directory = tiff + number_at(bytes, tiff + 4, 4);
    for (size_t i = 0; i < number_at(bytes, directory, 2); i++) {
        size_t entry = directory + 2 + i * ENTRY_SIZE;
        if (number_at(bytes, entry, 2) == ORIENTATION_TAG) return number_at(bytes, entry + 8, 2);
    }
    return UPRIGHT;
}

static bool starts_frame(Uint8 marker) {
    return marker >= 0xc0 && marker <= 0xcf && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
}

/* Markers with no length field: byte stuffing, restarts and fill bytes. */
static bool has_no_segment(Uint8 marker) {
    return marker <= 1 || marker == MARKER || (marker >= 0xd0 && marker <= 0xd8);
}

/* Walks the segments to the end of the picture, since the decoder would pad a truncated one with
 * grey. What follows the end, such as a phone's video, is no part of it. */
static bool prepare_jpeg(const AssetBytes *bytes, Corrections *corrections, AssetError *error) {
    for (size_t at = 2; at + 1 < bytes->size; at++) {
        Uint8 marker = bytes->data[at + 1];
        if (bytes->data[at] != MARKER || has_no_segment(marker)) continue;
        if (marker == END_OF_IMAGE) return true;
        if (marker == EXIF_SEGMENT && has_text_at(bytes, at + 4, "Exif"))
            corrections->orientation = read_orientation(bytes, at + 10);
        if (starts_frame(marker) && at + 9 < bytes->size) {
            if (!fits(big_endian_at(bytes, at + 7, 2), big_endian_at(bytes, at + 5, 2), error))
                return false;
            if (bytes->data[at + 9] == 4)
                return refuse(error, "its colours are CMYK; save it as RGB");
        }
        at += 1 + big_endian_at(bytes, at + 2, 2);
    }
    return refuse(error, "it is cut short");
}

/* ---- Pixels --------------------------------------------------------------------------------- */

static Uint32 *pixel_at(const SDL_Surface *surface, int x, int y) {
    return (Uint32 *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4) + x;
}

static void clear_color(SDL_Surface *pixels, Uint32 color) {
    for (int y = 0; y < pixels->h; y++)
        for (int x = 0; x < pixels->w; x++)
            if ((*pixel_at(pixels, x, y) & 0xffffff) == color) *pixel_at(pixels, x, y) = 0;
}

/* Frees `stored`. */
static SDL_Surface *turn_upright(SDL_Surface *stored, Uint32 orientation) {
    bool swaps = orientation >= 5;
    bool flips_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool flips_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    SDL_Surface *upright =
        SDL_CreateRGBSurfaceWithFormat(0, swaps ? stored->h : stored->w,
                                       swaps ? stored->w : stored->h, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; upright && y < stored->h; y++)
        for (int x = 0; x < stored->w; x++)
            *pixel_at(upright, swaps ? y : x, swaps ? x : y) =
                *pixel_at(stored, flips_x ? stored->w - 1 - x : x, flips_y ? stored->h - 1 - y : y);
    SDL_FreeSurface(stored);
    return upright;
}

static bool prepare(AssetBytes *bytes, Corrections *corrections, AssetError *error) {
    if (has_text_at(bytes, 0, "\x89PNG\r\n\x1a\n")) return prepare_png(bytes, corrections, error);
    if (has_text_at(bytes, 0, "\xff\xd8")) return prepare_jpeg(bytes, corrections, error);
    return has_text_at(bytes, 0, "BM") || refuse(error, "it is not a PNG, JPEG or BMP");
}

SDL_Surface *image_file_decode(AssetBytes *bytes, AssetError *error) {
    Corrections corrections = {0};
    if (!prepare(bytes, &corrections, error)) return NULL;
    SDL_Surface *decoded = IMG_Load_RW(SDL_RWFromConstMem(bytes->data, (int)bytes->size), 1);
    if (!decoded) {
        SET_ASSET_ERROR(error, "it is damaged (%s)", IMG_GetError());
        return NULL;
    }
    SDL_Surface *pixels = NULL;
    refuse(error, "out of memory");
    if (fits((Uint32)decoded->w, (Uint32)decoded->h, error))
        pixels = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(decoded);
    if (pixels && corrections.orientation > UPRIGHT && corrections.orientation <= 8)
        pixels = turn_upright(pixels, corrections.orientation);
    if (!pixels) return NULL;
    if (corrections.has_clear_color) clear_color(pixels, corrections.clear_color);
    SDL_PremultiplyAlpha(pixels->w, pixels->h, SDL_PIXELFORMAT_ARGB8888, pixels->pixels,
                         pixels->pitch, SDL_PIXELFORMAT_ARGB8888, pixels->pixels, pixels->pitch);
    return pixels;
}
