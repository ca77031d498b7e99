#include "error_view/error_screen.h"

#include <math.h>
#include <stdio.h>

#include "ui/panel.h"
#include "window/shortcuts.h"

enum {
    WIDEST = 840,
    GAP = 12,
    WELL_INSET = 9,
    HEADLINE_SIZE = 17,
    CODE_SIZE = 14,
    SMALL_SIZE = 12
};

/* A fault's text, taken apart. */
typedef struct Parts {
    Buffer place, message, source, details;
} Parts;

/* The height of each part, with the gap after it. */
typedef struct Heights {
    double title, message, source, details, note, footer;
} Heights;

static void take_apart(const stance_problem_info *fault, Parts *parts) {
    const char *text = fault->text;
    if (fault->file)
        buffer_print(&parts->place, fault->line ? "%s:%d" : "%s", fault->file, fault->line);
    size_t size = parts->place.size;
    if (size && strncmp(text, parts->place.bytes, size) == 0 && strncmp(text + size, ": ", 2) == 0)
        text += size + 2;
    size = strcspn(text, "\n");
    buffer_add(&parts->message, text, size);
    for (text += size; *text; text += size) {
        text += strncmp(text, "\n  ", 3) == 0 ? 3 : 1;
        size = strcspn(text, "\n");
        buffer_print(&parts->details, "%s%.*s", parts->details.size ? "\n" : "", (int)size, text);
    }
    if (fault->source)
        buffer_print(&parts->source, "%s", fault->source + strspn(fault->source, " \t"));
}

static double measure(Canvas *canvas, Typeface typeface, double size, const char *text,
                      double width) {
    canvas_set_font(canvas, typeface, size);
    return text && *text ? ceil(canvas_wrapped_height(canvas, text, width)) + GAP : 0;
}

static double total(const Heights *heights) {
    return heights->title + heights->message + heights->source + heights->details + heights->note +
           heights->footer;
}

/* Where room is short, the least needed goes first. */
static Heights lay_out(const ErrorScreen *error, Parts *parts, Canvas *canvas, Point room) {
    Heights heights = {
        .title = 16 + GAP,
        .message =
            measure(canvas, TYPEFACE_SANS, HEADLINE_SIZE, buffer_text(&parts->message), room.x),
        .source = parts->source.size
                      ? measure(canvas, TYPEFACE_MONO, CODE_SIZE, "0", room.x) + 2 * WELL_INSET
                      : 0,
        .details = measure(canvas, TYPEFACE_MONO, SMALL_SIZE, buffer_text(&parts->details), room.x),
        .note = measure(canvas, TYPEFACE_SANS, SMALL_SIZE, error->note, room.x),
        .footer = PANEL_KEY_HEIGHT,
    };
    double *givers[] = {&heights.details, &heights.note, &heights.message};
    for (size_t i = 0; i < sizeof givers / sizeof *givers; i++)
        *givers[i] = fmax(0, *givers[i] - fmax(0, total(&heights) - room.y));
    return heights;
}

/* As many whole lines as fit. Moves `row` past them. */
static void draw_text(Canvas *canvas, const char *text, Box *row, double height) {
    double line = canvas_line_height(canvas);
    if (height > GAP && line > 0) {
        canvas_push(canvas);
        canvas_clip(canvas,
                    (Box){row->x, row->y, row->width, floor((height - GAP + 0.5) / line) * line});
        canvas_print_wrapped(canvas, text, (Point){row->x, row->y}, row->width, ALIGN_LEFT);
        canvas_pop(canvas);
    }
    row->y += height;
}

static void draw_title(Canvas *canvas, const char *title, Color color, const char *place, Box row) {
    panel_pen(canvas, TYPEFACE_BOLD, 13, color);
    double taken = canvas_print_fitted(canvas, title, (Point){row.x, row.y}, row.width) + 2 * GAP;
    panel_pen(canvas, TYPEFACE_MONO, 13, PANEL_BLUE);
    double width = fmin(canvas_text_width(canvas, place) + 1, row.width - taken);
    if (width > 0)
        canvas_print_fitted(canvas, place, (Point){row.x + row.width - width, row.y}, width);
}

