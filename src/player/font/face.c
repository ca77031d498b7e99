#include "font/face.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <string.h>

enum {
    MEASURED_SIZE = 2048, /* so large that rounding to its pixels loses nothing */
    REMEMBERED = 2048,
    /* At this many points, each dot per inch is a quarter of a pixel to the em. */
    RENDERED_POINTS = 18,
    DPI_PER_PIXEL = 4,
    LARGEST_GLYPH_EMS = 4
};

/* An advance (`before` is 0) or a kerning. */
typedef struct Measure {
    Uint32 before, codepoint;
    int units;
    bool known;
} Measure;

struct Face {
    Uint8 *data;
    TTF_Font *measured, *rendered;
    SDL_Point dpi; /* what `rendered` is set to */
    Measure measures[REMEMBERED];
};

static Uint32 big_endian(const Uint8 *bytes) {
    return (Uint32)bytes[0] << 24 | (Uint32)bytes[1] << 16 | (Uint32)bytes[2] << 8 | bytes[3];
}

/* FreeType would also open bitmap fonts, which do not scale, and a file that is cut short. */
static bool is_whole_outline_font(const Bytes *bytes) {
    enum { HEADER = 12, ENTRY = 16 };
    const Uint8 *data = bytes->data;
    if (bytes->size < HEADER) return false;
    if (memcmp(data, "ttcf", 4) == 0) return true;
    if (big_endian(data) != 0x10000 && memcmp(data, "OTTO", 4) != 0 && memcmp(data, "true", 4) != 0)
        return false;
    size_t tables = big_endian(data + 4) >> 16;
    if (HEADER + tables * ENTRY > bytes->size) return false;
    for (const Uint8 *entry = data + HEADER; tables; tables--, entry += ENTRY)
        if ((Uint64)big_endian(entry + 8) + big_endian(entry + 12) > bytes->size) return false;
    return true;
}

static TTF_Font *open_font(const Bytes *bytes, int hinting) {
    SDL_RWops *stream = SDL_RWFromConstMem(bytes->data, (int)bytes->size);
    TTF_Font *font = stream ? TTF_OpenFontRW(stream, 1, MEASURED_SIZE) : NULL;
    if (font) TTF_SetFontHinting(font, hinting);
    return font;
}

Face *face_open(Bytes *bytes, AssetError *problem) {
    if (!is_whole_outline_font(bytes)) {
        PROBLEM_SET(problem, "it is not a whole TrueType or OpenType font");
        return NULL;
    }
    Face *face = calloc(1, sizeof *face);
    if (!face || TTF_Init() != 0) {
        PROBLEM_SET(problem, "out of memory");
        free(face);
        return NULL;
    }
    face->measured = open_font(bytes, TTF_HINTING_NONE);
    /* Light hinting sharpens along y alone, which leaves widths as they were measured. */
    face->rendered = open_font(bytes, TTF_HINTING_LIGHT);
    if (!face->measured || !face->rendered) {
        PROBLEM_SET(problem, "it is damaged (%s)", TTF_GetError());
        face_close(face);
        return NULL;
    }
    face->data = bytes->data;
    bytes->data = NULL;
    return face;
}

bool face_read_system(Typeface typeface, Bytes *bytes, AssetError *problem) {
    static const char *const files[TYPEFACE_COUNT] = {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf",
                                                      "DejaVuSansMono.ttf"};
    /* Those with no leading slash are in the user's home. */
    static const char *const folders[] = {
        "/usr/share/fonts/truetype/dejavu",
        "/usr/share/fonts/dejavu-sans-fonts",
        "/usr/share/fonts/dejavu-sans-mono-fonts",
        "/usr/share/fonts/dejavu",
        "/usr/share/fonts/TTF",
        "/usr/share/fonts/truetype",
        "/usr/local/share/fonts/dejavu",
        "/usr/local/share/fonts",
        "/Library/Fonts",
        ".local/share/fonts",
        ".fonts",
        "Library/Fonts",
    };
    const char *home = SDL_getenv("HOME");
    for (size_t i = 0; i < SDL_arraysize(folders); i++) {
        char path[1024];
        bool in_home = folders[i][0] != '/';
        if (in_home && !home) continue;
        SDL_snprintf(path, sizeof path, "%s/%s/%s", in_home ? home : "", folders[i] + !in_home,
                     files[typeface]);
        if (folder_read_system_file(path, bytes, problem)) return true;
    }
    PROBLEM_SET(problem,
                "cannot find the font %s: install DejaVu (fonts-dejavu-core on Debian and Ubuntu), "
                "or copy that file to ~/.local/share/fonts",
                files[typeface]);
    return false;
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
    Measure *slot = &face->measures[(before * 97 + codepoint) % REMEMBERED];
    if (!slot->known || slot->before != before || slot->codepoint != codepoint) {
        *slot = (Measure){before, codepoint, 0, true};
        if (before)
            slot->units = TTF_GetFontKerningSizeGlyphs32(face->measured, before, codepoint);
        else
            TTF_GlyphMetrics32(face->measured, codepoint, NULL, NULL, NULL, NULL, &slot->units);
    }
    return (double)slot->units / MEASURED_SIZE;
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
