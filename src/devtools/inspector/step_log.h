/* The recent steps of one entity, each with its cause and outcome.
 *
 * A step is formatted as soon as it is read, so the log outlasts reloads. */
#ifndef STANCE_STEP_LOG_H
#define STANCE_STEP_LOG_H

#include "inspector/chart_summary.h"
#include "inspector/step_history.h"

enum { MAX_ENTRIES = 300 };

/* In rising order of importance. */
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
    unsigned times; /* consecutive repeats */
    Buffer texts;
    TextId cause, result, place, detail, weights;
    bool is_event;        /* `cause` is an event's name */
    Buffer left, entered; /* the paths of leaves, as names */
} LogEntry;

/* All zeroes is an empty one. */
typedef struct StepLog {
    LIST(LogEntry) entries; /* oldest first */
    uint64_t position;      /* how far the history has been read */
} StepLog;

void step_log_free(StepLog *step_log);

/* Adds the history's new steps for entity `number`, whose chart is `summary`. */
void step_log_follow(StepLog *step_log, StepHistory *history, const ChartSummary *summary,
                     uint64_t number);

/* Whether an event is input that the chart never names. Every entity hears all input. */
bool step_log_is_noise(const ChartSummary *summary, const char *event);

/* Drops this frame and later ones. Call it after step_history_drop_from. */
void step_log_drop_from(StepLog *step_log, const StepHistory *history, int64_t frame);

/* The last entry before `entry` whose kind is at least `least`, or NULL. A NULL `entry` starts from
 * the newest. */
const LogEntry *step_log_before(const StepLog *step_log, const LogEntry *entry, LogEntryKind least);

/* Whether two entries are merged into one row when they show next to each other. */
bool log_entries_are_alike(const LogEntry *a, const LogEntry *b);

#endif
