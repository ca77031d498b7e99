/* What a rule's functions are called where the rule is written. Functions have no names of their
 * own, so these are quoted from the script's text. */
#ifndef STANCE_RULE_SOURCE_H
#define STANCE_RULE_SOURCE_H

#include "stance.h"

enum { RULE_QUOTE_SIZE = 256 };

/* Such as "is_dead" or "self.hp > 9". One that cannot be quoted with certainty is "". */
typedef struct RuleSource {
    char trigger[RULE_QUOTE_SIZE]; /* the condition, or the function for seconds */
    char guard[RULE_QUOTE_SIZE];
    char action[RULE_QUOTE_SIZE];
} RuleSource;

RuleSource rule_source_quote(stance_host *host, const char *machine, int index);

#endif
