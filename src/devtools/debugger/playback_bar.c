#include "debugger/playback_bar.h"

#include <math.h>

#include "ui/card.h"

enum { INSET = 16, EDGE = 9, TRACK = 18, NOTE = 18, GAP = 8, MAX_HINTS = 7, STEADY_NOTES = 2 };

typedef struct KeyHint {
    const char *key, *text;
} KeyHint;

static bool has_branch(const Timeline *timeline) {
    int64_t first, end;
    return timeline_branch(timeline, &first, &end);
}

/* ---- The heading ---------------------------------------------------------------------------- */

static Color accent_of(const PlaybackBar *bar) {
    if (bar->failed) return THEME_RED;
    return has_branch(bar->playback->timeline) ? THEME_GREEN : THEME_BLUE;
}

static const char *title_of(const PlaybackBar *bar) {
    const Playback *playback = bar->playback;
    if (bar->failed) return "Error";
    if (!playback->timeline->away) return bar->still ? "Paused" : "Live";
    if (has_branch(playback->timeline)) return playback->looping ? "New code, looping" : "New code";
    return playback->looping ? "Looping" : bar->still ? "Rewound" : "Replaying";
}

static void draw_symbol(const PlaybackBar *bar, DrawList *list, Point at) {
    if (bar->still) {
        draw_list_box(list, (Box){at.x, at.y, 4, 12}, 1, accent_of(bar), NO_COLOR);
        draw_list_box(list, (Box){at.x + 7, at.y, 4, 12}, 1, accent_of(bar), NO_COLOR);
    } else {
        draw_list_triangle(list, at, (Point){at.x + 11, at.y + 6}, (Point){at.x, at.y + 12},
                           accent_of(bar));
    }
}

/* Fills `hints` in order of importance, ending with a zeroed entry. */
static void choose_hints(const PlaybackBar *bar, KeyHint hints[MAX_HINTS + 1]) {
    const Timeline *timeline = bar->playback->timeline;
    bool away = timeline->away, is_at_end = timeline->moment == timeline_end(timeline);
    bool is_kept = timeline_is_kept(timeline);
    if (!away && bar->failed) {
        if (is_kept) *hints++ = (KeyHint){"F7", "rewind"};
    } else if (!away && !bar->still) {
        *hints++ = (KeyHint){"F6", "pause"};
        if (is_kept) *hints++ = (KeyHint){"F7", "rewind"};
        *hints++ = (KeyHint){"F9", "speed"};
    } else {
        if (away) *hints++ = (KeyHint){"Enter", "take over"};
        if (!away || !(bar->failed || is_at_end))
            *hints++ = (KeyHint){"Space", !bar->still ? "pause" : away ? "replay" : "play"};
        *hints++ = (KeyHint){is_kept ? "← →" : "→", "step"};
        if (away) *hints++ = (KeyHint){"L", bar->playback->looping ? "stop" : "loop"};
        *hints++ = away ? (KeyHint){"Esc", "present"} : (KeyHint){"F9", "slow"};
        if (is_kept) *hints++ = (KeyHint){"↑ ↓", "presses"};
        if (is_kept) *hints++ = (KeyHint){"Tab", "fold"};
    }
    *hints = (KeyHint){0};
}

/* As many as fit, against the right edge. */
static void draw_hints(const PlaybackBar *bar, DrawList *list, Box row) {
    enum { AFTER_KEY = 5, AFTER_TEXT = 12 };
    KeyHint hints[MAX_HINTS + 1];
    choose_hints(bar, hints);
    double total = -AFTER_TEXT;
    size_t count = 0;
    for (; hints[count].key; count++) {
        double width = card_key_width(list, hints[count].key) + AFTER_KEY +
                       draw_list_width(list, STYLE_BODY, hints[count].text) + AFTER_TEXT;
        if (total + width > row.width) break;
        total += width;
    }
    cut_left(&row, row.width - total);
    for (size_t i = 0; i < count; i++) {
        card_key(list, &row, hints[i].key);
        cut_left(&row, AFTER_KEY);
        Box text = cut_left(&row, draw_list_width(list, STYLE_BODY, hints[i].text) + AFTER_TEXT);
        draw_list_text(list, &text, STYLE_BODY, THEME_MUTED, hints[i].text);
    }
}

static void print_seconds(Buffer *text, const Timeline *timeline, int64_t frames) {
    long long hundredths = llround((double)frames * timeline_frame_seconds(timeline) * 100);
    buffer_print(text, "%lld.%02lld s", hundredths / 100, hundredths % 100);
}

static void draw_heading(const PlaybackBar *bar, DrawList *list, Box row) {
    const Timeline *timeline = bar->playback->timeline;
    draw_symbol(bar, list, (Point){row.x, row.y + 5});
    cut_left(&row, 20);
    draw_list_text(list, &row, STYLE_CARD_TITLE, accent_of(bar), title_of(bar));
    cut_left(&row, 6);

    Buffer text = {0};
    if (timeline->away) {
        int64_t ago = timeline_end(timeline) - timeline->moment;
        buffer_print(&text, ago ? "−" : " ");
        print_seconds(&text, timeline, ago);
        buffer_print(&text, "  ");
    }
    buffer_print(&text, "frame %lld", (long long)timeline->moment);
    draw_list_text(list, &row, STYLE_MONO, THEME_TEXT, buffer_text(&text));
    cut_left(&row, 6);
    text.size = 0;
    if (bar->playback->halvings) buffer_print(&text, "1/%d speed", 1 << bar->playback->halvings);
    draw_list_text(list, &row, STYLE_BOLD, THEME_AMBER, buffer_text(&text));
    stance_buffer_free(&text);
    draw_hints(bar, list, row);
}

