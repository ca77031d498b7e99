#include "debugger/debug_view.h"

#include <math.h>

#include "debugger/playback_bar.h"
#include "panes/inspector_view.h"
#include "system.h"
#include "ui/card.h"

enum { REPEATS_TO_SPEED_UP = 6, FASTEST_SCRUB = 16, TRACK_REACH = 12 };

void debug_view_open(DebugView *view, Debugger *debugger, TextMeasure measure) {
    *view = (DebugView){.debugger = debugger, .cards = {.measure = measure, .pointer = {-1, -1}}};
    inspector_init(&view->inspector, &debugger->game, measure);
}

void debug_view_close(DebugView *view) {
    Debugger *debugger = view->debugger;
    debug_view_show_inspector(view, false);
    if (debugger->controller == &view->inspector) {
        debugger->controller = NULL;
        playback_release(&debugger->playback);
    }
    inspector_free(&view->inspector);
    draw_list_free(&view->cards);
}

void debug_view_show_inspector(DebugView *view, bool shown) {
    Inspector *inspector = &view->inspector;
    if (shown == view->shows_inspector) return;
    view->shows_inspector = shown;
    view->debugger->changed = true;
    if (shown) {
        debugger_show(view->debugger, inspector);
        return;
    }
    debugger_hide(view->debugger, inspector);
    inspector_release(inspector);
    inspector->focus = TEXT_BOX_NONE;
    inspector->requests.close = false;
    inspector->status.size = 0;
    view->inspector_area = (Box){0};
    view->drag = DRAG_NONE;
}

/* ---- Layout --------------------------------------------------------------------------------- */

static PlaybackBar bar_of(const DebugView *view) {
    const Playback *playback = &view->debugger->playback;
    bool failed = debugger_has_failed(view->debugger);
    return (PlaybackBar){.playback = playback,
                         .still = playback->paused || failed,
                         .failed = failed,
                         .folded = view->folded && timeline_is_kept(playback->timeline)};
}

static bool is_bar_needed(const PlaybackBar *bar) {
    const Playback *playback = bar->playback;
    return playback->paused || playback->timeline->away || playback->halvings ||
           (bar->failed && timeline_is_kept(playback->timeline));
}

void debug_view_lay_out_cards(DebugView *view, Box screen, bool with_bar) {
    DrawList *cards = &view->cards;
    PlaybackBar bar = bar_of(view);
    Box room = screen;
    with_bar &= is_bar_needed(&bar);
    if (with_bar) cut_bottom(&room, playback_bar_height(&bar));
    draw_list_begin(cards, screen);
    ErrorCard error;
    if (debugger_error(view->debugger, &error) && error.stops_play) {
        card_backdrop(cards, screen);
        error_card_draw(&error, cards, room);
    } else if (error.text) {
        error_card_draw_banner(&error, cards, room);
    }
    view->track = with_bar ? playback_bar_draw(&bar, cards, screen) : (Box){0};
    /* Many games show their keys along the bottom. */
    room.height = fmin(room.height, screen.height * 7 / 8);
    toast_draw(&view->debugger->game.messages, cards, room, stance_system_clock());
}

void debug_view_lay_out_inspector(DebugView *view, Box area) {
    debugger_follow(view->debugger);
    view->inspector_area = area;
    inspector_lay_out(&view->inspector, area);
}

void debug_view_lay_out_all(DebugView *view, Box area) {
    DrawList *cards = &view->cards;
    PlaybackBar bar = bar_of(view);
    bar.steady = true;
    draw_list_begin(cards, area);
    draw_list_box(cards, area, 0, THEME_BACK, NO_COLOR);
    view->track = playback_bar_draw(&bar, cards, area);
    cut_bottom(&area, playback_bar_height(&bar));
    ErrorCard error;
    if (debugger_error(view->debugger, &error))
        cut_top(&area, error_card_draw_banner(&error, cards, area));
    debug_view_lay_out_inspector(view, box_inset(area, 4, 0));
    draw_list_append(cards, &view->inspector.draw_list);
    cut_bottom(&area, CARD_MARGIN); /* clear of the inspector's status line */
    toast_draw(&view->debugger->game.messages, cards, area, stance_system_clock());
}

/* ---- The mouse ------------------------------------------------------------------------------ */

static Playback *take_control(DebugView *view) {
    view->debugger->controller = &view->inspector;
    view->debugger->changed = true;
    return &view->debugger->playback;
}

/* Lays out again at once, since the next event may arrive before the next draw. */
static void after_inspector_input(DebugView *view) {
    debug_view_lay_out_inspector(view, view->inspector_area);
    view->debugger->changed = true;
}

static void press_button(DebugView *view, bool is_on_inspector) {
    Point point = view->cards.pointer;
    if (view->shows_inspector) {
        (is_on_inspector ? inspector_press : inspector_leave)(&view->inspector);
        after_inspector_input(view);
    }
    if (is_on_inspector) {
        view->drag = DRAG_INSPECTOR;
    } else if (view->track.width > 0 &&
               box_holds(box_inset(view->track, -TRACK_REACH, -TRACK_REACH), point)) {
        int64_t press = track_press_at(view->debugger->setup.timeline, view->track, point);
        view->drag = press < 0 ? DRAG_TRACK : DRAG_PRESS;
        if (press >= 0) playback_pick_press(take_control(view), press);
    }
}

