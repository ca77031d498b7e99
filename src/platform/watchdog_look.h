/* What a watchdog timer does each time it fires, while the host's thread stands still. */
#ifndef STANCE_WATCHDOG_LOOK_H
#define STANCE_WATCHDOG_LOOK_H

#include "stance.h"

enum { LOOK_EVERY_MILLISECONDS = 50 };
#define CALLBACK_LIMIT_SECONDS 1.0

typedef struct LastLook {
    const stance_host *host;
    uint32_t call; /* that was running */
    double since;
} LastLook;

/* `worked` is the CPU time of the host's thread, in seconds. */
static inline void watchdog_look(LastLook *last, stance_host *host, double worked) {
    uint32_t call = stance_running(host);
    if (host != last->host || call != last->call) {
        *last = (LastLook){.host = host, .call = call, .since = worked};
    } else if (call && worked - last->since >= CALLBACK_LIMIT_SECONDS) {
        stance_interrupt(host);
    }
}

#endif
