#include "error_view/error_card.h"

#include <math.h>
#include <stdio.h>

#include "ui/card.h"

#ifdef __APPLE__
#define COPY_SHORTCUT "Cmd+C"
#else
#define COPY_SHORTCUT "Ctrl+C"
#endif

enum { WIDEST = 840, GAP = 12, TITLE_HEIGHT = 16, SOURCE_HEIGHT = 35 };

/* An error's text taken apart, and the height of each part with the gap after it. */
typedef struct ErrorLayout {
    const ErrorCard *error;
    Buffer place, message, details;
    double message_height, details_height, note_height;
} ErrorLayout;

static void split_text(ErrorLayout *layout) {
    const ErrorCard *error = layout->error;
    const char *text = error->text;
    if (error->file)
        buffer_print(&layout->place, error->line ? "%s:%d" : "%s", error->file, error->line);
    size_t size = layout->place.size;
    if (size && strncmp(text, layout->place.bytes, size) == 0 && strncmp(text + size, ": ", 2) == 0)
        text += size + 2;
    size = strcspn(text, "\n");
    buffer_add(&layout->message, text, size);
    for (text += size; *text; text += size) {
        text += strncmp(text, "\n  ", 3) == 0 ? 3 : 1;
        size = strcspn(text, "\n");
        if (layout->details.size) buffer_add(&layout->details, "\n", 1);
        buffer_add(&layout->details, text, size);
    }
}

static double height_of(DrawList *list, Box room, TextStyle style, const char *text) {
    return text && *text ? draw_list_paragraph(list, room, style, NO_COLOR, text).y + GAP : 0;
}

static double total_height(const ErrorLayout *layout) {
    return TITLE_HEIGHT + GAP + layout->message_height +
           (layout->error->source ? SOURCE_HEIGHT + GAP : 0) + layout->details_height +
           layout->note_height + KEY_CAP_HEIGHT;
}

/* If space is short, the least important part shrinks first. */
static void measure(ErrorLayout *layout, DrawList *list, Box room) {
    layout->message_height =
        height_of(list, room, STYLE_CARD_HEADLINE, buffer_text(&layout->message));
    layout->details_height = height_of(list, room, STYLE_MONO, buffer_text(&layout->details));
    layout->note_height = height_of(list, room, STYLE_BODY, layout->error->note);
    double *heights[] = {&layout->details_height, &layout->note_height, &layout->message_height};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++)
        *heights[i] = fmax(0, *heights[i] - fmax(0, total_height(layout) - room.height));
}

static Box cut_part(Box *area, double height) {
    Box part = cut_top(area, height);
    cut_bottom(&part, GAP);
    return part;
}

static void draw_source(const ErrorCard *error, DrawList *list, Box box) {
    char number[16];
    snprintf(number, sizeof number, "%d", error->line);
    draw_list_box(list, box, 5, THEME_SUNKEN, NO_COLOR);
    box = box_inset(box, GAP, 0);
    draw_list_text(list, &box, STYLE_CARD_CODE, THEME_MUTED, number);
    cut_left(&box, GAP / 2.0);
    draw_list_box(list, cut_left(&box, 1), 0, THEME_EDGE, NO_COLOR);
    cut_left(&box, GAP);
    draw_list_text(list, &box, STYLE_CARD_CODE, THEME_TEXT,
                   error->source + strspn(error->source, " \t"));
}

static void draw_copy_hint(DrawList *list, Box *row) {
    draw_list_text_right(list, row, STYLE_CARD, THEME_MUTED, "copies");
    Box key = cut_right(row, card_key_width(list, COPY_SHORTCUT));
    card_key(list, &key, COPY_SHORTCUT);
    cut_right(row, GAP);
}

static void draw_parts(ErrorLayout *layout, DrawList *list, Box area, Color accent) {
    const ErrorCard *error = layout->error;
    Box row = cut_part(&area, TITLE_HEIGHT + GAP);
    draw_list_text(list, &row, STYLE_CARD_TITLE, accent, error->title);
    draw_list_text_right(list, &row, STYLE_CARD_CODE, THEME_BLUE, buffer_text(&layout->place));
    draw_list_paragraph(list, cut_part(&area, layout->message_height), STYLE_CARD_HEADLINE,
                        THEME_TEXT, buffer_text(&layout->message));
    if (error->source) draw_source(error, list, cut_part(&area, SOURCE_HEIGHT + GAP));
    draw_list_paragraph(list, cut_part(&area, layout->details_height), STYLE_MONO, THEME_MUTED,
                        buffer_text(&layout->details));
    draw_list_paragraph(list, cut_part(&area, layout->note_height), STYLE_BODY, THEME_MUTED,
                        error->note ? error->note : "");
    if (!error->is_plain) draw_copy_hint(list, &area);
    draw_list_text(list, &area, STYLE_CARD, THEME_GREEN, error->advice);
}

static double draw_card(const ErrorCard *error, DrawList *list, Box room, bool is_banner) {
    ErrorLayout layout = {.error = error};
    double padding = is_banner ? CARD_MARGIN : CARD_PADDING;
    Box card = {.width = fmin(WIDEST, room.width - 2 * CARD_MARGIN),
                .height = is_banner ? fmax(170, room.height * 0.4) : room.height - 2 * CARD_MARGIN};
    split_text(&layout);
    measure(&layout, list, box_inset(card, CARD_PADDING, padding));
    card.height = total_height(&layout) + 2 * padding;
    card.x = room.x + round((room.width - card.width) / 2);
    card.y = room.y + (is_banner ? CARD_MARGIN : round((room.height - card.height) / 2));
    Color accent = error->stops_play ? THEME_RED : THEME_AMBER;
    card_frame(list, card, accent, 1);
    draw_parts(&layout, list, box_inset(card, CARD_PADDING, padding), accent);
    stance_buffer_free(&layout.place);
    stance_buffer_free(&layout.message);
    stance_buffer_free(&layout.details);
    return card.height;
}

void error_card_draw(const ErrorCard *error, DrawList *list, Box room) {
    draw_card(error, list, room, false);
}

double error_card_draw_banner(const ErrorCard *error, DrawList *list, Box room) {
    return CARD_MARGIN + draw_card(error, list, room, true);
}

void error_card_copy(const ErrorCard *error, Buffer *text) {
    buffer_print(text, "%s\n", error->text);
    if (error->source) buffer_print(text, "\n%d | %s\n", error->line, error->source);
    if (error->note) buffer_print(text, "\n%s\n", error->note);
}
