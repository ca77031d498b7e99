/* The command line. A command is a row of the table in commands.c, and a flag one in options.c. */
#ifndef STANCE_OPTIONS_H
#define STANCE_OPTIONS_H

#include "append.h"

enum { EXIT_FAULT = 1, EXIT_USAGE = 2 };

typedef enum Flag {
    FLAG_HEADLESS = 1 << 0,
    FLAG_FRAMES = 1 << 1,
    FLAG_DT = 1 << 2,
    FLAG_SEED = 1 << 3,
    FLAG_INPUT = 1 << 4,
    FLAG_SCREENSHOT = 1 << 5,
    FLAG_SAVE = 1 << 6,
    FLAG_LOAD = 1 << 7,
    FLAG_RECORD = 1 << 8,
    FLAG_TRACE = 1 << 9,
    FLAG_FORMAT = 1 << 10,
    FLAG_MACHINE = 1 << 11
} Flag;

/* A text that was not given is NULL. */
typedef struct Options {
    unsigned given; /* of Flag */
    const char *folder;
    const char *replay; /* the FILE after DIR */
    uint64_t frames, seed;
    int64_t dt; /* in ticks */
    const char *input, *screenshot, *save, *load, *record, *trace;
    const char *machine;
    bool mermaid; /* else DOT */
} Options;

typedef struct Command {
    const char *name;
    bool takes_file; /* after DIR */
    unsigned flags;  /* that it takes */
    const char *summary;
    int (*run)(const Options *options); /* returns the exit status */
} Command;

/* Reads the words after the command's name. If the usage is wrong, it says how in `why`. */
bool options_parse(Options *options, const Command *command, int count, char *const *words,
                   Buffer *why);

/* Adds a line of help for each of these flags. */
void options_describe(unsigned flags, Buffer *text);

/* All of main. Returns the exit status. */
int commands_main(int count, char *const *words);

#endif
