/* The recent steps of one entity, each with its cause and what came of it.
 *
 * A step is put into words as soon as it is read, so the log outlasts reloads. */
#ifndef STANCE_STEP_LOG_H
#define STANCE_STEP_LOG_H

#include "inspector/chart_summary.h"
#include "inspector/step_history.h"

enum { MAX_ENTRIES = 300 };

/* In order of how much they matter. */
typedef enum LogEntryKind {
    ENTRY_NOISE,   /* input that the chart never names, and the beats of a sequence */
    ENTRY_UNHEARD, /* no rule */
    ENTRY_REFUSED, /* a false guard, ignored, deferred, frozen or held */
    ENTRY_ACTION,  /* taken, with no change of state */
    ENTRY_CHANGE
} LogEntryKind;

typedef struct LogEntry {
    double time;
    int64_t frame;
    LogEntryKind kind;
    unsigned times; /* that it happened in a row */
    Buffer texts;
    TextId cause, result, place, detail, weights;
    bool is_event;        /* `cause` is its name */
    Buffer left, entered; /* the paths of leaves, as names */
} LogEntry;

/* All zeroes is an empty one. */
typedef struct StepLog {
    LIST(LogEntry) entries; /* oldest first */
    uint64_t position;      /* up to which it has read the history */
} StepLog;

void step_log_free(StepLog *step_log);

/* Adds the steps that the history has gained, of the entity whose chart is `summary`. */
void step_log_follow(StepLog *step_log, StepHistory *history, const ChartSummary *summary,
                     uint64_t number);

/* Whether an event is input that the chart never names. Every entity hears all input. */
bool step_log_is_noise(const ChartSummary *summary, const char *event);

/* Forgets this frame and those after it, as the history just has. */
void step_log_drop_from(StepLog *step_log, const StepHistory *history, int64_t frame);

/* The entry before `entry`, or the newest for NULL, that matters at least as much as `least`. NULL
 * if there is none. */
const LogEntry *step_log_before(const StepLog *step_log, const LogEntry *entry, LogEntryKind least);

/* Whether they are shown as one, when nothing shows between them. */
bool log_entries_are_alike(const LogEntry *a, const LogEntry *b);

#endif
