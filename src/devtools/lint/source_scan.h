/* What the text of the scripts suggests that their callbacks do, which no chart shows. It is read
 * from tokens, so it errs towards too much. */
#ifndef STANCE_SOURCE_SCAN_H
#define STANCE_SOURCE_SCAN_H

#include "diagnostics/sources.h"
#include "runtime/runtime.h"

typedef enum MentionKind {
    MENTION_TARGET,   /* go("name"), or the like with push or replace */
    MENTION_COMPUTED, /* any other use of those three; it has no text */
    MENTION_SHARING,  /* a `register`, so this file's functions may run in any machine */
    MENTION_WORD,     /* a string or a table's key, but for the one that declares a state */
    MENTION_FRAGMENT, /* a string from which longer ones are built */
    MENTION_SENT,     /* a string among the arguments of send, raise or broadcast */
    MENTION_POLLED    /* the argument of input.down, or one of input.axis */
} MentionKind;

typedef struct Mention {
    MentionKind kind;
    Place place;
    Symbol text;
} Mention;

typedef LIST(Mention) SourceScan;

/* Raises when memory runs out. */
void stance_source_scan(lua_State *lua, const Source *source, SourceScan *mentions);

#endif
