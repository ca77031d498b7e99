/* The situations that a search can resume from. Each feature ever seen has a count of visits, and
 * the situation that showed it; each situation has a snapshot, and the input that led to it. */
#ifndef STANCE_ARCHIVE_H
#define STANCE_ARCHIVE_H

#include "explore/features.h"
#include "explore/random_input.h"

typedef struct Situation {
    struct Situation *parent; /* or NULL */
    InputTrack input;         /* from the parent to here */
    size_t frames;            /* from the start */
    HeldActions held;
    InputPolicy policy; /* the policy that found it */
    Buffer snapshot;    /* empty once no feature refers to it */
    uint64_t whole;     /* its VIEW_WHOLE when it was found */
    bool is_past_goal;
    uint32_t features, references;
} Situation;

typedef struct ArchiveEntry {
    Situation *situation; /* NULL once dropped to save memory */
    uint64_t family;
    uint32_t visits; /* bursts that started from it or passed through it */
    uint32_t tries;  /* bursts that started from its present situation */
} ArchiveEntry;

typedef LIST(ArchiveEntry) ArchiveEntries;

/* To make an empty one, set the limit and leave the rest zero. */
typedef struct Archive {
    ArchiveEntries entries[VIEW_COUNT];
    uint64_t situations_kept; /* a total, including those since dropped */
    IndexMap by_key;          /* to an index in its view, plus one */
    size_t bytes, max_bytes;
} Archive;

void archive_free(Archive *archive);

/* NULL if it has never been seen. */
ArchiveEntry *archive_find(const Archive *archive, Feature feature);

/* Whether to keep a situation reached in `frames` for this feature: the feature is new, the route
 * is much shorter, or the current situation has been tried often and may be a dead end. */
bool archive_wants(const Archive *archive, Feature feature, size_t frames);

/* Takes ownership of the snapshot. The caller holds one reference. */
Situation *archive_add_situation(Archive *archive, Situation *parent, const HeldActions *input,
                                 size_t frames, Buffer *snapshot);
void archive_release(Archive *archive, Situation *situation);

/* Makes `situation`, which must have a snapshot, the one kept for a feature. */
void archive_assign(Archive *archive, Feature feature, Situation *situation);

/* Picks a random view, then one of its least visited situations, and counts a visit. NULL if there
 * is none. */
Situation *archive_choose(Archive *archive, const Variables *variables, Rng *rng);

/* Drops the most visited situations until it is within its limit. */
void archive_trim(Archive *archive, Rng *rng);

/* Replaces `track` with all the input from the start. */
void situation_input(const Situation *situation, InputTrack *track);

#endif
