/* A one-to-one matching between the parts of an old chart and a new one. */
#ifndef STANCE_MATCH_H
#define STANCE_MATCH_H

#include "core.h"

#define UNMATCHED UINT32_MAX

typedef struct Match {
    Chart *old, *fresh; /* equal for a machine that keeps running its old code */
    StateId *new_state; /* of each old one, or NO_STATE */
    StateId *old_state; /* of each new one */
    /* For each new timer, sequence and `when`, the old one or UNMATCHED. */
    uint32_t *old_timer, *old_sequence, *old_when;
    /* For each old beat, its position in the matching new sequence, or UNMATCHED. */
    uint32_t *new_beat;
    bool *restarts; /* for each new sequence: it has an old partner, but no beats align */
    bool *taken;    /* while matching: the old items that have a partner */
} Match;

/* Any two amounts given by functions count as equal. */
static inline bool amounts_are_equal(Amount a, Amount b) {
    return a.ask ? b.ask != NO_SLOT : !b.ask && a.fixed == b.fixed;
}

/* Fills in all but `old` and `fresh`. False when memory runs out. */
bool stance_match_make(Core *core, Match *match);
void stance_match_free(Core *core, Match *match);

/* Says which states were added, removed, renamed, moved or retimed. Adds nothing if none were. */
void stance_match_describe(const Core *core, const Match *match, Text *text);

#endif
