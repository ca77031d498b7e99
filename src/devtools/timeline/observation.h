/* An observation is a short note of something that happened: a step that a rule took or that
 * changed a state, or a print. Replays and the timeline compare observations to find where a game
 * went differently.
 *
 * What happened is a description in a string table, so an observation costs a hash and a few bytes.
 */
#ifndef STANCE_OBSERVATION_H
#define STANCE_OBSERVATION_H

#include "stance.h"
#include "string_table.h"

/* Limits the cost of always-on observations in a crowd. Each frame adds a small allowance, and the
 * unused part accumulates for a burst. All zeroes is a full budget. */
typedef struct ObservationBudget {
    size_t spent;
} ObservationBudget;

enum { OBSERVATIONS_A_FRAME = 50, OBSERVATIONS_IN_A_BURST = 2000 };

static inline bool observation_budget_is_spent(ObservationBudget budget) {
    return budget.spent >= OBSERVATIONS_IN_A_BURST;
}

static inline void observation_budget_add_frame(ObservationBudget *budget) {
    budget->spent = budget->spent > OBSERVATIONS_A_FRAME ? budget->spent - OBSERVATIONS_A_FRAME : 0;
}

typedef struct Observation {
    int64_t ticks; /* on the host's clock */
    uint64_t entity, description;
    const char *text; /* what was printed; borrowed, with a NUL after `size` bytes */
    size_t size;
} Observation;

/* Caches the descriptions of steps, for one string table. It is keyed by the addresses of names, so
 * clear it after a reload or a restore. All zeroes is an empty one. */
typedef struct DescriptionCache {
    IndexMap known;
    Buffer words;
} DescriptionCache;

void description_cache_clear(DescriptionCache *cache);

static inline bool observation_is_wanted_for(const stance_step *step) {
    return step->outcome == STANCE_OUTCOME_TAKEN || step->change_count > 0;
}

Observation observation_of_step(DescriptionCache *cache, StringTable *descriptions,
                                const stance_step *step);
Observation observation_of_print(StringTable *descriptions, int64_t ticks, uint64_t entity,
                                 const char *machine, const char *text);

/* Writes an observation in the recording format, without the leading record-kind byte. */
void observation_write(Buffer *bytes, const Observation *observation);

/* False at the end of the bytes. */
bool observation_read(Reader *reader, Observation *observation);

bool observations_are_same(const Observation *a, const Observation *b);

/* Such as "at 2.5 s, orc#7 on hit: exit calm, enter attack". */
void observation_describe(const StringTable *descriptions, const Observation *observation,
                          Buffer *text);

/* Such as "on hit: exit calm, enter attack". */
void observation_describe_step(Buffer *words, const stance_step *step);

#endif
