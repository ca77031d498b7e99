/* The running program and its surroundings. For the player alone: a library has no say in these. */
#ifndef STANCE_PROGRAM_H
#define STANCE_PROGRAM_H

#include "append.h"

/* Call it first in main. After it the arguments and the console are UTF-8, the standard streams
 * carry bytes unchanged, and a limit on the size of files is an error like a full disk. */
void program_start(int *count, char ***words);

/* How many processors this program may use; at least 1. */
int program_core_count(void);

void program_sleep(double seconds);

/* Whether the standard error is a terminal, where a line of progress can be written over. */
bool program_has_terminal(void);

/* Each of these adds its result to the buffer, or returns false if there is none. */

/* A variable of the environment, unless it is empty. */
bool program_add_variable(Buffer *text, const char *name);

/* The folder for this user's data, as "/home/ann/.local/share" or "C:/Users/Ann/AppData/Roaming".
 * On every system an absolute XDG_DATA_HOME overrides it. */
bool program_add_data_folder(Buffer *path);

#endif
