/* How forgiving a press was: the search behind timeline_press_band.
 *
 * It plays the moment again with the press one frame earlier, then two, until the game enters other
 * states than it did, and then likewise later. Two trials are alike if each machine enters each of
 * its states as often in the second after the press. Timing and entity numbers are not compared,
 * since a shifted press shifts all that follows from it. */
#ifndef STANCE_PRESS_BAND_H
#define STANCE_PRESS_BAND_H

#include "stance.h"
#include "timeline/history.h"

typedef struct StateEntry {
    uint64_t state; /* a hash of the machine's name and the state's path */
    int64_t frame;
} StateEntry;

typedef struct PressTrial {
    LIST(StateEntry) entries; /* in order of state, once the trial is over */
    int64_t failed_at;        /* the frame of an error, or INT64_MAX */
} PressTrial;

/* All zeroes is no search. */
typedef struct PressBand {
    enum { BAND_UNSTARTED, BAND_EARLIER, BAND_LATER, BAND_FOUND } stage;
    int64_t press, first, last;
    Keyframe start; /* of each trial */
    PressTrial reference, trial;
    bool listening; /* a trial is playing `frame` */
    int64_t frame;
} PressBand;

void press_band_on_step(PressBand *band, const stance_step *step);
void press_band_free(PressBand *band);

#endif
