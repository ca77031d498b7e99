/* Going away: include app/options.h or cli/commands.h. */
#include "cli/commands.h"
