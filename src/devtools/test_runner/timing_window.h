/* `window(fn)`: finds how many frames late a press can be with `fn` still returning true.
 *
 * Nothing is saved and restored. For each delay the test runs again from its start, in a fresh
 * world, up to that call: such a run is a probe. So the test's locals, its stand-ins and its bodies
 * are all as they were, and the test itself goes on as if the moment had never been played. */
#ifndef STANCE_TIMING_WINDOW_H
#define STANCE_TIMING_WINDOW_H

#include "append.h"

enum { LONGEST_DELAY = 600 };

typedef struct TimingWindow {
    LIST(int) delays; /* for which `fn` returned true */
} TimingWindow;

/* What the runs of one test have found so far. All zeroes is the start. */
typedef struct WindowSearch {
    LIST(TimingWindow) found; /* for each call of `window`, in turn */
    bool is_probing;
    TimingWindow partial; /* results so far for the next call */
    int delay;            /* the delay being probed */
} WindowSearch;

/* The press that a probe holds back, and its release. */
typedef struct ShiftedPress {
    Buffer name; /* empty until `fn` presses something */
    bool is_pressed, is_released;
    int frames;        /* played since `fn` asked for the press */
    int release_frame; /* on the same count, or -1 until `fn` releases */
} ShiftedPress;

/* Call when a run reaches a `window` call that has no result yet. */
void window_search_begin(WindowSearch *search);

/* A probe has ended, `frames` after the press was asked for. The search ends with the last delay
 * that leaves a frame to play. */
void window_search_report(WindowSearch *search, bool holds, int frames);

void window_search_free(WindowSearch *search);

#endif
