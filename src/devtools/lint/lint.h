/* The warnings of `stance check`: code that loads but looks like a mistake. False warnings teach
 * people to ignore true ones, so a check stays silent when in doubt. */
#ifndef STANCE_LINT_H
#define STANCE_LINT_H

#include "stance.h"

/* Checks the loaded scripts, and logs each finding as a STANCE_WARNING. It runs no script and
 * changes nothing. Do not call it inside a callback. */
stance_status lint_game(stance_host *host);

#endif
