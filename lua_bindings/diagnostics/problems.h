/* The errors and warnings of one load. Duplicates are stored once, and adding a problem never
 * raises a Lua error. */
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
    size_t errors;                           /* counts duplicates and those left out too */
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

/* Sorts by file, line and message. */
void stance_problems_sort(Problems *problems);
void stance_problems_free(Problems *problems);

/* Whether to stop looking for problems: there are too many, or memory ran out. */
static inline bool problems_overflow(const Problems *problems) {
    return problems->errors >= 1000 || problems->no_memory;
}

#endif
