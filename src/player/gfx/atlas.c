#include "gfx/atlas.h"

#include <math.h>
#include <string.h>

#include "font/line_breaks.h"

enum {
    ATLAS_SIDE = 2048,
    SMALLEST_SIZE = 4,
    LARGEST_PHASED_SIZE = 48,
    LARGEST_SIZE = 320,
    BORDER = 1,           /* clear pixels around a glyph, for the filter */
    RENDERING_COST = 4096 /* the smallest glyph's cost, in painted pixels */
};

double atlas_size(double wanted) {
    if (wanted > LARGEST_PHASED_SIZE) return fmin(round(wanted), LARGEST_SIZE);
    return fmax(round(wanted * 4) / 4, SMALLEST_SIZE);
}

int atlas_phases(double size) {
    return size <= LARGEST_PHASED_SIZE ? GLYPH_PHASES : 1;
}

void atlas_clear(Atlas *atlas, RenderDevice *device) {
    if (!atlas->count) return;
    device_flush(device);
    memset(atlas->slots, 0, sizeof atlas->slots);
    atlas->count = 0;
    atlas->shelf = (SDL_Rect){0};
}

static Glyph *slot_for(Atlas *atlas, GlyphKey key) {
    Uint32 hash = ((key.codepoint * 2048 + (Uint32)(key.size * 4)) * GLYPH_PHASES +
                   (Uint32)key.phase + (Uint32)(uintptr_t)key.face) *
                  0x9e3779b1U;
    for (Uint32 index = hash >> 16;; index++) {
        Glyph *slot = &atlas->slots[index % GLYPH_SLOTS];
        if (!slot->key.face ||
            (slot->key.face == key.face && slot->key.size == key.size &&
             slot->key.codepoint == key.codepoint && slot->key.phase == key.phase))
            return slot;
    }
}

static SDL_Rect reserve(Atlas *atlas, RenderDevice *device, int width, int height) {
    SDL_Rect *shelf = &atlas->shelf;
    if (shelf->w + width > ATLAS_SIDE) *shelf = (SDL_Rect){.y = shelf->y + shelf->h};
    if (shelf->y + height > ATLAS_SIDE) atlas_clear(atlas, device);
    SDL_Rect cell = {shelf->w, shelf->y, width, height};
    shelf->w += width;
    shelf->h = SDL_max(shelf->h, height);
    return cell;
}

static Uint8 coverage_at(const SDL_Surface *picture, int x, int y) {
    if (x < 0 || y < 0 || x >= picture->w || y >= picture->h) return 0;
    return ((const Uint8 *)picture->pixels)[y * picture->pitch + x];
}

static SDL_Rect ink_of(const SDL_Surface *picture) {
    SDL_Point least = {picture->w, picture->h};
    SDL_Point most = {-1, -1};
    for (int y = 0; y < picture->h; y++)
        for (int x = 0; x < picture->w; x++)
            if (coverage_at(picture, x, y)) {
                least = (SDL_Point){SDL_min(least.x, x), SDL_min(least.y, y)};
                most = (SDL_Point){SDL_max(most.x, x), y};
            }
    return (SDL_Rect){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

/* Averages each `widening` columns of the picture, from `corner` on, into a pixel of the cell. */
static void narrow(Texture *texture, SDL_Rect cell, const SDL_Surface *picture, SDL_Point corner,
                   int widening) {
    for (int y = 0; y < cell.h; y++) {
        Uint32 *row = surface_row(texture->pixels, cell.y + y) + cell.x;
        for (int x = 0; x < cell.w; x++) {
            Uint32 sum = 0;
            for (int i = 0; i < widening; i++)
                sum += coverage_at(picture, corner.x + x * widening + i, corner.y + y);
            row[x] = sum / (Uint32)widening * 0x01010101U;
        }
    }
    SDL_UnionRect(&texture->changed, &cell, &texture->changed);
}

/* `origin` is the picture's column and row that fall on the corner of a pixel. */
static void pack(Atlas *atlas, RenderDevice *device, Glyph *glyph, const SDL_Surface *picture,
                 SDL_Point origin) {
    int widening = atlas_phases(glyph->key.size);
    SDL_Rect ink = ink_of(picture);
    if (SDL_RectEmpty(&ink)) return;
    int left = (int)floor((double)(ink.x - origin.x) / widening) - BORDER;
    int right = (int)ceil((double)(ink.x + ink.w - origin.x) / widening) + BORDER;
    int height = ink.h + 2 * BORDER;
    if (right - left > ATLAS_SIDE || height > ATLAS_SIDE) return;

    glyph->cell = reserve(atlas, device, right - left, height);
    glyph->offset = (SDL_Point){left, ink.y - BORDER - origin.y};
    narrow(&atlas->texture, glyph->cell, picture,
           (SDL_Point){origin.x + left * widening, ink.y - BORDER}, widening);
}

/* A hollow box, for a font whose own mark for a missing character is blank. */
static void pack_missing_mark(Atlas *atlas, RenderDevice *device, Glyph *glyph) {
    int widening = atlas_phases(glyph->key.size), line = (int)ceil(glyph->key.size / 16);
    SDL_Rect box = {0, 0, (int)ceil(glyph->key.size * 0.4) * widening,
                    (int)ceil(glyph->key.size * 0.6)};
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, box.w, box.h, 8, SDL_PIXELFORMAT_INDEX8);
    if (!picture) return;
    SDL_Rect hole = {line * widening, line, box.w - 2 * line * widening, box.h - 2 * line};
    SDL_FillRect(picture, &box, 255);
    SDL_FillRect(picture, &hole, 0);
    pack(atlas, device, glyph, picture, (SDL_Point){0, box.h});
    SDL_FreeSurface(picture);
}

static Glyph make_glyph(Atlas *atlas, RenderDevice *device, GlyphKey key) {
    Glyph glyph = {.key = key};
    SDL_Point origin = {0, 0};
    device->fill_budget -= RENDERING_COST + key.size * key.size * 4;
    if (!atlas->texture.pixels)
        atlas->texture.pixels =
            SDL_CreateRGBSurfaceWithFormat(0, ATLAS_SIDE, ATLAS_SIDE, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!atlas->texture.pixels) return glyph;
    SDL_Surface *picture =
        face_render(key.face, key.codepoint, key.size, atlas_phases(key.size), &origin);
    origin.x -= key.phase;
    if (picture) pack(atlas, device, &glyph, picture, origin);
    SDL_FreeSurface(picture);
    if (SDL_RectEmpty(&glyph.cell) && !face_has_glyph(key.face, key.codepoint) &&
        !character_is_blank(key.codepoint))
        pack_missing_mark(atlas, device, &glyph);
    return glyph;
}

const Glyph *atlas_glyph(Atlas *atlas, RenderDevice *device, GlyphKey key) {
    Glyph *slot = slot_for(atlas, key);
    if (slot->key.face) return slot;
    if (atlas->count >= GLYPH_SLOTS * 3 / 4) atlas_clear(atlas, device);
    Glyph made = make_glyph(atlas, device, key);
    slot = slot_for(atlas, key);
    *slot = made;
    atlas->count++;
    return slot;
}
