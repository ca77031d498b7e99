/* The inspector's place at the right of the window: its share of the screen and of SDL's events,
 * and the passing of what it asks for. While it is closed each function returns at once, and it
 * does not hear the trace. */
#ifndef STANCE_DOCK_H
#define STANCE_DOCK_H

#include <SDL.h>

#include "inspector/inspector.h"

struct Window;

/* All zeroes is a closed one. */
typedef struct Dock {
    Inspector inspector;
    bool open;
    bool saw_error;                  /* that has stopped play */
    Box area;                        /* in the window's points */
    double scale;                    /* points to one of the inspector's units */
    bool has_mouse;                  /* the left button went down here */
    SDL_Point size_before, size_set; /* of the window, which grows to make room */
} Dock;

/* For the table of shortcuts. */
bool dock_toggle(struct Window *window);

/* For good, and before the last screenshot is drawn. */
void dock_close(struct Window *window);

/* Acts on an event that is the inspector's, and returns true: nothing else may then hear it. */
bool dock_take(struct Window *window, const SDL_Event *event);

/* After each frame, and before the game is drawn: pauses if a state asked for it, and keeps the
 * game's picture out of the inspector's room. */
void dock_follow(struct Window *window);

/* After the other overlays. */
void dock_draw(struct Window *window);

#endif
