/* The warnings of `stance check`: what loads, and still looks like a mistake. A false warning
 * teaches people to pass over true ones, so in doubt there is none. */
#ifndef STANCE_LINT_H
#define STANCE_LINT_H

#include "stance.h"

/* Looks at the scripts now playing, and tells the host's log of each finding as a STANCE_WARNING.
 * It runs no script and changes nothing. Not inside a callback. */
stance_status lint_game(stance_host *host);

#endif
