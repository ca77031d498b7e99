#include "window/pacer.h"

#include <math.h>

/* A machine that draws ten times a second still plays at full speed. */
#define MAX_BEHIND 0.1
#define STALL 0.25

void pacer_restart(Pacer *pacer, double now, double frame) {
    *pacer = (Pacer){.last = now, .owed = frame};
}

void pacer_count(Pacer *pacer, double now, double frame) {
    double passed = now - pacer->last;
    if (passed > STALL) passed = fmin(passed, frame);
    pacer->last = now;
    pacer->owed = fmin(pacer->owed + passed, frame + MAX_BEHIND);
}

bool pacer_take(Pacer *pacer, double frame) {
    if (pacer->owed < frame) return false;
    pacer->owed -= frame;
    return true;
}

double pacer_wait(const Pacer *pacer, double now, double frame) {
    return fmax(0, frame - pacer->owed - (now - pacer->last));
}
