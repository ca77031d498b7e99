/* What one load found wrong. Each problem is kept once, however often it is met, and adding one
 * never raises a Lua error. */
#ifndef STANCE_PROBLEMS_H
#define STANCE_PROBLEMS_H

#include "diagnostics/sources.h"
#include "runtime/runtime.h"

typedef struct Problem {
    Place place;
    const char *path; /* of the place */
    char *text;       /* "file:line: message" */
    bool is_warning;
} Problem;

typedef struct Problems {
    Core *core;
    const Sources *sources; /* that the places are in */
    LIST(Problem) found;
    size_t errors;                           /* met, counting repeats and those left out */
    bool errors_left_out, warnings_left_out; /* there were too many to keep */
    bool no_memory;
} Problems;

void stance_problems_add(Problems *problems, Place place, const char *format, ...)
    PRINTF_LIKE(3, 4);
void stance_problems_warn(Problems *problems, Place place, const char *format, ...)
    PRINTF_LIKE(3, 4);
void stance_problems_add_fault(Problems *problems, const Fault *fault);

/* The place of a field of the table that is written at `place`, as near as can be found. */
Place stance_problems_field(const Problems *problems, Place place, const char *name);

/* By file, line and words. */
void stance_problems_sort(Problems *problems);
void stance_problems_free(Problems *problems);

/* Whether looking for more would be wasted. */
static inline bool problems_overflow(const Problems *problems) {
    return problems->errors >= 1000 || problems->no_memory;
}

#endif
