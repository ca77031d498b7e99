/* The findings of `stance check`: what loads, and still looks like a mistake. A false warning
 * teaches people to pass over true ones, so in doubt there is none. */
#ifndef STANCE_LINT_H
#define STANCE_LINT_H

#include "lint/source_scan.h"
#include "loader/loader.h"

typedef struct Findings {
    stance_host *host;
    Mentions mentions;
    Problems problems;
} Findings;

void stance_findings_unreachable(Findings *findings, const Chart *chart);

#endif