/* ---- Notes ---------------------------------------------------------------------------------- */

static int note_count(const PlaybackBar *bar) {
    const Timeline *timeline = bar->playback->timeline;
    int count = timeline->difference.found ? 2 : timeline->away;
    if (bar->playback->press.is_picked) count = 1;
    count += timeline->trouble.size > 0;
    if (!bar->steady) return count;
    int least = timeline_is_kept(timeline) ? STEADY_NOTES : 1;
    return count > least ? count : least;
}

/* Returns the rest of the note's row. */
static Box draw_label(DrawList *list, Box *notes, const char *label, Color color) {
    Box row = cut_top(notes, NOTE);
    Box cell = cut_left(&row, fmax(44, draw_list_width(list, STYLE_BOLD, label) + GAP));
    draw_list_text(list, &cell, STYLE_BOLD, color, label);
    return row;
}

static void draw_note(DrawList *list, Box *notes, const char *label, Color color,
                      const Buffer *words) {
    Buffer text = {0};
    buffer_add(&text, words->bytes, words->size);
    Box row = draw_label(list, notes, label, color);
    draw_list_text(list, &row, STYLE_MONO, text.size ? THEME_TEXT : THEME_MUTED,
                   text.size ? buffer_text(&text) : "nothing happened");
    stance_buffer_free(&text);
}

static void draw_press_note(const Playback *playback, DrawList *list, Box *notes) {
    const PickedPress *press = &playback->press;
    Box row = draw_label(list, notes, "Press", THEME_VIOLET);
    track_draw_band(press, list, box_inset(cut_right(&row, fmin(220, row.width / 4)), 0, 4));
    Buffer text = {0};
    long long frames = press->last - press->first + 1;
    if (!press->is_measured) {
        buffer_print(&text, "Trying it earlier and later…");
    } else if (frames == 1) {
        buffer_print(&text, "Only this frame leads to the same states.");
    } else {
        buffer_print(&text, "%lld frames (", frames);
        print_seconds(&text, playback->timeline, frames);
        buffer_print(&text, ") lead to the same states: %lld earlier to %lld later.",
                     (long long)(press->frame - press->first),
                     (long long)(press->last - press->frame));
    }
    draw_list_text(list, &row, STYLE_BODY, THEME_TEXT, buffer_text(&text));
    stance_buffer_free(&text);
}

static const char *advice_of(const Timeline *timeline) {
    int64_t first, end;
    if (timeline_branch(timeline, &first, &end))
        return end == timeline_end(timeline) ? "Every step came out as before."
                                             : "Every step is as before, so far.";
    if (timeline->away) return "Save an edit, and the same input plays again from the green flag.";
    if (timeline_is_kept(timeline)) return "Drag along the track, or click a step, to go back.";
    return "This game keeps no past. With save, restore and step callbacks it could be rewound.";
}

static void draw_notes(const PlaybackBar *bar, DrawList *list, Box notes) {
    const Timeline *timeline = bar->playback->timeline;
    if (timeline->trouble.size)
        draw_note(list, &notes, "No snapshot", THEME_RED, &timeline->trouble);
    if (bar->playback->press.is_picked) {
        draw_press_note(bar->playback, list, &notes);
    } else if (timeline->difference.found) {
        draw_note(list, &notes, "Then", THEME_MUTED, &timeline->difference.then);
        draw_note(list, &notes, "Now", THEME_AMBER, &timeline->difference.now);
    } else if (timeline->away || bar->steady) {
        Box row = cut_top(&notes, NOTE);
        draw_list_text(list, &row, STYLE_BODY, THEME_MUTED, advice_of(timeline));
    }
}

/* ---- The whole bar-------------------------------------------------------------------------- */

double playback_bar_height(const PlaybackBar *bar) {
    if (bar->folded) return CARD_MARGIN + 2 * EDGE + TRACK + 3;
    int notes = note_count(bar);
    double height = CARD_MARGIN + 2 * EDGE + KEY_CAP_HEIGHT + (notes ? GAP - 3 + notes * NOTE : 0);
    return timeline_is_kept(bar->playback->timeline) ? height + GAP + TRACK + 3 : height;
}

Box playback_bar_draw(const PlaybackBar *bar, DrawList *list, Box screen) {
    double height = playback_bar_height(bar);
    Box card = {screen.x + CARD_MARGIN, round(screen.y + screen.height - height),
                round(screen.width) - 2 * CARD_MARGIN, height - CARD_MARGIN};
    card_frame(list, card, accent_of(bar), 1);
    Box area = box_inset(card, INSET, EDGE), track = {0};
    cut_left(&area, 2);
    /* The track is lowest, so it stays under the mouse as notes come and go. */
    if (timeline_is_kept(bar->playback->timeline)) {
        cut_bottom(&area, 3);
        track = cut_bottom(&area, TRACK);
        track_draw(bar->playback, list, track);
    }
    if (bar->folded) return track;
    draw_heading(bar, list, cut_top(&area, KEY_CAP_HEIGHT));
    cut_top(&area, GAP - 3);
    draw_notes(bar, list, area);
    return track;
}
