#include "cli/command_line.h"

#include "seconds.h"

/* Each reader returns NULL, or a description of the value it expected. */
typedef const char *ReadValue(const char *word, void *field);

static const char *read_whole(const char *word, void *field) {
    uint64_t number = 0;
    for (const char *digit = word; digit == word || *digit; digit++) {
        if (*digit < '0' || *digit > '9') return "a whole number, 0 or more";
        uint64_t value = (uint64_t)(*digit - '0');
        if (number > (UINT64_MAX - value) / 10) return "a whole number that fits in 64 bits";
        number = number * 10 + value;
    }
    *(uint64_t *)field = number;
    return NULL;
}

static const char *read_duration(const char *word, void *field) {
    if (seconds_parse(word, field) && *(int64_t *)field > 0) return NULL;
    return "seconds, more than 0, such as 0.02 or 1/60";
}

static const char *read_path(const char *word, void *field) {
    *(const char **)field = word;
    return *word && strncmp(word, "--", 2) != 0 ? NULL : "the name of a file";
}

static const char *read_machine(const char *word, void *field) {
    return read_path(word, field) ? "the name of a machine" : NULL;
}

static const char *read_format(const char *word, void *field) {
    *(bool *)field = strcmp(word, "mermaid") == 0;
    return *(bool *)field || strcmp(word, "dot") == 0 ? NULL : "dot or mermaid";
}

static const char *read_filter(const char *word, void *field) {
    return read_path(word, field) ? "a part of a test's name" : NULL;
}

static const char *read_goal(const char *word, void *field) {
    return read_path(word, field) ? "a state, as in hero.dead" : NULL;
}

static const char *read_target(const char *word, void *field) {
    *(const char **)field = word;
    bool is_known =
        strcmp(word, "linux") == 0 || strcmp(word, "windows") == 0 || strcmp(word, "web") == 0;
    return is_known ? NULL : "linux, windows or web";
}

typedef struct FlagRow {
    Flag flag;
    const char *name, *value;
    ReadValue *read; /* NULL if it takes no value */
    size_t offset;
    const char *help;
} FlagRow;

static const FlagRow rows[] = {
    {FLAG_HEADLESS, "--headless", "", NULL, 0, "no window or sound, and as fast as it can"},
    {FLAG_FRAMES, "--frames", "N", read_whole, offsetof(Options, frames), "stop after N frames"},
    {FLAG_DT, "--dt", "SECONDS", read_duration, offsetof(Options, dt),
     "the length of a frame, such as 0.02; 1/60 by default"},
    {FLAG_SEED, "--seed", "N", read_whole, offsetof(Options, seed),
     "of math.random; by default 0 if headless, else a new one"},
    {FLAG_INPUT, "--input", "FILE", read_path, offsetof(Options, input),
     "play the lines of FILE, such as \"0.5 press jump\""},
    {FLAG_SCREENSHOT, "--screenshot", "FILE.png", read_path, offsetof(Options, screenshot),
     "write a picture of the last frame"},
    {FLAG_SAVE, "--save", "FILE", read_path, offsetof(Options, save),
     "save the game after the last frame"},
    {FLAG_LOAD, "--load", "FILE", read_path, offsetof(Options, load),
     "start from a save, in place of spawning main"},
    {FLAG_RECORD, "--record", "FILE", read_path, offsetof(Options, record),
     "write a recording, for stance replay"},
    {FLAG_TRACE, "--trace", "FILE", read_path, offsetof(Options, trace),
     "write each step as a line of JSON"},
    {FLAG_FORMAT, "--format", "dot|mermaid", read_format, offsetof(Options, mermaid),
     "for Graphviz, which is the default, or for Mermaid"},
    {FLAG_MACHINE, "--machine", "NAME", read_machine, offsetof(Options, machine),
     "only this machine"},
    {FLAG_PROFILE, "--profile", "FILE", read_path, offsetof(Options, profile),
     "write the time of each callback, as a trace for Perfetto"},
    {FLAG_FILTER, "--filter", "TEXT", read_filter, offsetof(Options, filter),
     "only the tests whose 'file: name' holds TEXT"},
    {FLAG_PRINT, "--print", "", NULL, 0, "write a line for each entity, and end"},
    {FLAG_FOR, "--for", "SYSTEM", read_target, offsetof(Options, target), "linux, windows or web"},
    {FLAG_TOOLS, "--tools", "", NULL, 0, "leave the inspector, rewind and hot reload on"},
    {FLAG_SECONDS, "--seconds", "N", read_duration, offsetof(Options, seconds),
     "stop after N seconds of real time"},
    {FLAG_GOAL, "--goal", "MACHINE.STATE", read_goal, offsetof(Options, goal),
     "look for a way to this state"},
    {FLAG_FROM, "--from", "FILE", read_path, offsetof(Options, from),
     "start from a save, or from the end of a recording"},
    {FLAG_JOBS, "--jobs", "N", read_whole, offsetof(Options, jobs),
     "how many cores to use; all by default"},
    {FLAG_OUT, "--out", "PATH", read_path, offsetof(Options, out), "where to write the result"},
};

