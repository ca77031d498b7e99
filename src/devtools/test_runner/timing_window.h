/* `window(fn)`: by how many frames a press may come late, and `fn` still return true.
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
    TimingWindow partial; /* of the next call */
    int delay;            /* that is being probed */
} WindowSearch;

/* The press that a probe holds back, and its release. */
typedef struct ShiftedPress {
    Buffer name; /* empty until `fn` presses something */
    bool is_pressed, is_released;
    int frames;        /* played since `fn` asked for the press */
    int release_frame; /* in that count, or -1 while `fn` has not asked for it */
} ShiftedPress;

/* A run has met a call of `window` that has no answer yet. */
void window_search_begin(WindowSearch *search);

/* A probe has ended, `frames` after the press was asked for. The search ends with the last delay
 * that leaves a frame to play. */
void window_search_report(WindowSearch *search, bool holds, int frames);

void window_search_free(WindowSearch *search);

#endif
