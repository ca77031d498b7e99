/* Where a line may break other than at a space: the part of Unicode's rules (UAX #14) that hyphens,
 * Chinese, Japanese, Thai and their neighbours need. */
#ifndef STANCE_LINE_BREAKS_H
#define STANCE_LINE_BREAKS_H

#include <stdbool.h>
#include <stdint.h>

bool line_may_break_between(uint32_t before, uint32_t after);

/* Spaces, joiners and selectors, which are meant to be invisible. */
bool character_is_blank(uint32_t code);

#endif
