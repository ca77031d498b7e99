/* What a watchdog timer does each time it fires, while the host's thread stands still. */
#ifndef STANCE_WATCHDOG_LOOK_H
#define STANCE_WATCHDOG_LOOK_H

#include "stance.h"

enum { LOOK_EVERY_MILLISECONDS = 50 };
#define CALLBACK_LIMIT_SECONDS 1.0

typedef struct WatchedHost {
    stance_host *host;
    uint32_t call; /* that was running at the last look */
    double since;
} WatchedHost;

/* `worked` is the CPU time of the host's thread, in seconds. */
static inline void watchdog_look(WatchedHost *watched, double worked) {
    uint32_t call = stance_running(watched->host);
    if (call != watched->call) {
        watched->call = call;
        watched->since = worked;
    } else if (call && worked - watched->since >= CALLBACK_LIMIT_SECONDS) {
        stance_interrupt(watched->host);
    }
}

#endif
