/* The timeline in the window: its keys, the mouse on its bar, and what plays after an edit. */
#ifndef STANCE_REWIND_H
#define STANCE_REWIND_H

#include <SDL.h>

#include "timeline/timeline_bar.h"

struct Window;

/* All zeroes is one that is not open yet. */
typedef struct Rewind {
    Timeline timeline;
    int halvings; /* of the speed */
    bool looping, folded;
    int64_t loop_end; /* if it lies after the origin; else a loop runs to the end */
    bool seeking;     /* towards `goal`, which may take several turns of the loop */
    int64_t goal;
    SDL_Keycode held; /* the key that is scrubbing */
    int repeats;      /* of that key */
    bool dragging;
    Box track; /* as last drawn, in the window's points; empty if it was not */
} Rewind;

/* Acts on an event that is the timeline's, and returns true: the game must then not hear it. */
bool rewind_take(struct Window *window, const SDL_Event *event);

/* Once a turn of the loop, after the events: goes where they asked. */
void rewind_seek(struct Window *window);

/* Plays one frame, live or of the past. */
void rewind_frame(struct Window *window);

/* The real time that a frame takes. */
double rewind_frame_seconds(const struct Window *window);

/* Call it in place of timeline_after_edit. */
void rewind_after_edit(struct Window *window);

/* Makes this moment the present. Call it before changing the game by hand. */
void rewind_settle(struct Window *window);

/* Draws the bar if it is wanted. Other overlays fit in the room that it leaves above itself. */
void rewind_draw(struct Window *window, Canvas *canvas, Point screen);
Point rewind_room(const struct Window *window, Point screen);

/* For the table of shortcuts. Stepping is in rewind_take, since its keys repeat. */
bool rewind_toggle_pause(struct Window *window);
bool rewind_slow_down(struct Window *window);
bool rewind_take_over(struct Window *window);

#endif
