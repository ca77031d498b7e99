/* Text in a draw list. It is cut short and wrapped here, so a renderer only draws single lines. */
#include <math.h>

#include "ui/draw_list.h"
#include "utf8.h"

#define ELLIPSIS "…"

enum { TEXT_GAP = 6, LINE_ROOM = MAX_LINE_SIZE + sizeof ELLIPSIS };

static const struct {
    stance_debug_font font;
    float size;
} styles[] = {
    [STYLE_BODY] = {STANCE_DEBUG_SANS, 12},          [STYLE_SMALL] = {STANCE_DEBUG_SANS, 11},
    [STYLE_BOLD] = {STANCE_DEBUG_BOLD, 12},          [STYLE_HEADING] = {STANCE_DEBUG_BOLD, 11},
    [STYLE_TITLE] = {STANCE_DEBUG_BOLD, 16},         [STYLE_MONO] = {STANCE_DEBUG_MONO, 12},
    [STYLE_CARD] = {STANCE_DEBUG_SANS, 13},          [STYLE_CARD_TITLE] = {STANCE_DEBUG_BOLD, 13},
    [STYLE_CARD_HEADLINE] = {STANCE_DEBUG_SANS, 17}, [STYLE_CARD_CODE] = {STANCE_DEBUG_MONO, 14},
};

/* Names and strings are the game's, and may be of any length and hold any byte. The copy is valid
 * UTF-8 with no control codes, and each byte keeps its place. Returns its size. */
static size_t copy_line(const char *text, char line[LINE_ROOM]) {
    size_t at = 0;
    while (text[at]) {
        size_t size = stance_utf8_size(text + at);
        if (at + (size ? size : 1) > MAX_LINE_SIZE) break;
        memcpy(line + at, text + at, size);
        if (size == 0) line[at] = '?';
        if ((unsigned char)text[at] < ' ') line[at] = ' ';
        at += size ? size : 1;
    }
    line[at] = '\0';
    return at;
}

static double width_of(const DrawList *list, TextStyle style, const char *line) {
    if (list->measure.width) {
        double width = list->measure.width(list->measure.context, styles[style].font,
                                           styles[style].size, line);
        return width > 0 ? ceil(width) : 0;
    }
    double characters = 0;
    for (; *line; line++) characters += !utf8_is_continuation(*line);
    return ceil(characters * styles[style].size * 0.6);
}

/* The size of the longest prefix of a line, in whole characters, that is at most `width` wide. */
static size_t fitting_size(const DrawList *list, TextStyle style, char *line, double width) {
    size_t fits = 0, too_long = strlen(line);
    if (width_of(list, style, line) <= width) return too_long;
    for (;;) {
        size_t middle = fits + (too_long - fits) / 2;
        while (middle > fits && utf8_is_continuation(line[middle])) middle--;
        if (middle == fits) middle += stance_utf8_size(line + fits);
        if (middle >= too_long) return fits;
        char kept = line[middle];
        line[middle] = '\0';
        *(width_of(list, style, line) <= width ? &fits : &too_long) = middle;
        line[middle] = kept;
    }
}

static void add_line(DrawList *list, Box box, TextStyle style, Color color, const char *line) {
    stance_debug_shape shape = draw_list_new_shape(list, STANCE_DEBUG_TEXT, box, color);
    shape.text = line;
    shape.font = styles[style].font;
    shape.font_size = styles[style].size;
    if (color.a > 0 && draw_list_shows(list, box)) draw_list_add(list, shape);
}

double draw_list_width(const DrawList *list, TextStyle style, const char *text) {
    char line[LINE_ROOM];
    copy_line(text, line);
    return width_of(list, style, line);
}

static void add_fitted(DrawList *list, Box *row, Box (*cut)(Box *, double), TextStyle style,
                       Color color, const char *text) {
    char line[LINE_ROOM];
    if (copy_line(text, line) == 0) return;
    double width = width_of(list, style, line);
    Box box = cut(row, width);
    cut(row, TEXT_GAP);
    if (box.width < width) {
        double room = box.width - width_of(list, style, ELLIPSIS);
        if (room < 0) return;
        memcpy(line + fitting_size(list, style, line, room), ELLIPSIS, sizeof ELLIPSIS);
    }
    add_line(list, box, style, color, line);
}

void draw_list_text(DrawList *list, Box *row, TextStyle style, Color color, const char *text) {
    add_fitted(list, row, cut_left, style, color, text);
}

void draw_list_text_right(DrawList *list, Box *row, TextStyle style, Color color,
                          const char *text) {
    add_fitted(list, row, cut_right, style, color, text);
}

/* Copies the first line of a paragraph, and returns what follows it. */
static const char *wrap_line(const DrawList *list, TextStyle style, const char *text, double width,
                             char line[LINE_ROOM]) {
    size_t size = copy_line(text, line);
    const char *newline = memchr(text, '\n', size);
    if (newline) line[newline - text] = '\0';
    size = fitting_size(list, style, line, width);
    if (text[size] && text[size] != '\n') {
        size_t word = size;
        while (word > 0 && text[word] != ' ') word--;
        if (word > 0) size = word;
        if (size == 0) size = stance_utf8_size(line);
    }
    line[size] = '\0';
    return text + size + (text[size] == '\n' || text[size] == ' ');
}

Point draw_list_paragraph(DrawList *list, Box box, TextStyle style, Color color, const char *text) {
    double height = ceil(styles[style].size * 1.17);
    Point used = {0, 0};
    while (*text && box.height >= height) {
        char line[LINE_ROOM];
        text = wrap_line(list, style, text, box.width, line);
        add_line(list, cut_top(&box, height), style, color, line);
        used = (Point){fmax(used.x, width_of(list, style, line)), used.y + height};
    }
    return used;
}
