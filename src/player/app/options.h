/* What the command line asked for. cli/command_line.c fills it in. */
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
    FLAG_MACHINE = 1 << 11,
    FLAG_FILTER = 1 << 12,
    FLAG_PRINT = 1 << 13,
    FLAG_FOR = 1 << 14,
    FLAG_OUT = 1 << 15,
    FLAG_TOOLS = 1 << 16,
    FLAG_SECONDS = 1 << 17,
    FLAG_GOAL = 1 << 18,
    FLAG_FROM = 1 << 19,
    FLAG_JOBS = 1 << 20,
    FLAG_PROFILE = 1 << 21
} Flag;

/* A string that was not given is NULL. */
typedef struct Options {
    unsigned given; /* a set of Flag bits */
    const char *folder;
    const char *replay; /* the FILE after DIR */
    uint64_t frames, seed;
    int64_t dt; /* in ticks */
    const char *input, *screenshot, *save, *load, *record, *trace;
    const char *profile;
    const char *machine;
    bool mermaid;       /* else DOT */
    const char *filter; /* of `test` */
    const char *name;   /* of the game to attach to */
    const char *target; /* of `pack`: "linux", "windows" or "web" */
    const char *out, *goal, *from;
    int64_t seconds; /* in ticks */
    uint64_t jobs;

    /* For a packed game. The name is its title and identity, unless conf.lua gives them. */
    const char *packed_name;
    bool is_shipped; /* disables the tools and reloading, overriding conf.lua */
} Options;

#endif
