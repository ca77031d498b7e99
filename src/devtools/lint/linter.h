/* What the linter's checks share. All that one check needs to know of the whole game is put into an
 * index first, so that each takes linear time. */
#ifndef STANCE_LINTER_H
#define STANCE_LINTER_H

#include "lint/source_scan.h"
#include "loader/loader.h"

/* What the index holds. The kinds of mention come first, each both by its file and for ANY_FILE. */
typedef enum FactKind {
    FACT_MACHINE_FILE = MENTION_KIND_COUNT, /* the file returns a machine */
    FACT_STATE,  /* a path names a state of a machine that the file has a part of, or of any */
    FACT_EVENT,  /* a rule or a wait_for wants it */
    FACT_PREFIX, /* or wants all that start with it */
    FACT_TAG
} FactKind;

/* SHARED_FILES stands for all those whose functions may run in any machine. */
#define ANY_FILE 0
#define SHARED_FILES UINT32_MAX

/* A rule or a wait_for, and one event or pattern that it wants. */
typedef struct Hearing {
    Place place;
    const char *event;
} Hearing;

typedef struct Linter {
    stance_host *host;
    const Core *core;
    lua_State *lua;
    SourceScan scan;
    LIST(Hearing) hearings;
    IndexMap facts;
    Problems problems;
} Linter;

/* `kind` is a FactKind or a MentionKind. */
void linter_note(Linter *linter, int kind, Symbol file, const char *text, size_t length);
bool linter_knows_part(const Linter *linter, int kind, Symbol file, const char *text,
                       size_t length);

static inline bool linter_knows(const Linter *linter, int kind, Symbol file, const char *text) {
    return linter_knows_part(linter, kind, file, text, strlen(text));
}

/* Whether a file's functions may run in any machine. One that returns a machine has no way but
 * `register` to hand them out. */
bool linter_is_shared(const Linter *linter, Symbol file);

/* Whether a rule or a wait_for wants the event, by its name or by a pattern. */
bool linter_is_heard(const Linter *linter, const char *event);

/* Whether a script might send it: it is written outside a rule too, whole or in parts. */
bool linter_may_be_sent(const Linter *linter, const char *event);

/* Whether an argument goes to Stance's own function, from a file that is the game's own. */
bool linter_is_certain(const Linter *linter, const Mention *mention);

/* Warns, and adds "; did you mean 'nearest'?" unless that is NULL. */
void linter_warn(Linter *linter, Place place, const char *nearest, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* No more warnings are kept, so that finding the words for them would be wasted. */
static inline bool linter_is_full(const Linter *linter) {
    return linter->problems.warnings_left_out;
}

static inline const char *linter_text(const Linter *linter, const Mention *mention) {
    return string_table_text(&linter->scan.texts, mention->text);
}

static inline bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `Type` and `item` are declared, not evaluated. */
#define EACH_ITEM(Type, item, list)                                                                \
    for (Type *item = (list).items; (list).count && item < (list).items + (list).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- The checks, a file each ---------------------------------------------------------------- */

/* It also notes each FACT_STATE of the chart, which the others need. */
void lint_reachability(Linter *linter, const Chart *chart);

void lint_hidden_rules(Linter *linter, const Chart *chart);
void lint_actions(Linter *linter);
void lint_unknown_names(Linter *linter);
void lint_event_spelling(Linter *linter);
void lint_c_game_names(Linter *linter);

#endif
