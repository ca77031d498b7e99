/* The findings of `stance check`: what loads, and still looks like a mistake. A false warning
 * teaches people to pass over true ones, so in doubt there is none. */
#ifndef STANCE_LINT_H
#define STANCE_LINT_H

#include "lint/source_scan.h"
#include "loader/loader.h"

typedef struct Lint {
    stance_host *host;
    SourceScan mentions;
    Problems problems;
} Lint;

void stance_lint_unreachable(Lint *lint, const Chart *chart);

#endif
