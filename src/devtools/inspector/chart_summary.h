/* A copy of one machine's chart, in words, and what one entity is doing in it.
 *
 * A reload renumbers states, so whatever must outlast one keeps a path and not a number. */
#ifndef STANCE_CHART_SUMMARY_H
#define STANCE_CHART_SUMMARY_H

#include "inspector/labels.h"

typedef struct SummaryState {
    TextId name, path, place;
    TextId traits; /* such as "parallel", "committed" and "#armoured" */
    Buffer tags;   /* a list of names */
    int parent;
    int end; /* past its last descendant, so its next sibling if it has one */
    int first_rule;
    bool initial, parallel, history, committed;
    stance_activity activity;
} SummaryState;

typedef struct SummaryRule {
    TextId words, place;
    TextId trigger; /* a prefix of `words` */
    TextId event;   /* the first event that the rule names */
    bool is_when;
    stance_when standing; /* a `when` rule's last result */
    int state;
    int next; /* the state's next rule, or STANCE_NONE */
} SummaryRule;

typedef struct SummaryEvent {
    TextId pattern;
    int state; /* whose rule names it */
} SummaryEvent;

/* All zeroes is an empty one. */
typedef struct ChartSummary {
    LIST(SummaryState) states;
    LIST(SummaryRule) rules;
    LIST(SummaryEvent) events;
    Buffer texts;
    TextId machine;
    uint64_t revision;
} ChartSummary;

void summary_free(ChartSummary *summary);

/* Copies the chart if it has changed, and records which states are active. `entity` may be 0. */
void summary_follow(ChartSummary *summary, stance_host *host, const char *machine,
                    stance_entity entity);

/* NULL if no machine has this name. Valid as long as a result of stance_machine_at. */
const stance_machine_info *machine_by_name(stance_host *host, const char *name);

/* The state with this path, or STANCE_NONE. */
int summary_find(const ChartSummary *summary, const char *path);

static inline int summary_count(const ChartSummary *summary) {
    return (int)summary->states.count;
}

static inline SummaryState *summary_state(const ChartSummary *summary, int state) {
    return &summary->states.items[state];
}

static inline SummaryRule *summary_rule(const ChartSummary *summary, int rule) {
    return &summary->rules.items[rule];
}

static inline const char *summary_text(const ChartSummary *summary, TextId id) {
    return pool_text(&summary->texts, id);
}

static inline bool summary_is_leaf(const ChartSummary *summary, int state) {
    return summary_state(summary, state)->end == state + 1;
}

#endif
