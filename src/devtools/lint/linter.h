/* What the parts of the linter share. */
#ifndef STANCE_LINTER_H
#define STANCE_LINTER_H

#include "lint/source_scan.h"
#include "loader/loader.h"

typedef struct Lint {
    stance_host *host;
    SourceScan mentions;
    Problems problems;
} Lint;

void stance_lint_unreachable(Lint *lint, const Chart *chart);

#endif
