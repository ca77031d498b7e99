#include "cli/commands.h"

#include <stdio.h>

#include "cli/attach_command.h"
#include "cli/command_line.h"
#include "cli/headless.h"
#include "cli/pack_command.h"
#include "cli/tool_commands.h"
#include "disk.h"
#include "stance.h"
#include "window/window.h"

static int play(const Options *options) {
    return options->given & FLAG_HEADLESS ? headless_play(options) : window_play(options);
}

#define FOLDER_OPERAND                                                                             \
    { "DIR", offsetof(Options, folder), "the game's folder" }

enum {
    RUN_FLAGS = FLAG_HEADLESS | FLAG_FRAMES | FLAG_DT | FLAG_SEED | FLAG_INPUT | FLAG_SCREENSHOT |
                FLAG_SAVE | FLAG_LOAD | FLAG_RECORD | FLAG_TRACE | FLAG_PROFILE
};

static const Command commands[] = {
    {
        .name = "new",
        .operands = {FOLDER_OPERAND},
        .summary = "start a game in DIR, with a test and settings for an editor",
        .run = new_command,
    },
    {
        .name = "run",
        .operands = {FOLDER_OPERAND},
        .flags = RUN_FLAGS,
        .summary = "play the game in DIR, and take in edits as they are saved",
        .run = play,
    },
    {
        .name = "replay",
        .operands = {FOLDER_OPERAND, {"FILE", offsetof(Options, replay), "the FILE"}},
        .flags = FLAG_HEADLESS | FLAG_FRAMES | FLAG_SCREENSHOT | FLAG_TRACE | FLAG_PROFILE,
        .summary = "play a recording again, and name the first moment that differs",
        .run = play,
    },
    {
        .name = "check",
        .operands = {FOLDER_OPERAND},
        .summary = "report all load errors, and warn of likely mistakes, without playing",
        .run = check_command,
    },
    {
        .name = "test",
        .operands = {FOLDER_OPERAND, {"[FILTER]", offsetof(Options, filter), NULL}},
        .flags = FLAG_FILTER,
        .summary = "run the game's *_test.lua files, and list the states that no test entered",
        .run = test_command,
    },
    {
        .name = "explore",
        .operands = {FOLDER_OPERAND},
        .flags =
            FLAG_SECONDS | FLAG_FRAMES | FLAG_SEED | FLAG_GOAL | FLAG_FROM | FLAG_OUT | FLAG_JOBS,
        .summary = "play the game by itself, to find errors, soft-locks and what is never reached",
        .run = explore_command,
    },
    {
        .name = "graph",
        .operands = {FOLDER_OPERAND},
        .flags = FLAG_FORMAT | FLAG_MACHINE,
        .summary = "print diagrams of the machines: stance graph DIR | dot -Tsvg -o game.svg",
        .run = graph_command,
    },
    {
        .name = "pack",
        .operands = {FOLDER_OPERAND},
        .flags = FLAG_FOR | FLAG_OUT | FLAG_TOOLS,
        .summary = "write a zip that plays the game on Linux, on Windows or in a browser",
        .run = pack_command,
    },
    {
        .name = "attach",
        .operands = {{"[NAME]", offsetof(Options, name), NULL}},
        .flags = FLAG_PRINT,
        .summary = "open the inspector, the errors and the timeline of a game that is running",
        .run = attach_command,
    },
};

enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void describe_usage(const Command *command, Buffer *text) {
    buffer_print(text, "stance %s", command->name);
    for (size_t i = 0; i < MAX_OPERANDS && command->operands[i].usage; i++)
        buffer_print(text, " %s", command->operands[i].usage);
}

static void describe_command(const Command *command, Buffer *text) {
    describe_usage(command, text);
    buffer_print(text, "%s\n  %s\n", command->flags ? " [FLAGS]" : "", command->summary);
    if (command->flags) buffer_print(text, "\n");
    command_line_describe(command->flags, text);
}

