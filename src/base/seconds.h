/* Numbers and times as people write them, with a decimal point in any locale. */
#ifndef STANCE_PLAYER_SECONDS_H
#define STANCE_PLAYER_SECONDS_H

#include "player/buffer.h"

/* The longest time that the host's clock can show: about a century. */
#define LONGEST_TICKS (INT64_C(1) << 61)

/* All of `text` must be a finite number, such as "12", "-0.5" or "1e-3". */
bool decimal_parse(const char *text, double *number);

/* All of `text` must be a decimal or a fraction such as "1/60", and not negative. */
bool seconds_parse(const char *text, int64_t *ticks);

/* To the microsecond, without trailing zeroes or a unit. */
void seconds_print(Buffer *text, int64_t ticks);

/* Real time, from some fixed moment. No script ever learns it. */
double wall_seconds(void);

#endif
