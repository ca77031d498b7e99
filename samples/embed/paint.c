#include "paint.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* An octal digit a row, top first. */
static const unsigned short GLYPHS[128] = {
    ['A'] = 025755,  ['B'] = 065656, ['C'] = 034443, ['D'] = 065556, ['E'] = 074647, ['F'] = 074644,
    ['G'] = 034553,  ['H'] = 055755, ['I'] = 072227, ['J'] = 011152, ['K'] = 055655, ['L'] = 044447,
    ['M'] = 057755,  ['N'] = 065555, ['O'] = 025552, ['P'] = 065644, ['Q'] = 025563, ['R'] = 065655,
    ['S'] = 034216,  ['T'] = 072222, ['U'] = 055557, ['V'] = 055552, ['W'] = 055775, ['X'] = 055255,
    ['Y'] = 055222,  ['Z'] = 071247, ['0'] = 075557, ['1'] = 026227, ['2'] = 061247, ['3'] = 061216,
    ['4'] = 055711,  ['5'] = 074616, ['6'] = 034757, ['7'] = 071222, ['8'] = 075757, ['9'] = 075716,
    ['.'] = 000002,  [','] = 000024, [':'] = 002020, ['/'] = 011244, ['-'] = 000700, ['_'] = 000007,
    ['!'] = 022202,  ['?'] = 061202, ['('] = 012221, [')'] = 042224, ['"'] = 055000, ['='] = 007070,
    ['\''] = 022000, [';'] = 002024, ['#'] = 057575, ['<'] = 012421, ['>'] = 042124, ['+'] = 002720,
    ['*'] = 052500,  ['['] = 032223, [']'] = 062226, ['{'] = 036263, ['}'] = 063236,
};

SDL_Color paint_fade(SDL_Color colour, double opacity) {
    colour.a = (Uint8)(colour.a * fmin(fmax(opacity, 0), 1));
    return colour;
}

SDL_Color paint_mix(SDL_Color from, SDL_Color to, double share) {
    return (SDL_Color){(Uint8)(from.r + (to.r - from.r) * share),
                       (Uint8)(from.g + (to.g - from.g) * share),
                       (Uint8)(from.b + (to.b - from.b) * share), from.a};
}

static int to_pixels(double tiles) {
    return (int)lround(tiles * TILE);
}

void paint_box(SDL_Renderer *renderer, Point corner, double width, double height,
               SDL_Color colour) {
    SDL_Rect box = {to_pixels(corner.x), to_pixels(corner.y), to_pixels(width), to_pixels(height)};
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRect(renderer, &box);
}

static SDL_Vertex vertex(Point at, SDL_Color colour) {
    return (SDL_Vertex){.position = {(float)(at.x * TILE), (float)(at.y * TILE)}, .color = colour};
}

void paint_fan(SDL_Renderer *renderer, Point centre, const Point *rim, int count, SDL_Color colour,
               double fade_by) {
    SDL_Vertex vertices[1 + MAX_RIM] = {vertex(centre, colour)};
    int corners[3 * MAX_RIM], corner_count = 0;
    for (int i = 0; i < count; i++) {
        double distance = hypot(rim[i].x - centre.x, rim[i].y - centre.y);
        double opacity = fade_by > 0 ? 1 - distance / fade_by : 1;
        vertices[1 + i] = vertex(rim[i], paint_fade(colour, opacity));
        if (i == 0) continue;
        corners[corner_count++] = 0;
        corners[corner_count++] = i;
        corners[corner_count++] = i + 1;
    }
    SDL_RenderGeometry(renderer, NULL, vertices, 1 + count, corners, corner_count);
}

static void paint_ring(SDL_Renderer *renderer, Point centre, double radius, int sides,
                       double heading, SDL_Color colour, double fade_by) {
    Point rim[MAX_RIM];
    for (int i = 0; i <= sides; i++)
        rim[i] = world_step(centre, heading + TURN * (i % sides) / sides, radius);
    paint_fan(renderer, centre, rim, sides + 1, colour, fade_by);
}

void paint_polygon(SDL_Renderer *renderer, Point centre, double radius, int sides, double heading,
                   SDL_Color colour) {
    paint_ring(renderer, centre, radius, sides, heading, colour, 0);
}

void paint_disc(SDL_Renderer *renderer, Point centre, double radius, SDL_Color colour) {
    paint_ring(renderer, centre, radius, 24, 0, colour, 0);
}

void paint_glow(SDL_Renderer *renderer, Point centre, double radius, SDL_Color colour) {
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_ADD);
    paint_ring(renderer, centre, radius, 24, 0, colour, radius);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
}

void paint_text(SDL_Renderer *renderer, Point centre, int dot, SDL_Color colour, const char *text) {
    int left = to_pixels(centre.x) - ((int)strlen(text) * 4 - 1) * dot / 2;
    int top = to_pixels(centre.y) - 5 * dot / 2;
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
    for (; *text; text++, left += 4 * dot) {
        unsigned char letter = (unsigned char)*text;
        unsigned glyph = GLYPHS[letter < 128 ? toupper(letter) : '?'];
        for (int i = 0; i < 15; i++) {
            SDL_Rect box = {left + i % 3 * dot, top + i / 3 * dot, dot, dot};
            if (glyph >> (14 - i) & 1) SDL_RenderFillRect(renderer, &box);
        }
    }
}
