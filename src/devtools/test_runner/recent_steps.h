/* The last steps of a test, in words, for when it fails. */
#ifndef STANCE_RECENT_STEPS_H
#define STANCE_RECENT_STEPS_H

#include "append.h"
#include "stance.h"

/* Large enough that one entity's steps are likely to survive in a crowd. */
enum { STEPS_KEPT = 4096 };

typedef struct KeptStep {
    uint64_t number; /* of its entity */
    Buffer words;
} KeptStep;

/* All zeroes is an empty one. */
typedef struct RecentSteps {
    LIST(KeptStep) ring;
    size_t count;
} RecentSteps;

void recent_steps_add(RecentSteps *steps, stance_host *host, const stance_step *step);
void recent_steps_free(RecentSteps *steps);

/* Adds the last few of the entity with this number, or of all for 0, each on a new line. */
void recent_steps_describe(const RecentSteps *steps, uint64_t number, Buffer *text);

#endif
