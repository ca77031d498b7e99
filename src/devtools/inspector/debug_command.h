/* What a person can do to a game from the inspector: send an event, force a state, change a field.
 *
 * Recordings and timelines hold these, so their meaning must not change. A command names its entity
 * by number, which is the same in a replay. One that no longer fits, because the scripts were
 * edited, does nothing. */
#ifndef STANCE_DEBUG_COMMAND_H
#define STANCE_DEBUG_COMMAND_H

#include "append.h"
#include "stance.h"

enum { WORLD_NUMBER = 0, MAX_TYPED_SIZE = 255, MAX_TYPED_FIELDS = 16 };

typedef enum DebugCommandKind {
    COMMAND_SEND,  /* the event `text`, with the payload `value` */
    COMMAND_FORCE, /* the state whose path is `text` */
    COMMAND_CHANGE /* the field whose path is `text` becomes `value`; see field_path.h */
} DebugCommandKind;

typedef struct DebugCommand {
    DebugCommandKind kind;
    uint64_t entity;  /* or WORLD_NUMBER, for a field of `world` */
    const char *text; /* with a NUL after `size` bytes */
    size_t size;
    const char *value; /* in typed_value_parse's syntax; unused by COMMAND_FORCE */
} DebugCommand;

void debug_command_apply(stance_host *host, const DebugCommand *command);

/* A value as a person types it: nothing, `5`, `true`, `orc#7`, `any words`, `"5"`, or fields such
 * as `damage = 5, from = hero#2`. Its fields point into it, so it must not be moved once parsed. */
typedef struct TypedValue {
    char words[MAX_TYPED_SIZE + 1];
    stance_field fields[MAX_TYPED_FIELDS];
    size_t count;
} TypedValue;

/* Returns an error message, or NULL. */
const char *typed_value_parse(stance_host *host, const char *text, TypedValue *typed);

#endif
