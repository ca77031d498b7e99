#include "cli/options.h"

#include <signal.h>
#include <stdio.h>

#include "cli/headless.h"
#include "cli/tool_commands.h"
#include "disk.h"
#include "stance_tools.h"
#include "window/window.h"

static int play(const Options *options) {
    return options->given & FLAG_HEADLESS ? headless_play(options) : window_play(options);
}

static const Command commands[] = {
    {
        .name = "new",
        .summary = "start a game in DIR, with a test and settings for an editor",
        .run = new_command,
    },
    {
        .name = "run",
        .flags = FLAG_HEADLESS | FLAG_FRAMES | FLAG_DT | FLAG_SEED | FLAG_INPUT | FLAG_SCREENSHOT |
                 FLAG_SAVE | FLAG_LOAD | FLAG_RECORD | FLAG_TRACE,
        .summary = "play the game in DIR, and take in edits as they are saved",
        .run = play,
    },
    {
        .name = "replay",
        .takes_file = true,
        .flags = FLAG_HEADLESS | FLAG_FRAMES | FLAG_SCREENSHOT | FLAG_TRACE,
        .summary = "play a recording again, and name the first moment that differs",
        .run = play,
    },
    {
        .name = "check",
        .summary = "report all load errors, and warn of likely mistakes, without playing",
        .run = check_command,
    },
    {
        .name = "test",
        .summary = "run the game's *_test.lua files, and list the states that no test entered",
        .run = test_command,
    },
    {
        .name = "graph",
        .flags = FLAG_FORMAT | FLAG_MACHINE,
        .summary = "print diagrams of the machines: stance graph DIR | dot -Tsvg -o game.svg",
        .run = graph_command,
    },
};

enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static const char *operands_of(const Command *command) {
    return command->takes_file ? "DIR FILE" : "DIR";
}

static void describe_command(const Command *command, Buffer *text) {
    buffer_print(text, "stance %s %s%s\n  %s\n", command->name, operands_of(command),
                 command->flags ? " [FLAGS]" : "", command->summary);
    if (command->flags) buffer_print(text, "\n");
    options_describe(command->flags, text);
}

/* Of one command, or of all for NULL. */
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
    const char *names[COMMAND_COUNT];
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(commands[i].name, name) == 0) return &commands[i];
        names[i] = commands[i].name;
    }
    const char *nearest = stance_tools_nearest(name, names, COMMAND_COUNT);
    fprintf(stderr, "stance: there is no command '%s'", name);
    if (nearest) {
        fprintf(stderr, "; did you mean '%s'?", nearest);
    } else if (disk_has(name)) {
        fputs("; to play a game, write 'run' before its folder", stderr);
    }
    fputs("\nThe commands are ", stderr);
    for (size_t i = 0; i < COMMAND_COUNT; i++) fprintf(stderr, "%s%s", i ? ", " : "", names[i]);
    fputs("; see stance --help.\n", stderr);
    return NULL;
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int run_command(const Command *command, int count, char *const *words) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (!asks_for_help(words[i])) continue;
        show_help(stdout, command);
        return 0;
    }
    Options options;
    Buffer why = {0};
    if (options_parse(&options, command, count, words, &why)) return command->run(&options);
    fprintf(stderr, "stance %s: %s\nUsage: stance %s %s; see stance %s --help.\n", command->name,
            buffer_text(&why), command->name, operands_of(command), command->name);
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

int commands_main(int count, char *const *words) {
    signal(SIGXFSZ,
           SIG_IGN); /* so that a limit on the size of files is an error like a full disk */
    int status = dispatch(count, words);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    fputs("stance: not all of the standard output could be written\n", stderr);
    return status ? status : EXIT_FAULT;
}
