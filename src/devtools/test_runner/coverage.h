/* Which states have been entered, and which rules taken. It outlives the hosts that it was gathered
 * in, which must all have the same scripts, and so number them alike. */
#ifndef STANCE_COVERAGE_H
#define STANCE_COVERAGE_H

#include "append.h"
#include "index_map.h"
#include "stance.h"

/* All zeroes is an empty one. */
typedef struct Coverage {
    LIST(uint64_t) keys; /* in the order first met */
    IndexMap known;
} Coverage;

/* Returns whether the step entered a state or took a rule for the first time. */
bool coverage_add(Coverage *coverage, const stance_step *step);

/* Merges the `keys` of another Coverage, from any thread or process. Returns whether any was
 * new. */
bool coverage_merge(Coverage *coverage, const uint64_t *keys, size_t count);

void coverage_free(Coverage *coverage);

/* Both add a line such as "  orc.lua:9: orc.flee" for each that is missing, and return how many.
 * The rules of a state that was never entered are left out. */
size_t coverage_list_states(const Coverage *coverage, stance_host *host, Buffer *lines);
size_t coverage_list_rules(const Coverage *coverage, stance_host *host, Buffer *lines);

#endif
