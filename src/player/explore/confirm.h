/* An error or a win is reported only after it has been reproduced from the start of a freshly
 * loaded game. Each of these shrinks the input, and returns whether it made a report. */
#ifndef STANCE_CONFIRM_H
#define STANCE_CONFIRM_H

#include "explore/findings.h"
#include "explore/workers.h"

bool confirm_error(Workers *workers, Findings *findings, const ScriptError *error,
                   InputTrack *track);
bool confirm_goal(Workers *workers, Findings *findings, const char *goal, InputTrack *track);

#endif
