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

/* Where observations are kept unasked, only this many of a frame are, so that a crowd costs little.
 */
enum { MAX_UNASKED_OBSERVATIONS = 350 };

typedef struct Observation {
    int64_t ticks; /* on the host's clock */
    uint64_t entity, description;
    const char *text; /* what was printed; borrowed, with a NUL after `size` bytes */
    size_t size;
} Observation;

/* Saves putting each step into words. It serves one string table, and goes by the numbers of
 * states, so clear it after a reload or a restore. All zeroes is an empty one. */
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

/* As in a recording, after the byte for the kind of record. */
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
