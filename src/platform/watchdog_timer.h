/* Stops a callback that has run for a second, from a timer, so that scripts pay nothing for being
 * watched. The second is the thread's CPU time: a busy machine or a debugger does not count. */
#ifndef STANCE_WATCHDOG_TIMER_H
#define STANCE_WATCHDOG_TIMER_H

#include "stance.h"

/* Where this is false, as in a browser, a host must keep the library's own watchdog. */
#if defined(__linux__) || defined(_WIN32)
#define HAS_WATCHDOG_TIMER true
#else
#define HAS_WATCHDOG_TIMER false
#endif

/* Watches this host, which runs on the calling thread, in place of any other on that thread. Each
 * thread has its own timer. Changing hosts is cheap, and NULL stops it. */
void watchdog_watch(stance_host *host);

/* Stops the timer if it watches this host. Call it before the host or its thread ends. */
void watchdog_forget(const stance_host *host);

#endif
