#include "gfx/padded_parts.h"

enum { LARGEST_SIDE = 2048, FIELD_BITS = 16 };

/* 1.5 times the sheet's side holds all its frames, unless they are tiny or overlap. */
static int padded_side(int side) {
    return SDL_min(side + side / 2 + 2, LARGEST_SIDE);
}

static bool make_texture(PaddedParts *parts, const SDL_Surface *sheet) {
    if (!parts->texture.pixels)
        parts->texture.pixels = SDL_CreateRGBSurfaceWithFormat(
            0, padded_side(sheet->w), padded_side(sheet->h), 32, SDL_PIXELFORMAT_ARGB8888);
    return parts->texture.pixels != NULL;
}

/* Sets the corner of `cell`. */
static bool reserve(PaddedParts *parts, SDL_Rect *cell) {
    const SDL_Surface *pixels = parts->texture.pixels;
    SDL_Rect shelf = parts->shelf;
    if (shelf.w + cell->w > pixels->w) shelf = (SDL_Rect){.y = shelf.y + shelf.h};
    if (cell->w > pixels->w || shelf.y + cell->h > pixels->h) return false;
    cell->x = shelf.w;
    cell->y = shelf.y;
    parts->shelf = (SDL_Rect){0, shelf.y, shelf.w + cell->w, SDL_max(shelf.h, cell->h)};
    return true;
}

static void copy_padded(Texture *texture, SDL_Rect cell, const SDL_Surface *sheet, SDL_Rect part) {
    for (int y = 0; y < cell.h; y++) {
        const Uint32 *from = surface_row(sheet, part.y + SDL_clamp(y - 1, 0, part.h - 1)) + part.x;
        Uint32 *to = surface_row(texture->pixels, cell.y + y) + cell.x;
        to[0] = from[0];
        SDL_memcpy(to + 1, from, (size_t)part.w * sizeof *from);
        to[part.w + 1] = from[part.w - 1];
    }
    SDL_UnionRect(&texture->changed, &cell, &texture->changed);
}

/* Returns the place as `places` holds it, or 0. */
static uint32_t add(PaddedParts *parts, const SDL_Surface *sheet, SDL_Rect part, uint64_t key) {
    SDL_Rect cell = {0, 0, part.w + 2, part.h + 2};
    if (!make_texture(parts, sheet) || !reserve(parts, &cell)) return 0;
    copy_padded(&parts->texture, cell, sheet, part);
    uint32_t place = (uint32_t)(cell.x + 1) << FIELD_BITS | (uint32_t)(cell.y + 1);
    return stance_index_map_put(&parts->places, NULL, key, place) ? place : 0;
}

bool padded_parts_find(PaddedParts *parts, const SDL_Surface *sheet, Box *part) {
    SDL_Rect whole = {(int)part->x, (int)part->y, (int)part->width, (int)part->height};
    if (whole.x != part->x || whole.y != part->y || whole.w != part->width ||
        whole.h != part->height)
        return false;
    uint64_t key = (uint64_t)whole.x << 3 * FIELD_BITS | (uint64_t)whole.y << 2 * FIELD_BITS |
                   (uint64_t)whole.w << FIELD_BITS | (uint64_t)whole.h;
    uint32_t place = stance_index_map_get(&parts->places, key);
    if (!place) place = add(parts, sheet, whole, key);
    if (!place) return false;
    part->x = place >> FIELD_BITS;
    part->y = place & ((1U << FIELD_BITS) - 1);
    return true;
}

void padded_parts_free(PaddedParts *parts, RenderDevice *device) {
    device_free_texture(device, &parts->texture);
    stance_index_map_free(&parts->places, NULL);
}
