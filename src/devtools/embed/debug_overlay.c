/* The tools inside a game's own window: returns their shapes to the game, and takes its input. */
#include <math.h>

#include "embed/debug_state.h"

static double finite_or_zero(float number) {
    return isfinite(number) ? fmax(-MAX_COORDINATE, fmin(MAX_COORDINATE, number)) : 0;
}

void stance_debug_show(stance_debug *debug, stance_debug_box area, stance_debug_measure measure) {
    if (!debug) return;
    TextMeasure text = {measure, debug->game.config.context};
    debug->area = box_inset((Box){finite_or_zero(area.x), finite_or_zero(area.y),
                                  finite_or_zero(area.width), finite_or_zero(area.height)},
                            0, 0);
    if (!debug->is_shown) debug_view_open(&debug->view, &debug->debugger, text);
    debug->is_shown = debug->view.inspector.can_close = true;
    debug->view.cards.measure = debug->view.inspector.draw_list.measure = text;
    debug_view_show_inspector(&debug->view, true);
}

void stance_debug_hide(stance_debug *debug) {
    if (!stance_debug_is_shown(debug)) return;
    debug_end_live_frame(debug);
    debug_view_close(&debug->view);
    debug->is_shown = false;
    debug->left_at = stance_time(debug->game.host);
}

bool stance_debug_is_shown(const stance_debug *debug) {
    return debug && debug->is_shown;
}

const stance_debug_shape *stance_debug_shape_at(stance_debug *debug, size_t index) {
    if (!stance_debug_is_shown(debug)) return NULL;
    if (index == 0) debug_view_lay_out_all(&debug->view, debug->area);
    if (index >= debug->view.cards.commands.count) return NULL;
    debug->shape = draw_list_shape(&debug->view.cards, index);
    return &debug->shape;
}

/* ---- Input ---------------------------------------------------------------------------------- */

static bool begin_input(stance_debug *debug) {
    if (stance_debug_is_shown(debug)) debug_end_live_frame(debug);
    return stance_debug_is_shown(debug);
}

static bool end_input(stance_debug *debug, bool taken) {
    debug->left_at = stance_time(debug->game.host);
    if (debug->view.inspector.requests.close) stance_debug_hide(debug);
    return taken;
}

bool stance_debug_mouse(stance_debug *debug, float x, float y, bool down) {
    if (!begin_input(debug)) return false;
    Point at = {finite_or_zero(x), finite_or_zero(y)};
    bool is_games_drag = debug->view.button_down && debug->view.drag == DRAG_NONE;
    bool taken = debug_view_mouse(&debug->view, at, at, down);
    return end_input(debug, taken || (box_holds(debug->area, at) && !is_games_drag));
}

bool stance_debug_wheel(stance_debug *debug, float notches_up) {
    return stance_debug_is_shown(debug) &&
           debug_view_wheel(&debug->view, finite_or_zero(notches_up));
}

bool stance_debug_press(stance_debug *debug, stance_debug_key key, bool shift, bool repeat) {
    return begin_input(debug) && end_input(debug, debug_view_key(&debug->view, key, shift, repeat));
}

bool stance_debug_type(stance_debug *debug, const char *text) {
    return stance_debug_is_shown(debug) && text && debug_view_text(&debug->view, text);
}

bool stance_debug_wants_text(const stance_debug *debug) {
    return stance_debug_is_shown(debug) && debug_view_wants_text(&debug->view);
}
