/* The clock in whole ticks (ticks.h), for tools that must repeat a game exactly. */
#ifndef STANCE_EXACT_TIME_H
#define STANCE_EXACT_TIME_H

#include "stance.h"

#define STANCE_TICKS_PER_SECOND 705600000

/* stance_update and stance_time, without rounding. */
stance_status stance_host_update_ticks(stance_host *host, int64_t ticks);
int64_t stance_host_ticks(const stance_host *host);

#endif
