/* The commands that work on a game with no window. Each returns the exit status. */
#ifndef STANCE_TOOL_COMMANDS_H
#define STANCE_TOOL_COMMANDS_H

#include "app/options.h"

int check_command(const Options *options);
int explore_command(const Options *options);
int graph_command(const Options *options);
int new_command(const Options *options);
int test_command(const Options *options);

#endif
