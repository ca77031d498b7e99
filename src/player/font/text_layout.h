/* Breaks UTF-8 text into lines and places its glyphs, in ems. It takes any bytes: those that are
 * not UTF-8 show as U+FFFD. The work is in proportion to the length of the text. */
#ifndef STANCE_TEXT_LAYOUT_H
#define STANCE_TEXT_LAYOUT_H

#include "font/face.h"

typedef struct Span {
    const char *start, *end;
} Span;

/* Walks the glyphs of a line. Start it with a face and the text, and the rest zero. */
typedef struct GlyphWalk {
    Face *face;
    Span rest;
    Uint32 codepoint; /* the glyph just reached; a tab or a control code is a space */
    double left, right;
} GlyphWalk;

bool layout_next_glyph(GlyphWalk *walk);

/* Walks the lines of a text, of which there is at least one. Start it with a face, the text and
 * the limit, and the rest zero. */
typedef struct LineWalk {
    Face *face;
    Span rest;
    double limit; /* wrap width; an over-long word is split */
    Span line;
    double width;
    bool ended;
} LineWalk;

bool layout_next_line(LineWalk *walk);

typedef struct TextSize {
    double width, height;
} TextSize;

/* The width of the widest line, and the height of all. */
TextSize layout_size(Face *face, Span text, double limit);

#endif
