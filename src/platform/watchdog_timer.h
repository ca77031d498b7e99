/* Stops a callback that has run for a second, from a timer signal, so that scripts pay nothing for
 * being watched. The second is CPU time: a busy machine or a stopped process does not count. */
#ifndef STANCE_WATCHDOG_TIMER_H
#define STANCE_WATCHDOG_TIMER_H

#include "stance.h"

/* Watches this host, which runs on the calling thread, in place of any other. NULL stops it. */
void watchdog_watch(stance_host *host);

#endif
