#include "timeline/timeline_bar.h"

#include <math.h>

#include "ui/panel.h"

enum { INSET = 16, EDGE = 9, ROW = PANEL_KEY_HEIGHT, TRACK = 18, NOTE = 18, GAP = 8 };

enum { MAX_HINTS = 6 };

typedef struct Hint {
    const char *key, *text;
} Hint;

static bool has_branch(const Timeline *timeline) {
    int64_t first, end;
    return timeline_branch(timeline, &first, &end);
}

static bool is_same_throughout(const Timeline *timeline) {
    int64_t first, end;
    return timeline_branch(timeline, &first, &end) && !timeline->difference.found &&
           end == timeline_end(timeline);
}

static void fill(Canvas *canvas, Color color, Box box, double radius) {
    canvas_set_color(canvas, color);
    canvas_rectangle(canvas, DRAW_FILL, box, radius);
}

/* In the middle of the row's height. Moves the row's left edge past it. */
static void print_in(Canvas *canvas, const char *text, Box *row, double gap) {
    if (row->width <= 0) return;
    Point at = {row->x, round(row->y + (row->height - canvas_line_height(canvas)) / 2)};
    double width = ceil(canvas_print_fitted(canvas, text, at, row->width)) + gap;
    row->x += width;
    row->width -= width;
}

/* ---- The heading ---------------------------------------------------------------------------- */

static Color accent_of(const Bar *bar) {
    if (bar->failed) return PANEL_RED;
    if (has_branch(bar->timeline)) return PANEL_GREEN;
    return PANEL_BLUE;
}

static const char *title_of(const Bar *bar) {
    if (bar->failed) return "Error";
    if (!bar->timeline->away) return bar->still ? "Paused" : "Live";
    if (has_branch(bar->timeline)) return bar->looping ? "New code, looping" : "New code";
    return bar->looping ? "Looping" : bar->still ? "Rewound" : "Replaying";
}

static void draw_symbol(const Bar *bar, Canvas *canvas, Point at) {
    if (bar->still) {
        fill(canvas, accent_of(bar), (Box){at.x, at.y, 4, 12}, 1);
        fill(canvas, accent_of(bar), (Box){at.x + 7, at.y, 4, 12}, 1);
        return;
    }
    canvas_set_color(canvas, accent_of(bar));
    canvas_polygon(canvas, DRAW_FILL, (Point[]){at, {at.x + 11, at.y + 6}, {at.x, at.y + 12}}, 3);
}

/* As many as fit, against the right edge. */
static void draw_hints(Canvas *canvas, const Hint *hints, Box row) {
    double left = row.x + row.width;
    size_t count = 0;
    for (; hints[count].key; count++) {
        double width = panel_key_width(canvas, hints[count].key) + 5;
        canvas_set_font(canvas, TYPEFACE_SANS, 12);
        width += ceil(canvas_text_width(canvas, hints[count].text)) + (count ? 12 : 1);
        if (left - width < row.x) break;
        left -= width;
    }
    row.width -= left - row.x;
    row.x = left;
    for (size_t i = 0; i < count; i++) {
        double width = panel_key(canvas, hints[i].key, (Point){row.x, row.y}) + 5;
        row.x += width;
        row.width -= width;
        panel_pen(canvas, TYPEFACE_SANS, 12, PANEL_MUTED);
        print_in(canvas, hints[i].text, &row, 12);
    }
}

/* The most needed come first, and a zero last. */
static void choose_hints(const Bar *bar, Hint hints[MAX_HINTS + 1]) {
    const Timeline *timeline = bar->timeline;
    bool away = timeline->away, is_at_end = timeline->moment == timeline_end(timeline);
    if (!away && bar->failed) {
        *hints++ = (Hint){"F7", "rewind"};
    } else if (!away && !bar->still) {
        *hints++ = (Hint){"F9", "speed"};
        *hints++ = (Hint){"F6", "pause"};
    } else {
        if (away) *hints++ = (Hint){"Enter", "take over"};
        if (!away || !(bar->failed || is_at_end))
            *hints++ = (Hint){"Space", !bar->still ? "pause" : away ? "replay" : "play"};
        *hints++ = (Hint){timeline_is_kept(timeline) ? "← →" : "→", "step"};
        if (away) *hints++ = (Hint){"L", bar->looping ? "stop" : "loop"};
        *hints++ = away ? (Hint){"Esc", "present"} : (Hint){"F9", "slow"};
        if (timeline_is_kept(timeline)) *hints++ = (Hint){"Tab", "fold"};
    }
    *hints = (Hint){0};
}

