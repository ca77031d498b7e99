/* Builds a chart from a description, and checks all that can be checked without running it.
 *
 * Add the root first, then states in the order written, each after its parent and before its
 * parent's next sibling. Rules and sequences may come at any time after their state. The draft owns
 * every slot given to it, even when a call fails; no slot may be given twice. A failure is
 * remembered, so callers need only check stance_draft_finish. */
#ifndef STANCE_DRAFT_H
#define STANCE_DRAFT_H

#include "chart/chart.h"

typedef struct Draft Draft;

/* A name or dotted path to look up, or with no name, a state by its number. */
typedef struct Target {
    Symbol name;
    StateId state;
} Target;

typedef struct StateDraft {
    Symbol name, was;
    const Symbol *bases; /* the names of its bases, the most distant first */
    size_t base_count;
    bool is_inherited;
    unsigned flags; /* STATE_PARALLEL to STATE_COMMITTED */
    Callbacks calls;
    const Target *initial; /* or a history's default */
    size_t initial_count;
    const Symbol *tags; /* may hold repeats */
    size_t tag_count;
    Pick pick;
    bool has_weight;
    Weight weight;
    Place place;
} StateDraft;

typedef struct RuleDraft {
    Trigger trigger;
    const Symbol *events;
    size_t event_count;
    Amount seconds; /* for a `defer` with no limit, TICKS_NEVER */
    Slot condition, guard, action;
    Move move;
    const Target *targets;
    size_t target_count;
    bool reenter, urgent;
    uint16_t base_depth;
    Place place;
} RuleDraft;

typedef struct BeatDraft {
    BeatKind kind;
    Slot call;
    Amount amount; /* a plain list has 1 lap, and a loop LAPS_FOREVER */
    const Symbol *events;
    size_t event_count;
    /* Identifies the beat's function when an edited sequence is aligned, or 0 if unknown. It should
     * not depend on where the function is written. Saves store it. */
    uint32_t fingerprint;
    Place place;
} BeatDraft;

/* Called for each problem, so that one load reports them all. `no_memory` means that memory ran
 * out, rather than that the description is wrong. */
typedef void (*ProblemReporter)(void *context, Place place, const char *text, bool no_memory);

/* Returns NULL when memory runs out. */
Draft *stance_draft_begin(Core *core, ProblemReporter report, void *context);

/* `parent` is NO_STATE for the root. Returns NO_STATE if the state cannot be added, as when it is
 * nested too deep; the caller should then skip its contents. */
StateId stance_draft_state(Draft *draft, StateId parent, const StateDraft *given);
void stance_draft_rule(Draft *draft, StateId state, const RuleDraft *given);

/* Starts a sequence, to which beats are then added. */
void stance_draft_sequence(Draft *draft, StateId state, Place place);
/* False if the beat cannot be added, as when it opens a list nested too deep. */
bool stance_draft_beat(Draft *draft, const BeatDraft *beat);

/* Both end the draft. Finishing returns NULL if any problem was reported. */
Chart *stance_draft_finish(Draft *draft);
void stance_draft_cancel(Draft *draft);

#endif
