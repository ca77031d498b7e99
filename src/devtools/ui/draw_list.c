#include "ui/draw_list.h"

#include <math.h>

enum { TEXT_GAP = 6, LONGEST_LINE = 300 };

typedef struct KeptSpot {
    Spot spot;
    TextId text;
} KeptSpot;

/* ---- Boxes ---------------------------------------------------------------------------------- */

Box cut_top(Box *box, double height) {
    Box strip = {box->x, box->y, box->width, fmin(height, box->height)};
    box->y += strip.height;
    box->height -= strip.height;
    return strip;
}

Box cut_bottom(Box *box, double height) {
    height = fmin(height, box->height);
    box->height -= height;
    return (Box){box->x, box->y + box->height, box->width, height};
}

Box cut_left(Box *box, double width) {
    Box strip = {box->x, box->y, fmin(width, box->width), box->height};
    box->x += strip.width;
    box->width -= strip.width;
    return strip;
}

Box cut_right(Box *box, double width) {
    width = fmin(width, box->width);
    box->width -= width;
    return (Box){box->x + box->width, box->y, width, box->height};
}

Box box_inset(Box box, double x, double y) {
    return (Box){box.x + x, box.y + y, fmax(0, box.width - 2 * x), fmax(0, box.height - 2 * y)};
}

bool box_holds(Box box, Point point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

static Box overlap(Box a, Box b) {
    double x = fmax(a.x, b.x), y = fmax(a.y, b.y);
    return (Box){x, y, fmax(0, fmin(a.x + a.width, b.x + b.width) - x),
                 fmax(0, fmin(a.y + a.height, b.y + b.height) - y)};
}

/* ---- Marks ---------------------------------------------------------------------------------- */

void sheet_free(Sheet *sheet) {
    stance_buffer_free(&sheet->marks);
    stance_buffer_free(&sheet->spots);
    stance_buffer_free(&sheet->texts);
}

void sheet_begin(Sheet *sheet, Box area) {
    sheet->marks.size = sheet->spots.size = sheet->texts.size = 0;
    sheet->clip = area;
}

Box sheet_clip(Sheet *sheet, Box box) {
    Box outer = sheet->clip;
    sheet->clip = overlap(outer, box);
    return outer;
}

bool sheet_shows(const Sheet *sheet, Box box) {
    Box shown = overlap(sheet->clip, box);
    return shown.width > 0 && shown.height > 0;
}

static void add_mark(Sheet *sheet, Mark mark) {
    mark.clip = sheet->clip;
    buffer_add(&sheet->marks, &mark, sizeof mark);
}

void sheet_box(Sheet *sheet, Box box, double radius, Color fill, Color edge) {
    if (sheet_shows(sheet, box))
        add_mark(sheet, (Mark){MARK_BOX, box, .color = fill, .edge = edge, .radius = radius});
}

void sheet_shape(Sheet *sheet, MarkKind kind, Box box, Color color) {
    if (sheet_shows(sheet, box)) add_mark(sheet, (Mark){kind, box, .color = color});
}

void sheet_arrow(Sheet *sheet, Arrow arrow, Color color) {
    add_mark(sheet, (Mark){MARK_ARROW, .color = color, .arrow = arrow});
}

/* Names and strings are the game's, and may be of any length and hold any byte. */
static const char *one_line(const char *text, char line[LONGEST_LINE + 1]) {
    size_t size = 0;
    for (; size < LONGEST_LINE && text[size]; size++) {
        line[size] = text[size];
        if ((unsigned char)text[size] < ' ') line[size] = ' ';
    }
    line[size] = '\0';
    return line;
}

double sheet_width(Sheet *sheet, Style style, const char *text) {
    char line[LONGEST_LINE + 1];
    sheet_use_style(sheet->canvas, style);
    return ceil(canvas_text_width(sheet->canvas, one_line(text, line)));
}

static void add_text(Sheet *sheet, Box box, Style style, Color color, const char *text) {
    char line[LONGEST_LINE + 1];
    if (!sheet_shows(sheet, box)) return;
    add_mark(sheet, (Mark){MARK_TEXT, box, .color = color, .style = style,
                           .text = text_keep(&sheet->texts, one_line(text, line))});
}

void sheet_text(Sheet *sheet, Box *row, Style style, Color color, const char *text) {
    if (!*text) return;
    add_text(sheet, cut_left(row, sheet_width(sheet, style, text)), style, color, text);
    cut_left(row, TEXT_GAP);
}

void sheet_text_right(Sheet *sheet, Box *row, Style style, Color color, const char *text) {
    if (!*text) return;
    add_text(sheet, cut_right(row, sheet_width(sheet, style, text)), style, color, text);
    cut_right(row, TEXT_GAP);
}

/* ---- Spots ---------------------------------------------------------------------------------- */

bool sheet_spot(Sheet *sheet, Spot spot) {
    if (!sheet_shows(sheet, spot.box)) return false;
    spot.box = overlap(spot.box, sheet->clip);
    if (spot.text && !spot.size) spot.size = strlen(spot.text);
    KeptSpot kept = {spot, text_begin(&sheet->texts)};
    buffer_add(&sheet->texts, spot.text, spot.size);
    text_end(&sheet->texts);
    buffer_add(&sheet->spots, &kept, sizeof kept);
    return box_holds(spot.box, sheet->pointer);
}

bool sheet_find(const Sheet *sheet, Point point, int action, Spot *spot) {
    for (size_t i = COUNT(KeptSpot, sheet->spots); i-- > 0;) {
        const KeptSpot *kept = &ITEMS(KeptSpot, sheet->spots)[i];
        if (!box_holds(kept->spot.box, point) || (action && kept->spot.action != action)) continue;
        *spot = kept->spot;
        spot->text = text_at(&sheet->texts, kept->text);
        return true;
    }
    return false;
}
