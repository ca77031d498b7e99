/* A packed game's program is a player with a label added to its end. The label makes it play the
 * folder beside it. */
#ifndef STANCE_PACKED_PROGRAM_H
#define STANCE_PACKED_PROGRAM_H

#include "append.h"

#define PACKED_FOLDER "game_files"
#define LABEL_MARK "packed by Stance"

typedef struct PackLabel {
    char name[239];
    char has_tools;
    char mark[sizeof LABEL_MARK - 1];
} PackLabel;

void packed_program_add_label(Buffer *program, const char *name, bool tools);

/* Has Windows start it without a console window. False if it is no Windows program. */
bool packed_program_hide_console(Buffer *program);

/* False if the program at this path has none. */
bool packed_program_read_label(const char *program, PackLabel *label);

#endif
