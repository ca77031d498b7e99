/* A check is a short note of something that happened: a step that a rule took or that changed a
 * state, or a print. Replays and the timeline compare checks to find where a game went differently.
 *
 * What happened is a phrase in a string table, so a check costs a hash and a few bytes. */
#ifndef STANCE_CHECKS_H
#define STANCE_CHECKS_H

#include "stance.h"
#include "string_table.h"

/* Where checks are kept unasked, only this many of a frame are, so that a crowd costs little. */
enum { CHECKS_KEPT_IN_A_CROWD = 350 };

typedef struct Check {
    int64_t ticks; /* on the host's clock */
    uint64_t entity, phrase;
    const char *text; /* what was printed; borrowed, with a NUL after `size` bytes */
    size_t size;
} Check;

/* Saves putting each step into words. It serves one string table, and goes by the numbers of
 * states, so clear it after a reload or a restore. All zeroes is an empty one. */
typedef struct PhraseCache {
    IndexMap known;
    Buffer words;
} PhraseCache;

void phrase_cache_clear(PhraseCache *cache);

static inline bool check_is_wanted_for(const stance_step *step) {
    return step->outcome == STANCE_OUTCOME_TAKEN || step->change_count > 0;
}

Check check_of_step(PhraseCache *cache, StringTable *phrases, const stance_step *step);
Check check_of_print(StringTable *phrases, int64_t ticks, uint64_t entity, const char *machine,
                     const char *text);

/* As in a recording, after the byte for the kind of record. */
void check_write(Buffer *bytes, const Check *check);

/* False at the end of the bytes. */
bool check_read(Reader *reader, Check *check);

bool checks_are_same(const Check *a, const Check *b);

/* Such as "at 2.5 s, orc#7 on hit: exit calm, enter attack". */
void check_describe(const StringTable *phrases, const Check *check, Buffer *text);

/* Such as "on hit: exit calm, enter attack". */
void check_describe_step(Buffer *words, const stance_step *step);

#endif
