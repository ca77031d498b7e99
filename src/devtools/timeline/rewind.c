#include "timeline/rewind.h"

#include <math.h>

#include "window/window_state.h"

/* So that the window still answers, and shows how far a long seek has come. */
#define LONGEST_SEEK 0.05

enum { MAX_HALVINGS = 3, REPEATS_TO_SPEED_UP = 6, FASTEST_SCRUB = 16, TRACK_REACH = 12 };

static Timeline *timeline_of(Window *window) {
    return &window->rewind.timeline;
}

static bool has_tools(const Window *window) {
    return window->run.started && stance_tools_conf(window->run.session.host)->tools;
}

/* ---- Playing -------------------------------------------------------------------------------- */

double rewind_frame_seconds(const Window *window) {
    return ldexp(run_frame_seconds(&window->run), window->rewind.halvings);
}

static bool is_at_end(const Timeline *timeline) {
    return timeline->moment == timeline_end(timeline);
}

static int64_t loop_end_of(const Rewind *rewind) {
    return rewind->loop_end > timeline_origin(&rewind->timeline) ? rewind->loop_end
                                                                 : timeline_end(&rewind->timeline);
}

void rewind_frame(Window *window) {
    Rewind *rewind = &window->rewind;
    Timeline *timeline = &rewind->timeline;
    if (rewind->looping && timeline->moment >= loop_end_of(rewind)) timeline_again(timeline);
    if (!timeline_frame(timeline)) window_set_paused(window, true);
}

void rewind_after_edit(Window *window) {
    Timeline *timeline = timeline_of(window);
    window->rewind.seeking = window->rewind.dragging = false;
    timeline_after_edit(timeline);
    window->rewind.looping &= timeline->away;
    if (!has_tools(window)) window->rewind.halvings = 0;
    if (timeline->away || !has_tools(window)) window_set_paused(window, false);
    window_follow_stillness(window);
}

static void arrive_in_present(Window *window) {
    window->rewind.seeking = window->rewind.dragging = window->rewind.looping = false;
    window_heed_errors(window);
    window_follow_stillness(window);
}

void rewind_settle(Window *window) {
    if (!timeline_of(window)->away) return;
    timeline_take_over(timeline_of(window));
    arrive_in_present(window);
}

bool rewind_take_over(Window *window) {
    rewind_settle(window);
    window_set_paused(window, false);
    devices_tell_again(&window->devices);
    return true;
}

bool rewind_toggle_pause(Window *window) {
    if (window->paused && is_at_end(timeline_of(window)) && !window->rewind.looping)
        return rewind_take_over(window);
    window_set_paused(window, !window->paused);
    return true;
}

bool rewind_slow_down(Window *window) {
    window->rewind.halvings = (window->rewind.halvings + 1) % (MAX_HALVINGS + 1);
    window_follow_stillness(window);
    return true;
}

static void toggle_loop(Window *window) {
    if (!timeline_of(window)->away) return;
    window->rewind.looping = !window->rewind.looping;
    if (!window->rewind.looping) return;
    window->rewind.loop_end = timeline_of(window)->moment;
    timeline_again(timeline_of(window));
    window_set_paused(window, false);
}

static void return_to_present(Window *window) {
    window_set_paused(window, true);
    timeline_return(timeline_of(window));
    arrive_in_present(window);
}

/* ---- Scrubbing ------------------------------------------------------------------------------ */

static void aim_at(Window *window, int64_t moment) {
    Rewind *rewind = &window->rewind;
    int64_t first = timeline_first(&rewind->timeline), end = timeline_end(&rewind->timeline);
    window_set_paused(window, true);
    rewind->goal = moment < first ? first : moment > end ? end : moment;
    rewind->seeking = true;
}

void rewind_seek(Window *window) {
    Rewind *rewind = &window->rewind;
    if (!rewind->seeking) return;
    rewind->seeking = !timeline_seek(&rewind->timeline, rewind->goal, LONGEST_SEEK);
    window->stale = true;
    window_heed_errors(window);
}

/* Only a key that went down here repeats here: one held since before the pause was the game's. */
static void step(Window *window, const SDL_KeyboardEvent *event, int direction) {
    Rewind *rewind = &window->rewind;
    if (event->repeat && rewind->held != event->keysym.sym) return;
    rewind->held = event->keysym.sym;
    rewind->repeats = event->repeat ? rewind->repeats + 1 : 0;
    if (direction > 0 && !rewind->timeline.away && !rewind->seeking) {
        window_set_paused(window, true);
        if (!window->stopped && !run_is_over(&window->run)) rewind_frame(window);
        return;
    }
    int faster = rewind->repeats / REPEATS_TO_SPEED_UP;
    double frames = event->keysym.mod & KMOD_SHIFT ? 1 / fmax(run_frame_seconds(&window->run), 1e-6)
                                                   : fmin(1 + faster, FASTEST_SCRUB);
    int64_t from = rewind->seeking ? rewind->goal : rewind->timeline.moment;
    aim_at(window, from + direction * (int64_t)fmax(1, round(frames)));
}

