/* A cache of labels for the rules that steps have taken. Each is looked up once per reload, since a
 * lookup reads the script's source. */
#ifndef STANCE_RULE_LABELS_H
#define STANCE_RULE_LABELS_H

#include "append.h"
#include "index_map.h"
#include "stance.h"

/* All zeroes is an empty one. */
typedef struct RuleLabels {
    uint64_t revision; /* of the scripts */
    IndexMap starts;   /* from a hash of a machine and a rule, to its labels in `texts` */
    Buffer texts;      /* each rule's labels follow their size */
} RuleLabels;

void rule_labels_free(RuleLabels *labels);

/* Adds three strings to `out`, each with its NUL: the rule's trigger, as "when is_close", its guard
 * and its "file:line". All are empty for STANCE_NONE. `machine` is the host's own string, as a step
 * has it. */
void rule_labels_copy(RuleLabels *labels, stance_host *host, const char *machine, int rule,
                      Buffer *out);

#endif