enum { ROW_COUNT = sizeof rows / sizeof *rows };

void command_line_describe(unsigned flags, Buffer *text) {
    for (const FlagRow *row = rows; row < rows + ROW_COUNT; row++)
        if (flags & row->flag)
            buffer_print(text, "  %s %-*s %s\n", row->name, 22 - (int)strlen(row->name), row->value,
                         row->help);
}

static const FlagRow *find_row(const Command *command, const char *name, Buffer *why) {
    Spelling spelling = {.wanted = name};
    for (const FlagRow *row = rows; row < rows + ROW_COUNT; row++) {
        if (!(command->flags & row->flag)) continue;
        if (strcmp(row->name, name) == 0) return row;
        stance_spelling_offer(&spelling, row->name);
    }
    buffer_print(why, "there is no flag '%s'", name);
    if (spelling.best) buffer_print(why, "; did you mean '%s'?", spelling.best);
    return NULL;
}

/* Takes "--flag", "--flag VALUE" or "--flag=VALUE". Returns how many words, or 0 if it is wrong. */
static int read_flag(Options *options, const Command *command, const char *word, const char *next,
                     Buffer *why) {
    const char *equals = strchr(word, '='), *value = equals ? equals + 1 : next;
    Buffer name = {0};
    buffer_add(&name, word, strcspn(word, "="));
    const FlagRow *row = find_row(command, buffer_text(&name), why);
    stance_buffer_free(&name);
    if (!row) return 0;
    options->given |= row->flag;
    if (!row->read) {
        if (equals) buffer_print(why, "%s takes no value", row->name);
        return equals ? 0 : 1;
    }
    const char *wanted = row->read(value ? value : "", (char *)options + row->offset);
    if (!wanted) return equals ? 1 : 2;
    buffer_print(why, "%s wants %s", row->name, wanted);
    if (value) buffer_print(why, ", not '%s'", value);
    return 0;
}

static const char **text_of(Options *options, const Operand *operand) {
    return (const char **)((char *)options + operand->offset);
}

static bool read_operand(Options *options, const Command *command, const char *word, Buffer *why) {
    for (size_t i = 0; i < MAX_OPERANDS && command->operands[i].usage; i++) {
        const char **text = text_of(options, &command->operands[i]);
        if (*text) continue;
        *text = word;
        return true;
    }
    buffer_print(why, "'%s' is one word too many", word);
    return false;
}

bool command_line_parse(Options *options, const Command *command, int count, char *const *words,
                        Buffer *why) {
    *options = (Options){.dt = TICKS_PER_SECOND / 60};
    bool flags_ended = false;
    for (int i = 0, taken; i < count; i += taken) {
        taken = 1;
        if (flags_ended || words[i][0] != '-') {
            if (!read_operand(options, command, words[i], why)) return false;
        } else if (strcmp(words[i], "--") == 0) {
            flags_ended = true;
        } else {
            taken = read_flag(options, command, words[i], i + 1 < count ? words[i + 1] : NULL, why);
            if (!taken) return false;
        }
    }
    for (size_t i = 0; i < MAX_OPERANDS; i++) {
        const Operand *operand = &command->operands[i];
        if (!operand->missing || *text_of(options, operand)) continue;
        buffer_print(why, "%s is missing", operand->missing);
        return false;
    }
    return true;
}
