/* What the linter's checks share. Facts about the whole game are indexed first, so that each check
 * takes linear time. */
#ifndef STANCE_LINTER_H
#define STANCE_LINTER_H

#include "lint/source_scan.h"
#include "loader/loader.h"

/* The kinds of fact in the index. The MentionKinds come first; each mention is indexed under its
 * file and under ANY_FILE. */
typedef enum FactKind {
    FACT_MACHINE_FILE = MENTION_KIND_COUNT, /* the file returns a machine */
    FACT_STATE,  /* a state path in a machine that the file helps define, or in any */
    FACT_EVENT,  /* a rule or a wait_for names this event */
    FACT_PREFIX, /* one matches every event with this prefix */
    FACT_TAG
} FactKind;

/* SHARED_FILES stands for all files whose functions may run in any machine. */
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

/* Whether a file's functions may run in any machine. A file that returns a machine can share them
 * only through `register`. */
bool linter_is_shared(const Linter *linter, Symbol file);

/* Whether a rule or a wait_for wants the event, by its name or by a pattern. */
bool linter_is_heard(const Linter *linter, const char *event);

/* Whether a script might send the event: its name also appears outside a rule, whole or in
 * parts. */
bool linter_may_be_sent(const Linter *linter, const char *event);

/* Whether the mention is an argument to a built-in function, in a file that is not a library. */
bool linter_is_certain(const Linter *linter, const Mention *mention);

/* Warns, and adds "; did you mean 'nearest'?" unless that is NULL. */
void linter_warn(Linter *linter, Place place, const char *nearest, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Whether the warning limit is reached, so that checks can skip building messages. */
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

/* Also indexes the chart's FACT_STATE facts, which the other checks need. */
void lint_reachability(Linter *linter, const Chart *chart);

void lint_hidden_rules(Linter *linter, const Chart *chart);
void lint_actions(Linter *linter);
void lint_unknown_names(Linter *linter);
void lint_event_spelling(Linter *linter);
void lint_c_game_names(Linter *linter);

#endif
