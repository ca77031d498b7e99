/* Reads a command's operands and flags. A flag is a row of the table in command_line.c. */
#ifndef STANCE_COMMAND_LINE_H
#define STANCE_COMMAND_LINE_H

#include "app/options.h"

typedef struct Operand {
    const char *usage;   /* as in the help; NULL ends the list */
    size_t offset;       /* of its text in Options */
    const char *missing; /* its name in the error if omitted; NULL if optional */
} Operand;

enum { MAX_OPERANDS = 2 };

typedef struct Command {
    const char *name;
    Operand operands[MAX_OPERANDS];
    unsigned flags; /* the flags that it accepts */
    const char *summary;
    int (*run)(const Options *options); /* returns the exit status */
} Command;

/* Reads the words after the command's name. If the usage is wrong, it says how in `why`. */
bool command_line_parse(Options *options, const Command *command, int count, char *const *words,
                        Buffer *why);

/* Adds a line of help for each of these flags. */
void command_line_describe(unsigned flags, Buffer *text);

#endif
