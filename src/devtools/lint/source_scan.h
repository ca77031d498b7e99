/* What the text of the scripts suggests that their callbacks do, which no chart shows. It is read
 * from tokens, so it errs towards too much. */
#ifndef STANCE_SOURCE_SCAN_H
#define STANCE_SOURCE_SCAN_H

#include "diagnostics/sources.h"
#include "lint/scopes.h"
#include "runtime/runtime.h"
#include "string_table.h"

typedef enum MentionKind {
    /* A string that is an argument of a call, or that `and` and `or` choose as one. */
    MENTION_TARGET,    /* of go, push or replace */
    MENTION_OWN_STATE, /* of is_in(self, ...) */
    MENTION_STATE,     /* of any other is_in */
    MENTION_MACHINE,
    MENTION_TAG,
    MENTION_FILE,
    MENTION_FONT,
    MENTION_MODULE,
    MENTION_SENT,
    MENTION_POLLED,
    /* These have no text. */
    MENTION_COMPUTED, /* any other use of go, push or replace */
    MENTION_SHARING,  /* a `register`, so this file's functions may run in any machine */
    MENTION_DATA,     /* a `read_data`, so names may come from outside the scripts */

    MENTION_WORD,     /* a table's key, or a string that does not declare a state */
    MENTION_HEARD,    /* in place of that, a string among the events of a rule or a wait_for */
    MENTION_FRAGMENT, /* a part of a name in a string from which longer ones are built */
    MENTION_PREFIX,   /* all that such a string starts with */
    MENTION_SUFFIX,   /* or ends with */
    MENTION_GLOBAL,   /* a name that no local has, with the fields that follow: "level.is_wall" */
    MENTION_KIND_COUNT
} MentionKind;

typedef struct Mention {
    MentionKind kind;
    Place place;
    uint64_t text;      /* in the scan's `texts` */
    const char *callee; /* of an argument: the global that it goes to, or NULL if that is a local */
} Mention;

/* All zeroes is an empty one. */
typedef struct SourceScan {
    LIST(Mention) mentions;
    StringTable texts;
    Scopes scopes; /* of the file being read */
} SourceScan;

/* Raises when Lua runs out of memory. */
void source_scan_add(SourceScan *scan, lua_State *lua, const Source *source);
void source_scan_free(SourceScan *scan);

#endif
