/* Numbers and times as people write them, with a decimal point in any locale. */
#ifndef STANCE_SECONDS_H
#define STANCE_SECONDS_H

#include "append.h"
#include "ticks.h"

/* All of `text` must be a finite number, such as "12", "-0.5" or "1e-3". */
bool decimal_parse(const char *text, double *number);

/* All of `text` must be a decimal or a fraction such as "1/60", and not negative. */
bool seconds_parse(const char *text, int64_t *ticks);

/* To the microsecond, without trailing zeroes or a unit. */
void seconds_print(Buffer *text, int64_t ticks);

#endif
