/* Helps to explain a game that goes differently after a save and a load. */
#ifndef STANCE_CHANGED_LOCALS_H
#define STANCE_CHANGED_LOCALS_H

#include "stance.h"

/* The strings last until the next reload. */
typedef struct LocalReport {
    const char *name, *file;
    int line;       /* of its declaration */
    bool is_inside; /* it holds the same table as before, but that has changed */
} LocalReport;

enum { MAX_LOCAL_REPORTS = 20 };

/* The locals whose values have changed since the scripts loaded, in order of file and line. Skips
 * lib/. Returns how many, or 0 if the host is busy. */
size_t stance_changed_locals(stance_host *host, LocalReport reports[MAX_LOCAL_REPORTS]);

#endif
