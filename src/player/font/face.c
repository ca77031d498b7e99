#include "font/face.h"

#include <SDL_ttf.h>
#include <math.h>
#include <stdlib.h>

#include "assets/file_numbers.h"
#include "font/kerning.h"

#if !SDL_TTF_VERSION_ATLEAST(2, 0, 18)
#error "The player needs SDL2_ttf 2.0.18 or later."
#endif

enum {
    MEASURED_SIZE = 2048, /* large enough that rounding to pixels is negligible */
    CACHED_MEASURES = 2048,
    /* At this many points, each dot per inch is a quarter of a pixel to the em. */
    RENDERED_POINTS = 18,
    DPI_PER_PIXEL = 4,
    LARGEST_GLYPH_EMS = 4
};

/* An advance (`before` is 0) or a kerning. */
typedef struct CachedMeasure {
    Uint32 before, codepoint;
    int units;
    bool known;
} CachedMeasure;

struct Face {
    Uint8 *data;
    KerningTables kerning;
    TTF_Font *measured, *rendered;
    SDL_Point dpi; /* what `rendered` is set to */
    CachedMeasure measures[CACHED_MEASURES];
};

/* FreeType would also open bitmap fonts, which do not scale, and a file that is cut short. */
static bool is_whole_outline_font(const AssetBytes *bytes) {
    enum { HEADER = 12, ENTRY = 16 };
    if (has_text_at(bytes, 0, "ttcf")) return true;
    if (big_endian_at(bytes, 0, 4) != 0x10000 && !has_text_at(bytes, 0, "OTTO") &&
        !has_text_at(bytes, 0, "true"))
        return false;
    size_t end = HEADER + big_endian_at(bytes, 4, 2) * ENTRY;
    for (size_t entry = HEADER; entry < end; entry += ENTRY)
        if ((Uint64)big_endian_at(bytes, entry + 8, 4) + big_endian_at(bytes, entry + 12, 4) >
            bytes->size)
            return false;
    return end <= bytes->size;
}

static TTF_Font *open_font(const AssetBytes *bytes, int hinting) {
    SDL_RWops *stream = SDL_RWFromConstMem(bytes->data, (int)bytes->size);
    TTF_Font *font = stream ? TTF_OpenFontRW(stream, 1, MEASURED_SIZE) : NULL;
    if (font) TTF_SetFontHinting(font, hinting);
    return font;
}

Face *face_open(AssetBytes *bytes, AssetError *error) {
    if (!is_whole_outline_font(bytes)) {
        SET_ASSET_ERROR(error, "it is not a whole TrueType or OpenType font");
        return NULL;
    }
    Face *face = calloc(1, sizeof *face);
    if (!face || TTF_Init() != 0) {
        SET_ASSET_ERROR(error, "out of memory");
        free(face);
        return NULL;
    }
    face->measured = open_font(bytes, TTF_HINTING_NONE);
    /* Light hinting sharpens along y alone, which leaves widths as they were measured. */
    face->rendered = open_font(bytes, TTF_HINTING_LIGHT);
    if (!face->measured || !face->rendered) {
        SET_ASSET_ERROR(error, "it is damaged (%s)", TTF_GetError());
        face_close(face);
        return NULL;
    }
    face->kerning = kerning_find_tables(bytes->data, bytes->size);
    face->data = bytes->data;
    bytes->data = NULL;
    return face;
}

void face_close(Face *face) {
    if (!face) return;
    if (face->measured) TTF_CloseFont(face->measured);
    if (face->rendered) TTF_CloseFont(face->rendered);
    TTF_Quit();
    free(face->data);
    free(face);
}

double face_line_height(const Face *face) {
    return (double)TTF_FontLineSkip(face->measured) / MEASURED_SIZE;
}

double face_ascent(const Face *face) {
    return (double)TTF_FontAscent(face->measured) / MEASURED_SIZE;
}

static double measure(Face *face, Uint32 before, Uint32 codepoint) {
    CachedMeasure *slot = &face->measures[(before * 97 + codepoint) % CACHED_MEASURES];
    if (!slot->known || slot->before != before || slot->codepoint != codepoint) {
        *slot = (CachedMeasure){before, codepoint, 0, true};
        if (before && face->kerning.is_used)
            slot->units =
                (int)lround(kerning_between(&face->kerning, before, codepoint) * MEASURED_SIZE);
        else if (before)
            slot->units = TTF_GetFontKerningSizeGlyphs32(face->measured, before, codepoint);
        else
            TTF_GlyphMetrics32(face->measured, codepoint, NULL, NULL, NULL, NULL, &slot->units);
    }
    return (double)slot->units / MEASURED_SIZE;
}

bool face_has_glyph(Face *face, Uint32 codepoint) {
    return TTF_GlyphIsProvided32(face->measured, codepoint) != 0;
}

double face_advance(Face *face, Uint32 codepoint) {
    return measure(face, 0, codepoint);
}

double face_kerning(Face *face, Uint32 before, Uint32 codepoint) {
    return before ? measure(face, before, codepoint) : 0;
}

SDL_Surface *face_render(Face *face, Uint32 codepoint, double size, int widening,
                         SDL_Point *origin) {
    TTF_Font *font = face->rendered;
    int dpi = (int)(size * DPI_PER_PIXEL);
    if (face->dpi.x != dpi * widening || face->dpi.y != dpi) {
        face->dpi = (SDL_Point){dpi * widening, dpi};
        TTF_SetFontSizeDPI(font, RENDERED_POINTS, (unsigned)face->dpi.x, (unsigned)face->dpi.y);
    }
    int left = 0, right = 0, bottom = 0, top = 0;
    if (TTF_GlyphMetrics32(font, codepoint, &left, &right, &bottom, &top, NULL) != 0) return NULL;
    double largest = size * LARGEST_GLYPH_EMS;
    if (right <= left || right - left > largest * widening || top - bottom > largest) return NULL;

    /* SDL_ttf moves a glyph that would stick out of its line's box on the left or at the top. */
    *origin = (SDL_Point){SDL_max(-left, 0), SDL_max(top, TTF_FontAscent(font))};
    return TTF_RenderGlyph32_Shaded(font, codepoint, (SDL_Color){255, 255, 255, 255},
                                    (SDL_Color){0, 0, 0, 255});
}
