/* Numbers, values and rules as the inspector writes them. */
#ifndef STANCE_LABELS_H
#define STANCE_LABELS_H

#include "stance.h"
#include "ui/text_pool.h"

/* These use a decimal point in every locale. `places` counts decimals; `digits`, significant
 * digits. */
void label_fixed(Buffer *text, double number, int places);
void label_number(Buffer *text, double number, int digits);

/* A value on one line: 5, "fire", orc#7, {…}. */
void label_value(Buffer *text, stance_host *host, const stance_value *value);
/* The same, with all the digits of a number. */
void label_exact_value(Buffer *text, stance_host *host, const stance_value *value);

/* The same, but a table shows its first fields: damage = 5, from = hero#2. */
void label_payload(Buffer *text, stance_host *host, const stance_value *payload);

/* The last name of a dotted path. */
const char *label_last_name(const char *path);

/* A rule's trigger, roughly as written: "on hit, stun", "after 2 s", "when is_dead". */
void label_trigger(Buffer *text, const stance_rule_info *rule, const char *function);

/* A rule's destination: " → flee", " → push stunned", or nothing. */
void label_destination(Buffer *text, stance_host *host, const char *machine,
                       const stance_rule_info *rule);

bool pattern_matches(const char *pattern, const char *event);

/* Whether an event comes from a key, a pad or the mouse. `event` may be NULL. */
bool is_input(const char *event);

#endif
