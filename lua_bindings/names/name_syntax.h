/* How a name is spelled. Saves hold names, so none of this may change; see docs/formats.md.
 *
 * A name is one or more paths, best first. A path is a root and then steps. Each root or step is a
 * term: one control byte for its kind, and a text in which control bytes are escaped. */
#ifndef STANCE_NAME_SYNTAX_H
#define STANCE_NAME_SYNTAX_H

#include <lua.h>
#include <stdbool.h>

#include "text.h"

/* If a value has several roots, the one with the lowest kind is preferred. */
typedef enum TermKind {
    TERM_END,
    TERM_OR, /* between two paths */
    /* Roots. */
    TERM_REGISTERED,
    TERM_GLOBAL,   /* "math.floor" */
    TERM_DECLARED, /* "orc.lua heal": a file's local, or a function as it is declared */
    TERM_RESULT,   /* what a file returned */
    TERM_LIBRARY_GLOBAL,
    TERM_DATA_FILE,
    /* Steps. */
    TERM_FIELD,
    TERM_INTEGER,
    TERM_FLOAT,
    TERM_BOOLEAN,
    TERM_ITEM, /* of a list; see list_items.h */
    TERM_METATABLE,
    TERM_UPVALUE,
    TERM_NAMED_KEY, /* its text is the key's name */
    /* Ends the name of a table that became its own __index after loading. */
    TERM_OWN_INDEX,
    /* The whole name of a metatable that holds only a __mode, which is its text. */
    TERM_WEAK_MODE,
    TERM_ESCAPE = 0x1f /* the next byte is 0x40 more than the one meant */
} TermKind;

enum { ITEM_INDEX_DIGITS = 10 };

typedef struct Term {
    int kind;
    const char *start, *end; /* the kind's byte, and the next term's */
} Term;

void stance_name_push_term(lua_State *lua, TermKind kind, const char *text, size_t length);

/* Pushes the step for a key that is a string, a number or a boolean. Otherwise false. */
bool stance_name_push_step(lua_State *lua, int key);

/* Parses the term at `at`, within a name. Never reads past a NUL, even in malformed input. */
Term stance_name_term(const char *at);

/* Pushes a term's text, without its escapes. */
const char *stance_name_push_text(lua_State *lua, Term term);

/* Pushes the key of a step made by stance_name_push_step, or nil if its text is not a valid key. */
void stance_name_push_key(lua_State *lua, Term term);

/* Adds a name's first path as a person would write it, such as "items.sword". */
void stance_name_describe(Text *text, const char *name);

#endif
