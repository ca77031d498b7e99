/* Checks of what happened: each step that a rule took or that changed a state, and each print.
 *
 * A kind of step is put into words only the first time, so a check costs a hash and a few bytes. */
#ifndef STANCE_VERIFICATION_H
#define STANCE_VERIFICATION_H

#include "replay/recording.h"
#include "stance.h"

/* Finds a step's phrase by the numbers of its states, so it is of one recording and one load of the
 * scripts. All zeroes is an empty one. */
typedef struct Checker {
    IndexMap known;
    Buffer words;
} Checker;

void checker_forget(Checker *checker);

void checks_add_step(Checker *checker, Recording *recording, const stance_step *step);
void checks_add_print(Checker *checker, Recording *recording, stance_host *host, const char *text);

/* Such as "on hit: exit calm, enter attack". */
void checks_add_deed(Buffer *words, const stance_step *step);

bool checks_are_same(const Record *a, const Record *b);

/* Such as "at 2.5 s, orc#7 on hit: exit calm, enter attack". */
void checks_describe(const StringTable *phrases, const Record *check, Buffer *text);

#endif
