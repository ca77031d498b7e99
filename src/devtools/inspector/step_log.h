/* The recent steps of one entity, each with its cause and what came of it.
 *
 * A step is put into words as it is heard, so the journal outlasts reloads. */
#ifndef STANCE_STEP_LOG_H
#define STANCE_STEP_LOG_H

#include "inspector/labels.h"

enum { MOST_ENTRIES = 300 };

/* In order of how much they matter. */
typedef enum EntryKind {
    ENTRY_NOISE,   /* input that the chart never names */
    ENTRY_UNHEARD, /* no rule */
    ENTRY_REFUSED, /* a false guard, ignored, deferred, frozen or held */
    ENTRY_ACTION,  /* taken, with no change of state */
    ENTRY_CHANGE
} EntryKind;

typedef struct Entry {
    double time, frame; /* its own, and that at which its frame began */
    EntryKind kind;
    unsigned times; /* the same, again and again */
    Buffer texts;
    TextId cause, result, place;
    Buffer left, entered; /* the paths of leaves, as names */
} Entry;

/* All zeroes is an empty one. */
typedef struct Journal {
    Buffer entries; /* oldest first */
} Journal;

void journal_free(Journal *journal);

/* The step's chart must be the one loaded. */
void journal_add(Journal *journal, stance_host *host, const stance_step *step, double frame);

/* Every entity hears all input, and most of it means nothing to most of them. */
bool journal_is_noise(stance_host *host, const char *machine, const char *event);

/* Forgets the frames that began at `time` or later. */
void journal_drop_from(Journal *journal, double time);

/* The entry before `entry`, or the newest for NULL, that matters at least as much as `least`. NULL
 * if there is none. */
const Entry *journal_before(const Journal *journal, const Entry *entry, EntryKind least);

#endif
