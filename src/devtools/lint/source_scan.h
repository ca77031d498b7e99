/* Guesses from the scripts' source what their callbacks do, which no chart shows. It reads only
 * tokens, so it errs towards reporting too much. */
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
    MENTION_HEARD,    /* replaces WORD for an event named by a rule or a wait_for */
    MENTION_FRAGMENT, /* part of a name, in a string used to build longer names */
    MENTION_PREFIX,   /* the fixed start of such a string */
    MENTION_SUFFIX,   /* the fixed end of such a string */
    MENTION_GLOBAL,   /* a global name with the fields after it: "level.is_wall" */
    MENTION_KIND_COUNT
} MentionKind;

typedef struct Mention {
    MentionKind kind;
    Place place;
    uint64_t text;      /* in the scan's `texts` */
    const char *callee; /* for an argument: the global called, or NULL for a local */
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