/* Shows help for one command, or for all if `command` is NULL. */
static void show_help(FILE *stream, const Command *command) {
    Buffer text = {0};
    if (command) {
        buffer_print(&text, "Usage: ");
        describe_command(command, &text);
    } else {
        buffer_print(&text,
                     "Stance plays games made of state machines in Lua.\n\n"
                     "Usage: stance COMMAND DIR [FLAGS], stance --help or stance --version\n");
        for (size_t i = 0; i < COMMAND_COUNT; i++) {
            buffer_print(&text, "\n");
            describe_command(&commands[i], &text);
        }
        buffer_print(
            &text, "\nIn the window, F1 lists the keys.\nThe exit status is 0, or 1 for a fault in "
                   "scripts or data, or 2 for wrong usage.\n");
    }
    fputs(buffer_text(&text), stream);
    stance_buffer_free(&text);
}

static const Command *find_command(const char *name) {
    Spelling spelling = {.wanted = name};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(commands[i].name, name) == 0) return &commands[i];
        stance_spelling_offer(&spelling, commands[i].name);
    }
    fprintf(stderr, "stance: there is no command '%s'", name);
    if (spelling.best) {
        fprintf(stderr, "; did you mean '%s'?", spelling.best);
    } else if (disk_has(name)) {
        fputs("; to play a game, write 'run' before its folder", stderr);
    }
    fputs("\nThe commands are ", stderr);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        fprintf(stderr, "%s%s", i ? ", " : "", commands[i].name);
    fputs("; see stance --help.\n", stderr);
    return NULL;
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool any_asks_for_help(int count, char *const *words) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (asks_for_help(words[i])) return true;
    return false;
}

static int run_command(const Command *command, int count, char *const *words) {
    if (any_asks_for_help(count, words)) {
        show_help(stdout, command);
        return 0;
    }
    Options options;
    Buffer why = {0};
    if (command_line_parse(&options, command, count, words, &why)) return command->run(&options);
    buffer_print(&why, "\nUsage: ");
    describe_usage(command, &why);
    fprintf(stderr, "stance %s: %s; see stance %s --help.\n", command->name, buffer_text(&why),
            command->name);
    stance_buffer_free(&why);
    return EXIT_USAGE;
}

static int dispatch(int count, char *const *words) {
    if (count < 2) {
        show_help(stderr, NULL);
        return EXIT_USAGE;
    }
    if (asks_for_help(words[1]) || strcmp(words[1], "help") == 0) {
        show_help(stdout, NULL);
        return 0;
    }
    if (strcmp(words[1], "--version") == 0) {
        printf("stance %s\n", stance_version());
        return 0;
    }
    const Command *command = find_command(words[1]);
    return command ? run_command(command, count - 2, words + 2) : EXIT_USAGE;
}

static int check_output(int status) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    fputs("stance: not all of the standard output could be written\n", stderr);
    return status ? status : EXIT_FAULT;
}

int commands_main(int count, char *const *words) {
    return check_output(dispatch(count, words));
}

/* ---- A packed game -------------------------------------------------------------------------- */

bool commands_parse_packed(Options *options, const char *folder, const char *name, bool tools,
                           int count, char *const *words) {
    Buffer why = {0};
    bool parsed =
        command_line_parse(options, &(Command){.flags = RUN_FLAGS}, count - 1, words + 1, &why);
    if (!parsed)
        fprintf(stderr, "%s: %s\nUsage: %s [FLAGS]; see --help.\n", name, buffer_text(&why), name);
    stance_buffer_free(&why);
    options->folder = folder;
    options->packed_name = name;
    options->is_shipped = !tools;
    return parsed;
}

int commands_play_packed(const char *folder, const char *name, bool tools, int count,
                         char *const *words) {
    if (any_asks_for_help(count - 1, words + 1)) {
        Buffer flags = {0};
        command_line_describe(RUN_FLAGS, &flags);
        printf("Usage: %s [FLAGS]\n\n%s", name, buffer_text(&flags));
        stance_buffer_free(&flags);
        return check_output(0);
    }
    if (count == 2 && strcmp(words[1], "--version") == 0) return commands_main(count, words);
    Options options;
    if (!commands_parse_packed(&options, folder, name, tools, count, words)) return EXIT_USAGE;
    return check_output(play(&options));
}
