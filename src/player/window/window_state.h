/* What the files of the window share. */
#ifndef STANCE_WINDOW_STATE_H
#define STANCE_WINDOW_STATE_H

#include "app/run_timeline.h"
#include "error_view/error_screen.h"
#include "error_view/notices.h"
#include "input/devices.h"
#include "stance_tools.h"
#include "timeline/rewind.h"
#include "window/display.h"
#include "window/dock.h"
#include "window/pacer.h"

typedef struct Window {
    Run run;
    RunTimeline run_timeline;
    Display display;
    Devices devices;
    Dock dock;
    Pacer pacer;
    Notices notices;
    Rewind rewind;
    uint64_t revision; /* of the scripts, as last seen */
    bool stopped;      /* by an error, or not yet started */
    bool paused;       /* by the user */
    bool closing;
    bool help;
    bool stale; /* the picture on the screen */

    Buffer no_main;             /* why scripts that load cannot start */
    stance_fault no_main_fault; /* the same, as a fault */
    bool fault_noted;           /* since the last reload */
    Buffer fault_note;          /* where the recording that led to the fault went */
} Window;

/* ---- live.c: edits, errors and pauses ------------------------------------------------------- */

/* Starts the game if it can start. False for a fault that no edit will mend, such as a bad save. */
bool window_try_to_start(Window *window);

/* Takes in edits to scripts and assets. False as window_try_to_start. */
bool window_watch(Window *window);

/* Call it after scripts have run: stops play on an error, and carries on once there is none. */
void window_heed_errors(Window *window);

/* Holds the game and its sound, and lets go of its keys. It is still drawn, and edits still load.
 */
void window_set_paused(Window *window, bool paused);

/* Brings input, sound and pace in line with whether the game is still, or in the past. */
void window_follow_stillness(Window *window);

/* Whether no frames are played, for either reason. */
static inline bool window_is_still(const Window *window) {
    return window->stopped || window->paused;
}

/* The error to show, if there is one. */
bool window_error(Window *window, ErrorScreen *error);

#endif
