/* A copy of one machine's chart, in words, and what one entity is doing in it.
 *
 * A reload renumbers states, so whatever must outlast one keeps a path and not a number. */
#ifndef STANCE_CHART_SUMMARY_H
#define STANCE_CHART_SUMMARY_H

#include "inspector/labels.h"

typedef struct OutlineState {
    TextId name, path, place;
    const char *kind; /* "parallel", "final" and so on, or "" */
    int parent;
    int end; /* past its last descendant, so its next sibling if it has one */
    int first_rule;
    bool initial, parallel, history;
    stance_activity activity;
} OutlineState;

typedef struct OutlineRule {
    TextId words, place;
    int next; /* of the same state, or STANCE_NONE */
} OutlineRule;

typedef struct OutlineEvent {
    TextId pattern;
    int state; /* whose rule names it */
} OutlineEvent;

/* All zeroes is an empty one. */
typedef struct Outline {
    Buffer states, rules, events, texts;
    TextId machine;
    uint64_t revision;
} Outline;

void outline_free(Outline *outline);

/* Copies the chart if it is not the one held, and notes what is active. `entity` may be 0. */
void outline_follow(Outline *outline, stance_host *host, const char *machine, stance_entity entity);

/* The state with this path, or STANCE_NONE. */
int outline_find(const Outline *outline, const char *path);

static inline int outline_count(const Outline *outline) {
    return (int)COUNT(OutlineState, outline->states);
}

static inline OutlineState *outline_state(const Outline *outline, int state) {
    return &ITEMS(OutlineState, outline->states)[state];
}

static inline OutlineRule *outline_rule(const Outline *outline, int rule) {
    return &ITEMS(OutlineRule, outline->rules)[rule];
}

static inline const char *outline_text(const Outline *outline, TextId id) {
    return text_at(&outline->texts, id);
}

static inline bool outline_is_leaf(const Outline *outline, int state) {
    return outline_state(outline, state)->end == state + 1;
}

#endif
