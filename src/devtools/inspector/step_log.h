/* The recent steps of one entity, each with its cause and what came of it.
 *
 * A step is put into words as it is heard, so the journal outlasts reloads. */
#ifndef STANCE_STEP_LOG_H
#define STANCE_STEP_LOG_H

#include "inspector/labels.h"

enum { MAX_ENTRIES = 300 };

/* In order of how much they matter. */
typedef enum LogEntryKind {
    ENTRY_NOISE,   /* input that the chart never names */
    ENTRY_UNHEARD, /* no rule */
    ENTRY_REFUSED, /* a false guard, ignored, deferred, frozen or held */
    ENTRY_ACTION,  /* taken, with no change of state */
    ENTRY_CHANGE
} LogEntryKind;

typedef struct LogEntry {
    double time, frame; /* its own, and that at which its frame began */
    LogEntryKind kind;
    unsigned times; /* the same, again and again */
    Buffer texts;
    TextId cause, result, place;
    Buffer left, entered; /* the paths of leaves, as names */
} LogEntry;

/* All zeroes is an empty one. */
typedef struct StepLog {
    Buffer entries; /* oldest first */
} StepLog;

void step_log_free(StepLog *step_log);

/* The step's chart must be the one loaded. */
void step_log_add(StepLog *step_log, stance_host *host, const stance_step *step, double frame);

/* Every entity hears all input, and most of it means nothing to most of them. */
bool step_log_is_noise(stance_host *host, const char *machine, const char *event);

/* Forgets the frames that began at `time` or later. */
void step_log_drop_from(StepLog *step_log, double time);

/* The entry before `entry`, or the newest for NULL, that matters at least as much as `least`. NULL
 * if there is none. */
const LogEntry *step_log_before(const StepLog *step_log, const LogEntry *entry, LogEntryKind least);

#endif