static void drag_to(Window *window, int x) {
    const Timeline *timeline = timeline_of(window);
    Box track = window->rewind.track;
    double span = (double)(timeline_end(timeline) - timeline_first(timeline));
    aim_at(window, timeline_first(timeline) + llround((x - track.x) / track.width * span));
}

/* ---- Events --------------------------------------------------------------------------------- */

static bool take_bar_key(Window *window, const SDL_KeyboardEvent *event) {
    Timeline *timeline = timeline_of(window);
    if (event->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) return false;
    SDL_Keycode key = event->keysym.sym;
    if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        step(window, event, key == SDLK_LEFT ? -1 : 1);
        return true;
    }
    if (event->repeat) return false;
    switch (key) {
    case SDLK_HOME: aim_at(window, timeline_first(timeline)); return true;
    case SDLK_END: aim_at(window, timeline_end(timeline)); return true;
    case SDLK_SPACE: return rewind_toggle_pause(window);
    case SDLK_RETURN: return rewind_take_over(window);
    case SDLK_ESCAPE: return_to_present(window); return true;
    case SDLK_TAB: window->rewind.folded = !window->rewind.folded; return true;
    case SDLK_l: toggle_loop(window); return true;
    case SDLK_d:
        if (timeline->difference.found) aim_at(window, timeline->difference.frame + 1);
        return timeline->difference.found;
    default: return false;
    }
}

static bool take_key(Window *window, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym;
    if (key == SDLK_F7 || key == SDLK_F8) {
        step(window, event, key == SDLK_F7 ? -1 : 1);
        return true;
    }
    /* Not on an error alone, which comes while the player's hands are on these very keys. */
    return (window->paused || timeline_of(window)->away) && take_bar_key(window, event);
}

static bool take_button(Window *window, const SDL_MouseButtonEvent *event) {
    Box track = window->rewind.track;
    bool is_on_track = track.width > 0 && event->x >= track.x - TRACK_REACH &&
                       event->x <= track.x + track.width + TRACK_REACH &&
                       event->y >= track.y - TRACK_REACH &&
                       event->y <= track.y + track.height + TRACK_REACH;
    if (event->button != SDL_BUTTON_LEFT || !is_on_track) return false;
    window->rewind.dragging = true;
    drag_to(window, event->x);
    return true;
}

static bool history(Window *window, const SDL_Event *event) {
    Rewind *rewind = &window->rewind;
    switch (event->type) {
    case SDL_KEYDOWN: return take_key(window, &event->key);
    case SDL_MOUSEBUTTONDOWN: return take_button(window, &event->button);
    case SDL_MOUSEMOTION:
        if (rewind->dragging) drag_to(window, event->motion.x);
        return rewind->dragging;
    case SDL_MOUSEBUTTONUP: rewind->dragging = false; return false;
    case SDL_KEYUP:
        if (event->key.keysym.sym == rewind->held) rewind->held = SDLK_UNKNOWN;
        return false;
    default: return false;
    }
}

static bool is_step_key(SDL_Keycode key) {
    return key == SDLK_F7 || key == SDLK_F8 || key == SDLK_LEFT || key == SDLK_RIGHT;
}

bool rewind_take(Window *window, const SDL_Event *event) {
    if (!has_tools(window)) return false;
    /* Steps add up into one seek, but any other key acts on the moment that they asked for. */
    if (event->type == SDL_KEYDOWN && !is_step_key(event->key.keysym.sym)) rewind_seek(window);
    bool taken = history(window, event);
    /* The space that resumes play is no more the game's as text than as a key. */
    if (taken && event->type == SDL_KEYDOWN) SDL_FlushEvent(SDL_TEXTINPUT);
    window->stale |= taken;
    return taken;
}

/* ---- The bar -------------------------------------------------------------------------------- */

static bool describe_bar(const Window *window, Bar *bar) {
    const Rewind *rewind = &window->rewind;
    *bar = (Bar){
        .timeline = &rewind->timeline,
        .still = window_is_still(window),
        .failed = window->stopped,
        .looping = rewind->looping,
        .loop_end = loop_end_of(rewind),
        .folded = rewind->folded && timeline_is_kept(&rewind->timeline),
        .halvings = rewind->halvings,
    };
    if (!has_tools(window)) return false;
    return window->paused || rewind->timeline.away || rewind->halvings ||
           (window->stopped && timeline_is_kept(&rewind->timeline));
}

Point rewind_room(const Window *window, Point screen) {
    Bar bar;
    if (describe_bar(window, &bar)) screen.y -= bar_height(&bar);
    return screen;
}

void rewind_draw(Window *window, Canvas *canvas, Point screen) {
    Bar bar;
    window->rewind.track = (Box){0};
    if (!describe_bar(window, &bar)) return;
    Box track = bar_draw(&bar, canvas, screen);
    int height = 0;
    SDL_GetWindowSize(window->display.window, NULL, &height);
    double scale = height / screen.y;
    window->rewind.track =
        (Box){track.x * scale, track.y * scale, track.width * scale, track.height * scale};
}
