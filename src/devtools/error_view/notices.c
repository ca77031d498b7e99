#include "error_view/notices.h"

#include <math.h>
#include <stdio.h>

#include "ui/panel.h"

#define TOGETHER_SECONDS 0.1
#define FADE_SECONDS 0.4

enum { WIDEST = 720, INSET = 16, GAP = 4, TEXT_SIZE = 13 };

void notices_add(Notices *notices, stance_level level, const char *text, double now) {
    if (now - notices->last_added > TOGETHER_SECONDS) notices_free(notices);
    notices->last_added = now;
    bool is_worst = level > notices->worst;
    if (is_worst) notices->worst = level;
    if (notices->count == MAX_NOTICES) {
        notices->left_out++;
        if (!is_worst) return;
        notices->count--; /* a warning is never lost behind a long report */
    }
    Notice *notice = &notices->shown[notices->count++];
    notice->level = level;
    notice->text.size = 0;
    buffer_print(&notice->text, "%s", text);
}

void notices_free(Notices *notices) {
    for (size_t i = 0; i < MAX_NOTICES; i++) stance_buffer_free(&notices->shown[i].text);
    *notices = (Notices){0};
}

static double seconds_left(const Notices *notices, double now) {
    double seconds = (notices->worst > STANCE_INFO ? 7 : 2.5) + 0.5 * (double)notices->count;
    return notices->count ? notices->last_added + seconds - now : 0;
}

bool notices_are_showing(const Notices *notices, double now) {
    return seconds_left(notices, now) > 0;
}

static Color color_of(stance_level level, Color plain) {
    return level == STANCE_ERROR ? PANEL_RED : level == STANCE_WARNING ? PANEL_AMBER : plain;
}

void notices_draw(Notices *notices, Canvas *canvas, Point screen, double now) {
    if (!notices_are_showing(notices, now)) return;
    double opacity = fmin(1, seconds_left(notices, now) / FADE_SECONDS);
    double room = fmin(WIDEST, screen.x - 2 * PANEL_MARGIN) - 2 * INSET;
    char more[64];
    snprintf(more, sizeof more, "and %zu more, in the terminal", notices->left_out);
    canvas_set_font(canvas, TYPEFACE_SANS, TEXT_SIZE);
    double width = notices->left_out ? canvas_text_width(canvas, more) : 0;
    double height = notices->left_out ? canvas_line_height(canvas) : -GAP;
    for (size_t i = 0; i < notices->count; i++) {
        const char *text = buffer_text(&notices->shown[i].text);
        width = fmax(width, canvas_text_width(canvas, text));
        height += canvas_wrapped_height(canvas, text, room) + GAP;
    }
    Box card = {PANEL_MARGIN, 0, ceil(fmin(width, room)) + 2 * INSET, ceil(height) + 20};
    card.y = fmax(PANEL_MARGIN, screen.y - PANEL_MARGIN - card.height);
    panel_card(canvas, card, color_of(notices->worst, PANEL_GREEN), opacity);

    Point at = {card.x + INSET, card.y + 10};
    for (size_t i = 0; i < notices->count; i++) {
        Notice *notice = &notices->shown[i];
        canvas_set_color(
            canvas, panel_faded(color_of(notice->level, i ? PANEL_MUTED : PANEL_TEXT), opacity));
        at.y +=
            canvas_print_wrapped(canvas, buffer_text(&notice->text), at, room, ALIGN_LEFT) + GAP;
    }
    canvas_set_color(canvas, panel_faded(PANEL_MUTED, opacity));
    if (notices->left_out) canvas_print(canvas, more, at);
}
