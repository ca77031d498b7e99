/* Being told to stop: Ctrl+C, `kill`, a closed terminal, a reader of the output that has gone, or
 * the end of the user's session. The first request asks the run to end after its frame, so that its
 * files are written. Requests that follow within a second are the same one, as `timeout` and
 * service managers send two. A later one ends the process at once, and so does a frame that will
 * not end. */
#ifndef STANCE_STOP_SIGNALS_H
#define STANCE_STOP_SIGNALS_H

/* Call it before SDL starts, which would otherwise take them. */
void stop_signals_catch(void);

/* The signal that has come, or 0. A caller that gets one must end the run, and has all the time
 * that it needs for that. Any thread may ask. */
int stop_signals_heed(void);

/* If a signal has come, ends the process as that signal would have, so that a shell sees why. */
void stop_signals_pass_on(void);

#endif
