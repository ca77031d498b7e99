/* The timeline as a bar along the bottom of the window. */
#ifndef STANCE_PLAYBACK_BAR_H
#define STANCE_PLAYBACK_BAR_H

#include "debugger/playback.h"
#include "ui/draw_list.h"

typedef struct PlaybackBar {
    const Playback *playback;
    bool still, failed;
    bool folded; /* only the track shows, to hide little of the game */
    bool steady; /* reserve room for notes, so the layout above does not jump */
} PlaybackBar;

/* Includes the bottom margin. */
double playback_bar_height(const PlaybackBar *bar);

/* At the bottom of `screen`. Returns where the track is, or an empty box. */
Box playback_bar_draw(const PlaybackBar *bar, DrawList *list, Box screen);

/* ---- playback_track.c: timeline_first is at the left, and timeline_end at the right --------- */

void track_draw(const Playback *playback, DrawList *list, Box box);
int64_t track_moment_at(const Timeline *timeline, Box track, double x);

/* The frame of the press whose mark is at a point, or -1. */
int64_t track_press_at(const Timeline *timeline, Box box, Point point);

/* The frames around the picked press, enlarged: a frame is too narrow to see on the track. */
void track_draw_band(const PickedPress *press, DrawList *list, Box box);

#endif
