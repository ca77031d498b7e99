#include "ui/draw_list.h"

#include <math.h>

enum { TEXT_GAP = 6, LONGEST_LINE = 300 };

typedef struct KeptHitRegion {
    HitRegion hit;
    TextId text;
} KeptHitRegion;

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

void draw_list_free(DrawList *draw_list) {
    stance_buffer_free(&draw_list->marks);
    stance_buffer_free(&draw_list->hit_regions);
    stance_buffer_free(&draw_list->texts);
}

void draw_list_begin(DrawList *draw_list, Box area) {
    draw_list->marks.size = draw_list->hit_regions.size = draw_list->texts.size = 0;
    draw_list->clip = area;
}

Box draw_list_clip(DrawList *draw_list, Box box) {
    Box outer = draw_list->clip;
    draw_list->clip = overlap(outer, box);
    return outer;
}

bool draw_list_shows(const DrawList *draw_list, Box box) {
    Box shown = overlap(draw_list->clip, box);
    return shown.width > 0 && shown.height > 0;
}

static void add_mark(DrawList *draw_list, DrawCommand mark) {
    mark.clip = draw_list->clip;
    buffer_add(&draw_list->marks, &mark, sizeof mark);
}

void draw_list_box(DrawList *draw_list, Box box, double radius, Color fill, Color edge) {
    if (draw_list_shows(draw_list, box))
        add_mark(draw_list,
                 (DrawCommand){DRAW_BOX, box, .color = fill, .edge = edge, .radius = radius});
}

void draw_list_shape(DrawList *draw_list, DrawKind kind, Box box, Color color) {
    if (draw_list_shows(draw_list, box))
        add_mark(draw_list, (DrawCommand){kind, box, .color = color});
}

void draw_list_arrow(DrawList *draw_list, Arrow arrow, Color color) {
    add_mark(draw_list, (DrawCommand){DRAW_ARROW, .color = color, .arrow = arrow});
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

double draw_list_width(DrawList *draw_list, Style style, const char *text) {
    char line[LONGEST_LINE + 1];
    draw_list_use_style(draw_list->canvas, style);
    return ceil(canvas_text_width(draw_list->canvas, one_line(text, line)));
}

static void add_text(DrawList *draw_list, Box box, Style style, Color color, const char *text) {
    char line[LONGEST_LINE + 1];
    if (!draw_list_shows(draw_list, box)) return;
    add_mark(draw_list, (DrawCommand){DRAW_TEXT, box, .color = color, .style = style,
                                      .text = text_keep(&draw_list->texts, one_line(text, line))});
}

void draw_list_text(DrawList *draw_list, Box *row, Style style, Color color, const char *text) {
    if (!*text) return;
    add_text(draw_list, cut_left(row, draw_list_width(draw_list, style, text)), style, color, text);
    cut_left(row, TEXT_GAP);
}

void draw_list_text_right(DrawList *draw_list, Box *row, Style style, Color color,
                          const char *text) {
    if (!*text) return;
    add_text(draw_list, cut_right(row, draw_list_width(draw_list, style, text)), style, color,
             text);
    cut_right(row, TEXT_GAP);
}

/* ---- Spots ---------------------------------------------------------------------------------- */

bool draw_list_hit_region(DrawList *draw_list, HitRegion hit) {
    if (!draw_list_shows(draw_list, hit.box)) return false;
    hit.box = overlap(hit.box, draw_list->clip);
    if (hit.text && !hit.size) hit.size = strlen(hit.text);
    KeptHitRegion kept = {hit, text_begin(&draw_list->texts)};
    buffer_add(&draw_list->texts, hit.text, hit.size);
    text_end(&draw_list->texts);
    buffer_add(&draw_list->hit_regions, &kept, sizeof kept);
    return box_holds(hit.box, draw_list->pointer);
}

bool draw_list_find(const DrawList *draw_list, Point point, int action, HitRegion *hit) {
    for (size_t i = COUNT(KeptHitRegion, draw_list->hit_regions); i-- > 0;) {
        const KeptHitRegion *kept = &ITEMS(KeptHitRegion, draw_list->hit_regions)[i];
        if (!box_holds(kept->hit.box, point) || (action && kept->hit.action != action)) continue;
        *hit = kept->hit;
        hit->text = text_at(&draw_list->texts, kept->text);
        return true;
    }
    return false;
}
