/* Which states the tests have entered. It outlives the hosts that they run in, which all number the
 * states alike. */
#ifndef STANCE_COVERAGE_H
#define STANCE_COVERAGE_H

#include "stance.h"
#include "string_table.h"

/* All zeroes is an empty one. */
typedef struct Coverage {
    IndexMap entered;
} Coverage;

void coverage_add(Coverage *coverage, const stance_step *step);
void coverage_free(Coverage *coverage);

/* Adds whole lines about the machines of `host`. */
void coverage_describe(const Coverage *coverage, stance_host *host, Buffer *text);

#endif
