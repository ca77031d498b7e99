/* The bar's track: what was played, what new code has played again, and the presses. */
#include <math.h>

#include "debugger/playback_bar.h"

enum { PRESS_HEIGHT = 5, PRESS_REACH = 3 };

typedef struct Track {
    DrawList *list;
    Box box;
    int64_t first, end;
} Track;

static Track track_of(const Timeline *timeline, DrawList *list, Box box) {
    return (Track){list, box, timeline_first(timeline), timeline_end(timeline)};
}

static double x_of(const Track *track, int64_t moment) {
    double span = (double)(track->end - track->first);
    double part = span > 0 ? (double)(moment - track->first) / span : 1;
    return round(track->box.x + track->box.width * fmax(0, part));
}

int64_t track_moment_at(const Timeline *timeline, Box track, double x) {
    int64_t first = timeline_first(timeline);
    double part = track.width > 0 ? fmax(0, fmin(1, (x - track.x) / track.width)) : 1;
    return first + llround(part * (double)(timeline_end(timeline) - first));
}

int64_t track_press_at(const Timeline *timeline, Box box, Point point) {
    Track track = track_of(timeline, NULL, box);
    int64_t best = -1;
    double nearest = PRESS_REACH + 1;
    if (box.width <= 0 || point.y < box.y + box.height - PRESS_HEIGHT - PRESS_REACH ||
        point.y > box.y + box.height + PRESS_REACH)
        return best;
    for (int64_t frame = track.first; frame < track.end; frame++) {
        double distance = fabs(x_of(&track, frame) + 1 - point.x);
        if (distance >= nearest || !timeline_has_press(timeline, frame)) continue;
        nearest = distance;
        best = frame;
    }
    return best;
}

static void fill(const Track *track, Box box, double radius, Color color) {
    draw_list_box(track->list, box, radius, color, NO_COLOR);
}

static void fill_span(const Track *track, int64_t from, int64_t to, Color color) {
    double left = x_of(track, from);
    fill(track, (Box){left, track->box.y, x_of(track, to) - left, track->box.height}, 0, color);
}

static void draw_spans(const Track *track, const Timeline *timeline) {
    int64_t origin, end;
    bool has_branch = timeline_branch(timeline, &origin, &end);
    if (!has_branch) origin = track->end;
    int64_t reached = timeline->moment < origin ? timeline->moment : origin;
    fill_span(track, track->first, track->end, THEME_SUNKEN);
    fill_span(track, track->first, origin, color_faded(THEME_BLUE, 0.14));
    fill_span(track, track->first, reached, color_faded(THEME_BLUE, 0.3));
    if (!has_branch) return;
    int64_t parted = timeline->difference.found ? timeline->difference.frame + 1 : end;
    fill_span(track, origin, parted, color_faded(THEME_GREEN, 0.45));
    fill_span(track, parted, end, color_faded(THEME_AMBER, 0.4));
}

static void draw_seconds(const Track *track, double frame_seconds) {
    enum { NARROWEST = 8 };
    double span = (double)(track->end - track->first) * frame_seconds;
    if (span <= 0 || track->box.width < 1) return;
    double apart = track->box.width / span;
    while (apart < NARROWEST) apart *= 10;
    for (int i = 1; i * apart < track->box.width; i++) {
        double x = round(track->box.x + track->box.width - i * apart);
        fill(track, (Box){x, track->box.y, 1, i % 5 ? 3 : 6}, 0, color_faded(THEME_TEXT, 0.25));
    }
}

static void draw_press(const Track *track, int64_t frame, double extra, Color color) {
    double top = track->box.y + track->box.height - 2 - PRESS_HEIGHT;
    Box mark = {x_of(track, frame), top, 2, PRESS_HEIGHT};
    fill(track, box_inset(mark, -extra, -extra), 0, color);
}

static void draw_presses(const Track *track, const Timeline *timeline) {
    double last = -1;
    for (int64_t frame = track->first; frame < track->end; frame++) {
        if (!timeline_has_press(timeline, frame) || x_of(track, frame) == last) continue;
        draw_press(track, frame, 0, color_faded(THEME_TEXT, 0.7));
        last = x_of(track, frame);
    }
    int64_t hovered = track_press_at(timeline, track->box, track->list->pointer);
    if (hovered >= 0) draw_press(track, hovered, 1, THEME_VIOLET);
}

static void draw_flag(const Track *track, int64_t moment, Color color) {
    double x = x_of(track, moment), y = track->box.y;
    fill(track, (Box){x - 1, y - 1, 2, track->box.height + 1}, 0, color);
    draw_list_triangle(track->list, (Point){x - 5, y - 6}, (Point){x + 5, y - 6}, (Point){x, y},
                       color);
}

void track_draw(const Playback *playback, DrawList *list, Box box) {
    const Timeline *timeline = playback->timeline;
    const PickedPress *press = &playback->press;
    Track track = track_of(timeline, list, box);
    fill(&track, box_inset(box, -1, -1), 2, THEME_EDGE);
    draw_spans(&track, timeline);
    if (press->is_picked)
        fill_span(&track, press->first, press->last + 1, color_faded(THEME_VIOLET, 0.7));
    draw_seconds(&track, timeline_frame_seconds(timeline));
    draw_presses(&track, timeline);
    if (timeline->away) draw_flag(&track, timeline_origin(timeline), THEME_GREEN);
    if (playback->looping) draw_flag(&track, playback_loop_end(playback), THEME_GREEN);
    if (timeline->difference.found) draw_flag(&track, timeline->difference.frame + 1, THEME_AMBER);
    double x = x_of(&track, timeline->moment);
    fill(&track, (Box){x - 3, box.y - 3, 6, box.height + 7}, 3, THEME_SUNKEN);
    fill(&track, (Box){x - 2, box.y - 2, 4, box.height + 5}, 2, THEME_TEXT);
}

void track_draw_band(const PickedPress *press, DrawList *list, Box box) {
    enum { LEAST_SIDE = 12, SPARE = 3 };
    int64_t before = press->frame - press->first, after = press->last - press->frame;
    int64_t side = (before > after ? before : after) + SPARE;
    if (side < LEAST_SIDE) side = LEAST_SIDE;
    double width = fmax(1, fmin(8, floor(box.width / (double)(2 * side + 1))));
    for (int64_t shift = -side; shift <= side && box.width >= width; shift++) {
        Box cell = cut_left(&box, width);
        if (width > 2) cell.width--;
        Color color = shift >= -before && shift <= after ? THEME_VIOLET : THEME_EDGE;
        draw_list_box(list, cell, 0, shift ? color : THEME_TEXT, NO_COLOR);
    }
}
