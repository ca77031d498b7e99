/* Turns real time into frames of a fixed length. Time lost to a stall is dropped, not made up. */
#ifndef STANCE_PACER_H
#define STANCE_PACER_H

#include <stdbool.h>

/* All in seconds. */
typedef struct Pacer {
    double last; /* the real time that has been counted */
    double owed;
} Pacer;

/* Owes one frame, and nothing for the time before `now`. */
void pacer_restart(Pacer *pacer, double now, double frame);

void pacer_count(Pacer *pacer, double now, double frame);

/* Whether a frame is owed, which then no longer is. */
bool pacer_take(Pacer *pacer, double frame);

/* How long it is until a frame is owed. */
double pacer_wait(const Pacer *pacer, double now, double frame);

#endif
