/* Plays in a window, at a fixed time step, and reloads edits as they are saved. */
#ifndef STANCE_WINDOW_H
#define STANCE_WINDOW_H

#include "app/options.h"
#include "stance.h"

typedef struct Window Window;

/* `options` must outlive the window. On failure it reports the error, and returns NULL. */
Window *window_open(const Options *options);

/* Handles events and edits, plays the frames that are due, and draws. It never sleeps, so a browser
 * can call it. False once the run is over. */
bool window_frame(Window *window);

stance_host *window_host(const Window *window);

/* Writes `storage` now, as when a page is hidden and may never run again. */
void window_flush(Window *window);

/* Writes the run's files, frees the window, and returns the exit status. */
int window_close(Window *window);

/* The desktop's main loop: window_open, window_frame and window_close. Returns the exit status. */
int window_play(const Options *options);

#endif
