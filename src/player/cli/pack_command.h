/* stance pack: a zip of a game and a player, for one system. */
#ifndef STANCE_PACK_COMMAND_H
#define STANCE_PACK_COMMAND_H

#include "app/options.h"

/* Returns the exit status. */
int pack_command(const Options *options);

#endif
