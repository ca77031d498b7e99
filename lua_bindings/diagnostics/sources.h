/* The text of a game's scripts. A source is immutable and reference-counted, so it is cheap to keep
 * one list for the files on disk and one for those running. Its text has no byte order mark, and
 * its lines end in LF, however the file was saved. */
#ifndef STANCE_SOURCES_H
#define STANCE_SOURCES_H

#include <string.h>

#include "core.h"

typedef enum SourceKind {
    SOURCE_SCRIPT,
    SOURCE_ALIAS, /* a script's second name, by a link: it runs only when required */
    /* For these two, `text` holds the reason in place of code. */
    SOURCE_BROKEN, /* an error, once it is needed */
    SOURCE_SKIPPED /* looks like a script, but is not part of the game */
} SourceKind;

typedef struct Source {
    size_t references;
    SourceKind kind;
    Symbol file;
    const char *path; /* the text of `file` */
    uint64_t hash;    /* of its path and text */
    size_t size;
    char text[]; /* ends in a NUL */
} Source;

typedef LIST(Source *) Sources; /* in order of path */

/* Normalizes a file's bytes to a source's text, in place. Returns an error message if they are not
 * a script, else NULL. */
const char *stance_source_clean(char *bytes, size_t *size);

/* The two steps of stance_source_clean. The first returns whether there was a byte order mark, the
 * second the new size. */
bool stance_source_drop_marks(char *bytes, size_t *size);
size_t stance_source_unify_line_ends(char *bytes, size_t size);

/* Returns a reference to `like` (which may be NULL) if that is the same, else a new source. NULL
 * when memory runs out. */
Source *stance_source_make(Core *core, Source *like, Symbol file, SourceKind kind, const char *text,
                           size_t size);
void stance_source_release(Memory *memory, Source *source); /* NULL is allowed */

/* The text after a first line such as "#!/usr/bin/lua", from that line's end. */
const char *stance_source_code(const Source *source);

bool stance_source_same(const Source *a, const Source *b);
bool stance_sources_same(const Sources *a, const Sources *b);

/* `to` must be empty. False when memory runs out. */
bool stance_sources_copy(Memory *memory, Sources *to, const Sources *from);
void stance_sources_free(Memory *memory, Sources *sources);

Source *stance_sources_find(const Sources *sources, const char *path);

/* Appends a source line to `text`, without its newline. False if there is no such line. */
bool stance_sources_line(const Sources *sources, const char *path, uint32_t line, Text *text);

uint64_t stance_sources_hash(const Sources *sources);

static inline bool source_is_code(const Source *source) {
    return source && (source->kind == SOURCE_SCRIPT || source->kind == SOURCE_ALIAS);
}

static inline int small_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Whether two names are equal, ignoring ASCII case. */
static inline bool same_but_for_case(const char *name, const char *other) {
    for (; *name && small_letter(*name) == small_letter(*other); name++) other++;
    return !*name && !*other;
}

/* Whether a file is third-party code. */
static inline bool path_is_library(const char *path) {
    return strncmp(path, "lib/", 4) == 0;
}

#endif
