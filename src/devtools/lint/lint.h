/* The findings of `stance check`: what loads, and still looks like a mistake. A false warning
 * teaches people to pass over true ones, so in doubt there is none. */
#ifndef STANCE_HOST_FINDINGS_H
#define STANCE_HOST_FINDINGS_H

#include "loader.h"
#include "mentions.h"

typedef struct Findings {
    stance_host *host;
    Mentions mentions;
    Problems problems;
} Findings;

void stance_findings_unreachable(Findings *findings, const Chart *chart);

#endif
