/* The last steps of a test, in words, for when it fails. */
#ifndef STANCE_RECENT_STEPS_H
#define STANCE_RECENT_STEPS_H

#include "append.h"
#include "stance.h"

/* Enough that those of one entity are likely to be there, among a crowd's. */
enum { STEPS_KEPT = 4096 };

typedef struct KeptStep {
    uint64_t number; /* of its entity */
    Buffer words;
} KeptStep;

/* All zeroes is an empty one. */
typedef struct Steps {
    Buffer ring; /* of KeptStep */
    size_t count;
} Steps;

void steps_add(Steps *steps, stance_host *host, const stance_step *step);
void steps_free(Steps *steps);

/* Adds the last few of the entity with this number, or of all for 0, each on a new line. */
void steps_describe(const Steps *steps, uint64_t number, Buffer *text);

#endif