static void draw_heading(const Bar *bar, Canvas *canvas, Box row) {
    const Timeline *timeline = bar->timeline;
    draw_symbol(bar, canvas, (Point){row.x, row.y + 5});
    row.x += 20;
    row.width -= 20;
    panel_pen(canvas, TYPEFACE_BOLD, 13, accent_of(bar));
    print_in(canvas, title_of(bar), &row, 12);

    Buffer text = {0};
    long long ago = llround((double)(timeline_end(timeline) - timeline->moment) *
                            timeline_frame_seconds(timeline) * 100);
    if (timeline->away)
        buffer_print(&text, "%s%lld.%02lld s  ", ago ? "−" : " ", ago / 100, ago % 100);
    buffer_print(&text, "frame %lld", (long long)timeline->moment);
    panel_pen(canvas, TYPEFACE_MONO, 12, PANEL_TEXT);
    print_in(canvas, buffer_text(&text), &row, 12);
    text.size = 0;
    buffer_print(&text, "1/%d speed", 1 << bar->halvings);
    panel_pen(canvas, TYPEFACE_BOLD, 12, PANEL_AMBER);
    if (bar->halvings) print_in(canvas, buffer_text(&text), &row, 12);
    stance_buffer_free(&text);
    Hint hints[MAX_HINTS + 1];
    choose_hints(bar, hints);
    draw_hints(canvas, hints, row);
}

/* ---- The track ------------------------------------------------------------------------------ */

typedef struct BarTrack {
    Canvas *canvas;
    Box box;
    int64_t first, end;
} BarTrack;

static double x_of(const BarTrack *track, int64_t moment) {
    double span = (double)(track->end - track->first);
    double part = span > 0 ? (double)(moment - track->first) / span : 1;
    return round(track->box.x + track->box.width * fmax(0, part));
}

static void fill_span(const BarTrack *track, int64_t from, int64_t to, Color color) {
    double left = x_of(track, from);
    fill(track->canvas, color, (Box){left, track->box.y, x_of(track, to) - left, track->box.height},
         0);
}

static void draw_seconds(const BarTrack *track, double frame) {
    enum { NARROWEST = 8 };
    double span = (double)(track->end - track->first) * frame;
    if (span <= 0) return;
    double apart = track->box.width / span;
    while (apart < NARROWEST) apart *= 10;
    for (int i = 1; i * apart < track->box.width; i++) {
        double x = round(track->box.x + track->box.width - i * apart);
        fill(track->canvas, panel_faded(PANEL_TEXT, 0.25), (Box){x, track->box.y, 1, i % 5 ? 3 : 6},
             0);
    }
}

/* They are how one finds that jump again. */
static void draw_presses(const BarTrack *track, const Timeline *timeline) {
    double last = -1, bottom = track->box.y + track->box.height;
    for (int64_t frame = track->first; frame < track->end; frame++) {
        double x = x_of(track, frame);
        if (x == last || !timeline_has_press(timeline, frame)) continue;
        fill(track->canvas, panel_faded(PANEL_TEXT, 0.7), (Box){x, bottom - 7, 2, 5}, 0);
        last = x;
    }
}

static void draw_flag(const BarTrack *track, int64_t moment, Color color) {
    double x = x_of(track, moment), y = track->box.y;
    fill(track->canvas, color, (Box){x - 1, y - 1, 2, track->box.height + 1}, 0);
    canvas_polygon(track->canvas, DRAW_FILL, (Point[]){{x - 5, y - 6}, {x + 5, y - 6}, {x, y}}, 3);
}

static void draw_spans(const BarTrack *track, const Timeline *timeline) {
    int64_t origin, end;
    if (!timeline_branch(timeline, &origin, &end)) origin = end = track->end;
    int64_t reached = timeline->moment < origin ? timeline->moment : origin;
    fill_span(track, track->first, track->end, PANEL_WELL);
    fill_span(track, track->first, origin, panel_faded(PANEL_BLUE, 0.14));
    fill_span(track, track->first, reached, panel_faded(PANEL_BLUE, 0.3));
    if (!has_branch(timeline)) return;
    int64_t parted = timeline->difference.found ? timeline->difference.frame + 1 : end;
    fill_span(track, origin, parted, panel_faded(PANEL_GREEN, 0.45));
    fill_span(track, parted, end, panel_faded(PANEL_AMBER, 0.4));
}

