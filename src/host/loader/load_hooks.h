/* What the player and the tools ask of the loader, beyond stance.h. */
#ifndef STANCE_LOAD_HOOKS_H
#define STANCE_LOAD_HOOKS_H

#include "stance.h"

/* Marks the host as the player's: stand-ins are defined, and conf.lua's keys are checked. */
void stance_host_use_player_keys(stance_host *host, bool (*is_key)(const char *name),
                                 const char *(*nearest)(const char *name));

/* Called just before a load runs the game's files, and just after. */
void stance_host_on_load(stance_host *host, void (*on_load)(stance_host *host, bool begins));

/* As stance_reload, but it runs the files even if none has changed. [outside] */
stance_status stance_host_retry(stance_host *host);

/* Why the files on disk do not load, or NULL if they do. */
const stance_problem_info *stance_host_load_fault(const stance_host *host);

#endif
