/* The program's commands. Each is a row of the table in commands.c. */
#ifndef STANCE_COMMANDS_H
#define STANCE_COMMANDS_H

#include "app/options.h"

/* The body of main. Returns the exit status. */
int commands_main(int count, char *const *words);

/* The same for a packed game, which takes the flags of `stance run` with no folder. */
int commands_play_packed(const char *folder, const char *name, bool tools, int count,
                         char *const *words);

/* The parsing half of commands_play_packed, for a caller that runs the loop. `words` starts with
 * the program's name, and the options borrow all the texts. It reports usage errors. */
bool commands_parse_packed(Options *options, const char *folder, const char *name, bool tools,
                           int count, char *const *words);

#endif
