#include "font/text_layout.h"

#include <math.h>

#include "font/line_breaks.h"
#include "utf8.h"

enum { TAB_SPACES = 4, ZERO_WIDTH_SPACE = 0x200b };

/* Rounding tolerance, so that text always fits its own measured width after scaling. */
#define SLACK 1e-6

static Uint32 take_codepoint(Span *text) {
    uint32_t codepoint;
    size_t size = stance_utf8_decode(text->start, (size_t)(text->end - text->start), &codepoint);
    bool is_broken_sequence = size == 0 && !utf8_is_continuation(*text->start);
    text->start += size ? size : 1;
    /* A broken sequence shows as one mark, not as one for each of its bytes. */
    while (is_broken_sequence && text->start < text->end && utf8_is_continuation(*text->start))
        text->start++;
    return codepoint;
}

static bool is_invisible(Uint32 codepoint) {
    return codepoint < ' ' || (codepoint >= 0x7f && codepoint < 0xa0) || codepoint == 0xfeff ||
           codepoint == ZERO_WIDTH_SPACE;
}

bool layout_next_glyph(GlyphWalk *walk) {
    if (walk->rest.start == walk->rest.end) return false;
    Uint32 codepoint = take_codepoint(&walk->rest);
    walk->left = walk->right;
    if (is_invisible(codepoint)) {
        double tab = face_advance(walk->face, ' ') * TAB_SPACES;
        if (codepoint == '\t' && tab > 0) walk->right = (floor(walk->left / tab + SLACK) + 1) * tab;
        walk->codepoint = ' ';
        return true;
    }
    walk->left += face_kerning(walk->face, walk->codepoint, codepoint);
    walk->right = walk->left + face_advance(walk->face, codepoint);
    walk->codepoint = codepoint;
    return true;
}

/* Where a line may end. */
typedef struct LineBreak {
    const char *end, *next;
    double width;
} LineBreak;

static LineBreak find_break(LineWalk *walk) {
    GlyphWalk glyphs = {.face = walk->face, .rest = walk->rest};
    LineBreak after_ink = {walk->rest.start, walk->rest.start, 0};
    LineBreak before_word = {0};
    for (;;) {
        const char *at = glyphs.rest.start;
        double width = glyphs.right;
        walk->ended = at == walk->rest.end;
        if (walk->ended || *at == '\n') {
            /* Trailing spaces count if they fit, so that a cursor can follow them. */
            if (width > walk->limit + SLACK) width = after_ink.width;
            return (LineBreak){at, at + !walk->ended, width};
        }
        Uint32 before = glyphs.codepoint;
        layout_next_glyph(&glyphs);
        if (glyphs.codepoint == ' ') continue;

        if (after_ink.end > walk->rest.start) {
            if (after_ink.end != at || line_may_break_between(before, glyphs.codepoint))
                before_word = (LineBreak){after_ink.end, at, after_ink.width};
            if (glyphs.right > walk->limit + SLACK && glyphs.right > width)
                return before_word.end ? before_word : after_ink;
        }
        after_ink = (LineBreak){glyphs.rest.start, glyphs.rest.start, glyphs.right};
    }
}

bool layout_next_line(LineWalk *walk) {
    if (walk->ended) return false;
    LineBreak found = find_break(walk);
    walk->line = (Span){walk->rest.start, found.end};
    walk->width = found.width;
    walk->rest.start = found.next;
    return true;
}

TextSize layout_size(Face *face, Span text, double limit) {
    LineWalk lines = {.face = face, .rest = text, .limit = limit};
    TextSize size = {0, 0};
    while (layout_next_line(&lines)) {
        size.width = fmax(size.width, lines.width);
        size.height += face_line_height(face);
    }
    return size;
}
