#include "input/input_file.h"

#include <stdlib.h>

#include "input/action_map.h"
#include "seconds.h"
#include "utf8.h"

enum { MAX_PROBLEMS = 20 };

/* ---- Text as editors save it ---------------------------------------------------------------- */

static bool starts_with(const Buffer *bytes, const char *mark, size_t size) {
    return bytes->size >= size && memcmp(bytes->bytes, mark, size) == 0;
}

/* Detects UTF-16 or UTF-32 by the byte order mark, or else by a zero byte in the first
 * character. */
static const char *wide_encoding(const Buffer *bytes) {
    if (starts_with(bytes, "\xff\xfe\0\0", 4) || starts_with(bytes, "\0\0\xfe\xff", 4))
        return "UTF-32";
    if (starts_with(bytes, "\xff\xfe", 2) || starts_with(bytes, "\xfe\xff", 2)) return "UTF-16";
    return bytes->size >= 2 && !bytes->bytes[0] != !bytes->bytes[1] ? "UTF-16" : NULL;
}

static bool is_utf8(const char *line, const char *end) {
    for (size_t size = 1; line < end && size; line += size) size = stance_utf8_size(line);
    return line == end;
}

/* Spaces, tabs, and their lookalikes: no-break and wide spaces, and a byte order mark. */
static size_t blank_size(const char *text) {
    static const char *const blanks[] = {" ", "\t", "\xc2\xa0", "\xe3\x80\x80", "\xef\xbb\xbf"};
    for (size_t i = 0; i < sizeof blanks / sizeof *blanks; i++)
        if (strncmp(text, blanks[i], strlen(blanks[i])) == 0) return strlen(blanks[i]);
    return 0;
}

static char *skip_blanks(char *text) {
    for (size_t size; (size = blank_size(text));) text += size;
    return text;
}

static void trim_end(char *text) {
    char *end = text;
    while (*(text = skip_blanks(text))) end = ++text;
    *end = '\0';
}

/* Cuts the first word off `*rest`. */
static char *take_word(char **rest) {
    char *word = *rest, *end = word;
    while (*end && !blank_size(end)) end++;
    *rest = skip_blanks(end);
    *end = '\0';
    return word;
}

/* ---- Lines: each function says in `why` what is wrong, if anything -------------------------- */

static void read_name(Record *record, bool down, const char *name, const stance_conf *conf,
                      Buffer *why) {
    if (!*name) {
        buffer_print(why, "an action or a key must follow '%s'", down ? "press" : "release");
    } else if (!record_of_press(record, conf, name, down, why)) {
        if (strstr(name, " #")) buffer_print(why, " (a comment needs a line of its own)");
    }
}

static void read_verb(Record *record, char *rest, const stance_conf *conf, Buffer *why) {
    static const char *const verbs[] = {"press", "release", "type", "move"};
    const char *verb = take_word(&rest);
    if (strcmp(verb, "press") == 0 || strcmp(verb, "release") == 0) {
        read_name(record, verb[0] == 'p', rest, conf, why);
    } else if (strcmp(verb, "type") == 0) {
        *record = record_of_text(RECORD_TEXT, rest);
        if (!*rest) buffer_print(why, "some text must follow 'type'");
    } else if (strcmp(verb, "move") == 0) {
        record->kind = RECORD_MOUSE;
        const char *x = take_word(&rest);
        if (!decimal_parse(x, &record->x) || !decimal_parse(rest, &record->y))
            buffer_print(why, "two numbers must follow 'move': the mouse's x and y");
    } else {
        Spelling spelling = {.wanted = verb};
        for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++)
            stance_spelling_offer(&spelling, verbs[i]);
        buffer_print(why, "press, release, type or move must follow the time");
        if (*verb) buffer_print(why, ", not '%s'", verb);
        if (spelling.best) buffer_print(why, "; did you mean '%s'?", spelling.best);
    }
}

static void read_line(InputFile *file, char *line, const char *end, size_t number,
                      const stance_conf *conf, Buffer *why) {
    char *rest = skip_blanks(line);
    if (rest == end || *rest == '#') return;
    if (!is_utf8(line, end)) {
        bool has_zero = line + strlen(line) != end;
        buffer_print(why, "%s",
                     has_zero ? "this line has a zero byte in it, which text never has"
                              : "this line is not UTF-8 text; save the file as UTF-8");
        return;
    }
    trim_end(rest);
    InputCue cue = {.line = number};
    const char *time = take_word(&rest);
    if (!seconds_parse(time, &cue.ticks)) {
        buffer_print(why, "a line starts with a time in seconds, such as 0.5 or 1/60, not '%s'",
                     time);
        if (strchr(time, ',')) buffer_print(why, "; write a decimal point, not a comma");
        return;
    }
    read_verb(&cue.record, rest, conf, why);
    LIST_PUSH(file->cues, cue);
}

/* ---- The file ------------------------------------------------------------------------------- */

static int compare_cues(const void *first, const void *second) {
    const InputCue *a = first, *b = second;
    if (a->ticks != b->ticks) return a->ticks < b->ticks ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

static size_t read_lines(InputFile *file, const char *path, const stance_conf *conf,
                         Buffer *problems) {
    Buffer why = {0};
    size_t count = 0;
    char *line = file->text.bytes, *last = line + file->text.size;
    for (size_t number = 1; line < last && count < MAX_PROBLEMS; number++) {
        char *end = line;
        while (end < last && *end != '\n' && *end != '\r') end++;
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
        *end = '\0';
        why.size = 0;
        read_line(file, line, end, number, conf, &why);
        if (why.size)
            buffer_print(problems, "%s%s:%zu: %s", count++ ? "\n" : "", path, number,
                         buffer_text(&why));
        line = next;
    }
    stance_buffer_free(&why);
    return count;
}

bool input_file_parse(InputFile *file, const char *path, const Buffer *bytes,
                      const stance_conf *conf, Buffer *problems) {
    const char *encoding = wide_encoding(bytes);
    if (encoding) {
        buffer_print(problems, "%s:1: this file is %s; save it as UTF-8", path, encoding);
        return false;
    }
    buffer_add(&file->text, bytes->bytes, bytes->size);
    buffer_text(&file->text);
    if (read_lines(file, path, conf, problems) > 0) {
        input_file_free(file);
        return false;
    }
    if (file->cues.count) qsort(file->cues.items, file->cues.count, sizeof(InputCue), compare_cues);
    return true;
}

const Record *input_file_next(InputFile *file, int64_t ticks) {
    const InputCue *cues = file->cues.items;
    if (file->next == file->cues.count || cues[file->next].ticks > ticks) return NULL;
    return &cues[file->next++].record;
}

void input_file_free(InputFile *file) {
    stance_buffer_free(&file->text);
    LIST_FREE(NULL, file->cues);
    file->next = 0;
}
