/* What a game's callbacks have cost, by machine, state and callback. It uses only stance.h. */
#ifndef STANCE_PROFILE_H
#define STANCE_PROFILE_H

#include "allocator.h"
#include "index_map.h"
#include "stance.h"

/* One function in one role. The strings are the host's, and last as long as it does. */
typedef struct ProfileRow {
    const char *machine;
    const char *state; /* its path, or "" for the machine itself */
    const char *callback;
    const char *file;
    int line;
    uint64_t calls;
    double seconds; /* of all those calls */
    double longest;
} ProfileRow;

/* All zeroes is an empty, closed profile. */
typedef struct Profile {
    stance_host *host;     /* while it is open */
    LIST(ProfileRow) rows; /* in the order first seen, or last sorted */
    IndexMap row_numbers;  /* from a row's hash to its index plus 1 */
    double seconds;        /* of all rows */
} Profile;

/* Counts the host's callbacks from now on. The profile must not be moved until it is closed. */
void profile_open(Profile *profile, stance_host *host);

/* Stops counting, which then costs the game nothing, and frees the rows. Call it before the host is
 * destroyed. Safe on a closed profile. */
void profile_close(Profile *profile);

/* Forgets all rows. */
void profile_reset(Profile *profile);

/* Counts one call, as an open profile does by itself. */
void profile_add(Profile *profile, const stance_timing *timing);

/* Puts the rows of a machine together, and within it those of a state. At each of the three levels
 * the costliest comes first. */
void profile_sort(Profile *profile);

typedef enum ProfileLevel { PROFILE_MACHINE, PROFILE_STATE } ProfileLevel;

/* In a sorted profile: sums the rows, from `first` on, that share its machine or its state. Returns
 * the index after them. */
size_t profile_sum(const Profile *profile, size_t first, ProfileLevel level, ProfileRow *sum);

#endif
