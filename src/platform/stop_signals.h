/* SIGINT and SIGTERM. The first asks the run to end after its frame, so that its files are written.
 * A second ends the process at once, and so does a frame that will not end. */
#ifndef STANCE_STOP_SIGNALS_H
#define STANCE_STOP_SIGNALS_H

/* Call it before SDL starts, which would otherwise take them. */
void stop_signals_catch(void);

/* The signal that has come, or 0. A caller that gets one must end the run, and has all the time
 * that it needs for that. */
int stop_signals_heed(void);

#endif
