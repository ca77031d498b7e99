/* Time is a whole count of 1/705,600,000 s, in which common frame rates and milliseconds are
 * exact. */
#ifndef STANCE_TICKS_H
#define STANCE_TICKS_H

#include <stdbool.h>
#include <stdint.h>

typedef int64_t Ticks;

#define TICKS_PER_SECOND 705600000
/* About 100 years. Clocks and durations stay within it, so that sums of them cannot overflow. */
#define TICKS_MAX (INT64_C(1) << 61)
#define TICKS_NEVER INT64_MAX

static inline double ticks_to_seconds(Ticks ticks) {
    return (double)ticks / TICKS_PER_SECOND;
}

/* False for a negative, NaN or infinite time. A finite one is cut to TICKS_MAX. */
static inline bool ticks_from_seconds(double seconds, Ticks *ticks) {
    if (!(seconds >= 0 && seconds - seconds == 0)) return false;
    double rounded = seconds * TICKS_PER_SECOND + 0.5;
    *ticks = rounded < (double)TICKS_MAX ? (Ticks)rounded : TICKS_MAX;
    return true;
}

#endif
