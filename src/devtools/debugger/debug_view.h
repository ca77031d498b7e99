/* One place where a debugger is seen: its own inspector, the cards, and what the user's keys and
 * mouse do there. */
#ifndef STANCE_DEBUG_VIEW_H
#define STANCE_DEBUG_VIEW_H

#include "debugger/debugger.h"

/* It may not move while it is open. */
typedef struct DebugView {
    Debugger *debugger;
    Inspector inspector;
    bool shows_inspector;
    bool owns_keyboard; /* no game wants its keys */
    DrawList cards;     /* the error, the bar and the toast */

    Box inspector_area, track; /* as last laid out */
    bool folded;               /* the bar is */
    bool button_down;
    enum { DRAG_NONE, DRAG_INSPECTOR, DRAG_TRACK, DRAG_PRESS } drag; /* where it went down */
    stance_debug_key held;                                           /* the key that is scrubbing */
    int repeats;                                                     /* of that key */
} DebugView;

void debug_view_open(DebugView *view, Debugger *debugger, TextMeasure measure);

/* If it was the last to pause or rewind the game, that plays on. */
void debug_view_close(DebugView *view);

void debug_view_show_inspector(DebugView *view, bool shown);

/* ---- Layout --------------------------------------------------------------------------------- */

/* For the player: `cards` over a game's picture, and the inspector's list beside it. */
void debug_view_lay_out_cards(DebugView *view, Box screen, bool with_bar);
void debug_view_lay_out_inspector(DebugView *view, Box area);

/* All in one area, and all in `cards`: the error on top, the inspector, and the bar below. */
void debug_view_lay_out_all(DebugView *view, Box area);

/* ---- Input: each returns whether it was the tools' ------------------------------------------ */

/* The pointer is given in the units of each list. */
bool debug_view_mouse(DebugView *view, Point on_cards, Point on_inspector, bool down);
bool debug_view_wheel(DebugView *view, double notches);
bool debug_view_key(DebugView *view, stance_debug_key key, bool shift, bool repeat);
bool debug_view_text(DebugView *view, const char *text);

static inline bool debug_view_wants_text(const DebugView *view) {
    return view->shows_inspector && view->inspector.focus != TEXT_BOX_NONE;
}

#endif
