/* stance attach: the tools of a running game, in a window of their own or as text. */
#ifndef STANCE_ATTACH_COMMAND_H
#define STANCE_ATTACH_COMMAND_H

#include "app/options.h"

int attach_command(const Options *options);

#endif
