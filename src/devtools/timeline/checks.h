/* Checks of what happened: each step that a rule took or that changed a state, and each print.
 *
 * A kind of step is put into words only the first time, so a check costs a hash and a few bytes. */
#ifndef STANCE_VERIFICATION_H
#define STANCE_VERIFICATION_H

#include "replay/recording.h"
#include "stance.h"

/* Finds a step's phrase by the numbers of its states, so it is of one recording and one load of the
 * scripts. All zeroes is an empty one. */
typedef struct StepRecorder {
    IndexMap known;
    Buffer words;
} StepRecorder;

void step_recorder_reset(StepRecorder *step_recorder);

void verification_add_step(StepRecorder *step_recorder, Recording *recording,
                           const stance_step *step);
void verification_add_print(StepRecorder *step_recorder, Recording *recording, stance_host *host,
                            const char *text);

/* Such as "on hit: exit calm, enter attack". */
void verification_describe_step(Buffer *words, const stance_step *step);

bool verification_are_same(const Record *a, const Record *b);

/* Such as "at 2.5 s, orc#7 on hit: exit calm, enter attack". */
void verification_describe(const StringTable *strings, const Record *check, Buffer *text);

#endif
