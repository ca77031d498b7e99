/* Turns real time into frames of a fixed length. Time lost to a stall is dropped, not made up. */
#ifndef STANCE_PACER_H
#define STANCE_PACER_H

#include <stdbool.h>

/* All in seconds. */
typedef struct Pacer {
    double last; /* the real time that has been counted */
    double owed;
} Pacer;

/* Restarts with exactly one frame due, ignoring the time before `now`. */
void pacer_restart(Pacer *pacer, double now, double frame);

void pacer_count(Pacer *pacer, double now, double frame);

/* If a frame is due, consumes it and returns true. */
bool pacer_take(Pacer *pacer, double frame);

/* The time until the next frame is due. */
double pacer_wait(const Pacer *pacer, double now, double frame);

#endif
