/* For tools that must not miss a failed callback, even if its entity has since ended. */
#ifndef STANCE_LAST_FAILURE_H
#define STANCE_LAST_FAILURE_H

#include "stance.h"

/* The first callback to fail since the last good reload, restore or clear, or NULL. */
const stance_problem_info *stance_host_play_fault(const stance_host *host);

#endif