static void draw_source(Canvas *canvas, int line, const char *source, Box well) {
    char number[16];
    snprintf(number, sizeof number, "%d", line);
    canvas_set_color(canvas, PANEL_WELL);
    canvas_rectangle(canvas, DRAW_FILL, well, 5);
    Point at = {well.x + GAP, well.y + WELL_INSET};
    panel_pen(canvas, TYPEFACE_MONO, CODE_SIZE, PANEL_MUTED);
    at.x += canvas_print(canvas, number, at) + GAP;
    canvas_set_color(canvas, PANEL_EDGE);
    canvas_rectangle(canvas, DRAW_FILL, (Box){round(at.x), well.y, 1, well.height}, 0);
    at.x += GAP;
    canvas_set_color(canvas, PANEL_TEXT);
    canvas_print_fitted(canvas, source, at, well.x + well.width - GAP - at.x);
}

static void draw_footer(Canvas *canvas, const char *advice, Box row) {
    double key_width = panel_key_width(canvas, COPY_KEYS);
    panel_pen(canvas, TYPEFACE_SANS, 13, PANEL_MUTED);
    double y = row.y + (PANEL_KEY_HEIGHT - canvas_line_height(canvas)) / 2;
    double x = row.x + row.width - canvas_text_width(canvas, "copies");
    canvas_print(canvas, "copies", (Point){x, y});
    x = round(x - key_width - 8);
    canvas_set_color(canvas, PANEL_GREEN);
    canvas_print_fitted(canvas, advice, (Point){row.x, y}, x - GAP - row.x);
    panel_key(canvas, COPY_KEYS, (Point){x, row.y});
}

static void draw_card(const ErrorScreen *error, Parts *parts, Canvas *canvas, Point screen) {
    double padding = error->banner ? PANEL_MARGIN : PANEL_PADDING;
    Color accent = error->banner ? PANEL_AMBER : PANEL_RED;
    Box card = {.width = fmin(WIDEST, screen.x - 2 * PANEL_MARGIN)};
    Box row = {.width = card.width - 2 * PANEL_PADDING};
    double tallest = error->banner ? fmax(170, screen.y * 0.4) : screen.y - 2 * PANEL_MARGIN;
    Heights heights = lay_out(error, parts, canvas, (Point){row.width, tallest - 2 * padding});
    card.height = total(&heights) + 2 * padding;
    card.x = round((screen.x - card.width) / 2);
    card.y = error->banner ? PANEL_MARGIN : round((screen.y - card.height) / 2);
    panel_card(canvas, card, accent, 1);

    row.x = card.x + PANEL_PADDING;
    row.y = card.y + padding;
    draw_title(canvas, error->title, accent, buffer_text(&parts->place), row);
    row.y += heights.title;
    panel_pen(canvas, TYPEFACE_SANS, HEADLINE_SIZE, PANEL_TEXT);
    draw_text(canvas, buffer_text(&parts->message), &row, heights.message);
    row.height = heights.source - GAP;
    if (parts->source.size)
        draw_source(canvas, error->fault->line, buffer_text(&parts->source), row);
    row.y += heights.source;
    panel_pen(canvas, TYPEFACE_MONO, SMALL_SIZE, PANEL_MUTED);
    draw_text(canvas, buffer_text(&parts->details), &row, heights.details);
    panel_pen(canvas, TYPEFACE_SANS, SMALL_SIZE, PANEL_MUTED);
    draw_text(canvas, error->note, &row, heights.note);
    draw_footer(canvas, error->advice, row);
}

void error_screen_draw(const ErrorScreen *error, Canvas *canvas, Point screen, double height) {
    Parts parts = {0};
    take_apart(error->fault, &parts);
    if (!error->banner) panel_dim(canvas, screen);
    draw_card(error, &parts, canvas, (Point){screen.x, height});
    stance_buffer_free(&parts.place);
    stance_buffer_free(&parts.message);
    stance_buffer_free(&parts.source);
    stance_buffer_free(&parts.details);
}

void error_screen_copy(const ErrorScreen *error, Buffer *text) {
    const stance_problem_info *fault = error->fault;
    buffer_print(text, "%s\n", fault->text);
    if (fault->source) buffer_print(text, "\n%d | %s\n", fault->line, fault->source);
    if (error->note) buffer_print(text, "\n%s\n", error->note);
}