static void draw_track(const Bar *bar, Canvas *canvas, Box box) {
    const Timeline *timeline = bar->timeline;
    BarTrack track = {canvas, box, timeline_first(timeline), timeline_end(timeline)};
    fill(canvas, PANEL_EDGE, (Box){box.x - 1, box.y - 1, box.width + 2, box.height + 2}, 2);
    draw_spans(&track, timeline);
    draw_seconds(&track, timeline_frame_seconds(timeline));
    draw_presses(&track, timeline);
    if (timeline->away) draw_flag(&track, timeline_origin(timeline), PANEL_GREEN);
    if (bar->looping) draw_flag(&track, bar->loop_end, PANEL_GREEN);
    if (timeline->difference.found) draw_flag(&track, timeline->difference.frame + 1, PANEL_AMBER);
    double x = x_of(&track, timeline->moment);
    fill(canvas, PANEL_WELL, (Box){x - 3, box.y - 3, 6, box.height + 7}, 3);
    fill(canvas, PANEL_TEXT, (Box){x - 2, box.y - 2, 4, box.height + 5}, 2);
}

/* ---- Notes ---------------------------------------------------------------------------------- */

static int note_count(const Timeline *timeline) {
    int count = timeline->difference.found ? 2 : timeline->away;
    return count + (timeline->trouble.size > 0);
}

static void draw_note(Canvas *canvas, Box *row, const char *label, Color color,
                      const Buffer *words) {
    Buffer text = {0};
    buffer_add(&text, words->bytes, words->size);
    for (size_t i = 0; i < text.size; i++)
        if (text.bytes[i] == '\n') text.bytes[i] = ' ';
    Box rest = *row;
    panel_pen(canvas, TYPEFACE_BOLD, 12, color);
    print_in(canvas, label, &rest, fmax(GAP, 44 - canvas_text_width(canvas, label)));
    panel_pen(canvas, TYPEFACE_MONO, 12, text.size ? PANEL_TEXT : PANEL_MUTED);
    print_in(canvas, text.size ? buffer_text(&text) : "nothing happened", &rest, 0);
    stance_buffer_free(&text);
    row->y += NOTE;
}

static void draw_notes(const Timeline *timeline, Canvas *canvas, Box row) {
    if (timeline->trouble.size)
        draw_note(canvas, &row, "No snapshot", PANEL_RED, &timeline->trouble);
    if (timeline->difference.found) {
        draw_note(canvas, &row, "Then", PANEL_MUTED, &timeline->difference.then);
        draw_note(canvas, &row, "Now", PANEL_AMBER, &timeline->difference.now);
    } else if (timeline->away) {
        panel_pen(canvas, TYPEFACE_SANS, 12, PANEL_MUTED);
        print_in(canvas,
                 is_same_throughout(timeline) ? "Every step and print came out as before."
                 : has_branch(timeline)
                     ? "Every step and print is as before, so far."
                     : "Save an edit, and the same input plays again from the green flag.",
                 &row, 0);
    }
}

/* ---- The whole ------------------------------------------------------------------------------ */

double bar_height(const Bar *bar) {
    if (bar->folded) return PANEL_MARGIN + 2 * EDGE + TRACK + 3;
    int notes = note_count(bar->timeline);
    double height = PANEL_MARGIN + 2 * EDGE + ROW + (notes ? GAP - 3 + notes * NOTE : 0);
    return timeline_is_kept(bar->timeline) ? height + GAP + TRACK + 3 : height;
}

Box bar_draw(const Bar *bar, Canvas *canvas, Point screen) {
    Box card = {PANEL_MARGIN, round(screen.y - bar_height(bar)), round(screen.x) - 2 * PANEL_MARGIN,
                bar_height(bar) - PANEL_MARGIN};
    panel_card(canvas, card, accent_of(bar), 1);
    /* The track is lowest, so it stays under the mouse as notes come and go. */
    Box row = {card.x + INSET + 2, card.y + EDGE, card.width - 2 * INSET - 2, ROW};
    if (!bar->folded) {
        draw_heading(bar, canvas, row);
        draw_notes(bar->timeline, canvas, (Box){row.x, row.y + ROW + GAP - 3, row.width, NOTE});
    }
    if (!timeline_is_kept(bar->timeline)) return (Box){0};
    Box track = {row.x, card.y + card.height - EDGE - 3 - TRACK, row.width, TRACK};
    draw_track(bar, canvas, track);
    return track;
}
