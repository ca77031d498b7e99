/* Keeps a number within bounds. */
#ifndef STANCE_CLAMP_H
#define STANCE_CLAMP_H

/* Into 0 to 1. NaN is 0. */
static inline double clamp_unit(double value) {
    if (value > 1) return 1;
    return value > 0 ? value : 0;
}

#endif
