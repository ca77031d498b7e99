/* What has been learnt of each variable of a game, by watching it: whether the player moves it, and
 * how large a change is worth noticing. This is why exploring needs no hints. */
#ifndef STANCE_VARIABLES_H
#define STANCE_VARIABLES_H

#include "explore/game_sample.h"
#include "game_conf.h"
#include "index_map.h"

typedef enum Role {
    ROLE_FLAG,       /* seldom changes: a key, a door, the screen, hit points */
    ROLE_CONTROLLED, /* changes often, and with the input: a position, a speed */
    ROLE_AMBIENT,    /* changes often, whatever the input: a patrol, a wait */
    ROLE_CLOCK,      /* only ever goes one way: time, a score */
    ROLE_IGNORED
} Role;

enum { VALUE_SKETCH_WORDS = 4 };

typedef struct Statistics {
    uint32_t nonzero_moves;
    uint32_t moves; /* the moves for which it was watched */
    uint32_t changes, rises;
    uint32_t runs; /* changes that directly followed another */
    uint32_t trials,
        divergences; /* pairs of inputs under which it changed, and ended differently */
    double total_change, least_change;
    double least, most;
    double least_controlled, most_controlled; /* the range of the end values that differed */
    bool has_fraction;
    uint64_t sketch[VALUE_SKETCH_WORDS]; /* a bit for each value seen, by its hash */
} Statistics;

typedef struct Variable {
    uint64_t id, owner, population;
    ReadingKind kind;
    size_t name; /* an offset in `names` */
    /* Its value when its owner was first seen. A variable that appeared later has none. */
    bool has_initial_value;
    uint64_t initial_value;
    Statistics statistics;

    /* The rest is derived from the statistics. It is recomputed only when they have doubled, since
     * each change makes old situations look new. */
    Role role;
    double step;      /* the width of a bucket; 0 until it is known */
    bool is_volatile; /* for a count: its entities come and go all the time */
    bool is_position; /* one of the two that say where its owner is */
    /* For a position: ids that group its features. They change with its step or the other
     * axis's. */
    uint64_t axis_family, place_family;
    uint32_t settled_at;
} Variable;

/* All zeroes is an empty one. */
typedef struct Variables {
    LIST(Variable) list;
    IndexMap by_id; /* to an index plus one. An owner's id is here too, once it has been seen */
    Buffer names;
    int fineness;      /* calls of variables_look_closer so far */
    uint64_t revision; /* changes whenever a role or a step does */
} Variables;

void variables_clear(Variables *variables);
void variables_free(Variables *variables);

/* The share of trials in which the input affected the variable's value. */
static inline double variable_control(const Variable *variable) {
    return variable->statistics.divergences / (variable->statistics.trials + 4.0);
}

/* Picks a position variable, favouring those that the input controls and that range widely. NULL if
 * there is none. `chance` is a random number from 0 to 1. */
const Variable *variables_choose_position(const Variables *variables, double chance);

/* NULL if it is unknown. */
Variable *variables_find(const Variables *variables, uint64_t id);

/* Sparks and bullets come and go so often that their own fields say nothing of progress. */
bool variables_is_short_lived(const Variables *variables, uint64_t population);

/* Whether `known` or `found` has every variable of a sample. */
bool variables_cover(const Variables *known, const Variables *found, const GameSample *sample);

/* Adds to `found` the sample's variables that it lacks. The sample must have names. */
void variables_notice(const Variables *known, Variables *found, const GameSample *sample);

/* Merges in what a burst of play found. */
void variables_merge(Variables *variables, const Variables *found);

/* Call when the search stalls, since a wide bucket may be hiding progress. Narrows the buckets at
 * the next variables_settle. Later calls also bring in counters and texts that follow the input. */
void variables_look_closer(Variables *variables);

/* Assigns roles and steps to the variables that are due for it. */
void variables_settle(Variables *variables, const stance_conf *conf);

/* ---- Gathering statistics, into variables that have been noticed ---------------------------- */

/* Takes three samples of one game, each a move apart. `earlier` may be NULL. */
void variables_watch_move(Variables *found, const GameSample *earlier, const GameSample *before,
                          const GameSample *after);

/* Takes the two end samples that different inputs led to from one start. */
void variables_watch_trial(Variables *found, const GameSample *start, const GameSample *one,
                           const GameSample *other);

#endif
