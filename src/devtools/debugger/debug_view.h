/* One view of a debugger: its own inspector, the cards, and the handling of keys and mouse. */
#ifndef STANCE_DEBUG_VIEW_H
#define STANCE_DEBUG_VIEW_H

#include "debugger/debugger.h"

/* Must not be moved in memory while open. */
typedef struct DebugView {
    Debugger *debugger;
    Inspector inspector;
    bool shows_inspector;
    bool owns_keyboard; /* no game shares the keyboard */
    DrawList cards;     /* the error, the bar and the toast */

    Box inspector_area, track; /* as last laid out */
    bool folded;               /* whether the bar is folded */
    bool button_down;
    enum { DRAG_NONE, DRAG_INSPECTOR, DRAG_TRACK, DRAG_PRESS } drag; /* where the drag began */
    stance_debug_key held;                                           /* the key that is scrubbing */
    int repeats;                                                     /* how often it has repeated */
} DebugView;

void debug_view_open(DebugView *view, Debugger *debugger, TextMeasure measure);

/* Resumes the game if this view was the last to pause or rewind it. */
void debug_view_close(DebugView *view);

void debug_view_show_inspector(DebugView *view, bool shown);

/* ---- Layout --------------------------------------------------------------------------------- */

/* For the player: `cards` over a game's picture, and the inspector's list beside it. */
void debug_view_lay_out_cards(DebugView *view, Box screen, bool with_bar);
void debug_view_lay_out_inspector(DebugView *view, Box area);

/* Lays everything out in one area, into `cards`: the error on top, the inspector, then the bar. */
void debug_view_lay_out_all(DebugView *view, Box area);

/* ---- Input: each returns whether the tools consumed it -------------------------------------- */

/* The pointer is given in the units of each list. */
bool debug_view_mouse(DebugView *view, Point on_cards, Point on_inspector, bool down);
bool debug_view_wheel(DebugView *view, double notches);
bool debug_view_key(DebugView *view, stance_debug_key key, bool shift, bool repeat);
bool debug_view_text(DebugView *view, const char *text);

static inline bool debug_view_wants_text(const DebugView *view) {
    return view->shows_inspector && view->inspector.focus != TEXT_BOX_NONE;
}

#endif