bool debug_view_mouse(DebugView *view, Point on_cards, Point on_inspector, bool down) {
    const Timeline *timeline = view->debugger->setup.timeline;
    bool was_on_inspector = box_holds(view->inspector_area, view->inspector.draw_list.pointer);
    bool is_on_inspector = box_holds(view->inspector_area, on_inspector);
    view->debugger->changed |= was_on_inspector || is_on_inspector || view->track.width > 0;
    view->cards.pointer = on_cards;
    inspector_point(&view->inspector, on_inspector);
    if (down && !view->button_down) press_button(view, is_on_inspector);
    if (down && view->drag == DRAG_PRESS && track_press_at(timeline, view->track, on_cards) < 0)
        view->drag = DRAG_TRACK;
    if (down && view->drag == DRAG_TRACK && view->track.width > 0)
        playback_seek(take_control(view), track_moment_at(timeline, view->track, on_cards.x));
    /* A drag stays with the widget where it began. */
    bool is_taken = view->drag != DRAG_NONE || (is_on_inspector && !down && !view->button_down);
    view->button_down = down;
    if (!down) {
        inspector_release(&view->inspector);
        view->drag = DRAG_NONE;
    }
    return is_taken;
}

bool debug_view_wheel(DebugView *view, double notches) {
    if (!box_holds(view->inspector_area, view->inspector.draw_list.pointer)) return false;
    inspector_wheel(&view->inspector, notches);
    view->debugger->changed = true;
    return true;
}

/* ---- Keys ----------------------------------------------------------------------------------- */

bool debug_view_text(DebugView *view, const char *text) {
    if (!debug_view_wants_text(view)) return false;
    inspector_type(&view->inspector, text);
    view->debugger->changed = true;
    return true;
}

/* Ignores repeats of a key that was already held before the pause: that key was for the game. */
static void scrub(DebugView *view, stance_debug_key key, bool shift, bool repeat) {
    if (repeat && view->held != key) return;
    view->held = key;
    view->repeats = repeat && view->repeats < INT16_MAX ? view->repeats + 1 : 0;
    int faster = view->repeats / REPEATS_TO_SPEED_UP;
    double frames = shift ? 1 / fmax(timeline_frame_seconds(view->debugger->setup.timeline), 1e-6)
                          : fmin(1 + faster, FASTEST_SCRUB);
    bool back = key == STANCE_DEBUG_KEY_LEFT || key == STANCE_DEBUG_KEY_F7;
    playback_step(take_control(view), (back ? -1 : 1) * (int64_t)fmax(1, round(frames)));
}

static bool is_function_key(stance_debug_key key) {
    return key >= STANCE_DEBUG_KEY_F6 && key <= STANCE_DEBUG_KEY_F10;
}

static bool press_bar_key(DebugView *view, stance_debug_key key) {
    Playback *playback = &view->debugger->playback;
    const Timeline *timeline = playback->timeline;
    switch (key) {
    case STANCE_DEBUG_KEY_UP: playback_pick_next_press(playback, -1); break;
    case STANCE_DEBUG_KEY_DOWN: playback_pick_next_press(playback, 1); break;
    case STANCE_DEBUG_KEY_HOME: playback_seek(playback, timeline_first(timeline)); break;
    case STANCE_DEBUG_KEY_END: playback_seek(playback, timeline_end(timeline)); break;
    case STANCE_DEBUG_KEY_F6:
    case STANCE_DEBUG_KEY_SPACE: playback_toggle_pause(playback); break;
    case STANCE_DEBUG_KEY_F9: playback_slow_down(playback); break;
    case STANCE_DEBUG_KEY_F10:
    case STANCE_DEBUG_KEY_ENTER: playback_take_over(playback); break;
    case STANCE_DEBUG_KEY_ESCAPE:
        if (playback->paused || timeline->away) playback_return(playback);
        break;
    case STANCE_DEBUG_KEY_TAB: view->folded = !view->folded; break;
    case STANCE_DEBUG_KEY_L: playback_toggle_loop(playback); break;
    case STANCE_DEBUG_KEY_D:
        if (!timeline->difference.found) return false;
        playback_seek(playback, timeline->difference.frame + 1);
        break;
    default: return false;
    }
    take_control(view);
    return true;
}

bool debug_view_key(DebugView *view, stance_debug_key key, bool shift, bool repeat) {
    Playback *playback = &view->debugger->playback;
    if (!repeat) view->held = STANCE_DEBUG_KEY_OTHER;
    if (debug_view_wants_text(view) && !is_function_key(key)) {
        inspector_key(&view->inspector, key);
        after_inspector_input(view);
        return true;
    }
    if (view->debugger->status.not_started) return false;
    /* An error alone does not capture these keys: the player may still be pressing them to play. */
    if (!is_function_key(key) && !view->owns_keyboard && !playback->paused &&
        !playback->timeline->away)
        return false;
    if (key == STANCE_DEBUG_KEY_LEFT || key == STANCE_DEBUG_KEY_RIGHT ||
        key == STANCE_DEBUG_KEY_F7 || key == STANCE_DEBUG_KEY_F8) {
        scrub(view, key, shift, repeat);
        return true;
    }
    if (repeat) return is_function_key(key);
    /* Frame steps merge into one seek. Finish it first, so that any other key acts on its goal. */
    if (playback->seeking) debugger_update(view->debugger);
    return press_bar_key(view, key);
}
