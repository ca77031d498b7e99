/* Draws a timeline as a bar along the bottom of the window. */
#ifndef STANCE_TIMELINE_BAR_H
#define STANCE_TIMELINE_BAR_H

#include "timeline/timeline.h"

typedef struct Bar {
    const Timeline *timeline;
    bool still, failed, looping;
    bool folded; /* to the track alone, so that it hides little of the game */
    int64_t loop_end;
    int halvings; /* of the speed */
} Bar;

/* With the margin below it. */
double bar_height(const Bar *bar);

/* Returns where the track is: timeline_first at its left, and timeline_end at its right. */
Box bar_draw(const Bar *bar, Canvas *canvas, Point screen);

#endif
