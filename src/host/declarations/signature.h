/* The signature of a game function, as stance_declare spells it: parsing, and checking a call. */
#ifndef STANCE_SIGNATURE_H
#define STANCE_SIGNATURE_H

#include <lua.h>
#include <stdbool.h>

#include "text.h"

enum { MAX_PARAMETERS = 16, MAX_RESULTS = 8 };

typedef enum ScriptType {
    SCRIPT_ANY,
    SCRIPT_NUMBER,
    SCRIPT_INTEGER,
    SCRIPT_STRING,
    SCRIPT_BOOLEAN,
    SCRIPT_TABLE,
    SCRIPT_ENTITY,
    SCRIPT_FUNCTION,
    SCRIPT_TYPE_COUNT
} ScriptType;

typedef struct Parameter {
    const char *name; /* not ended by a NUL; a result has none */
    int name_length;
    ScriptType type;
    bool is_optional;
} Parameter;

/* Points into the text that was parsed. A zeroed Signature accepts every call. */
typedef struct Signature {
    bool needs_user, takes_more;
    int parameter_count, result_count;
    const char *comment; /* or NULL */
    Parameter parameters[MAX_PARAMETERS], results[MAX_RESULTS];
} Signature;

const char *stance_script_type_name(ScriptType type);

/* False, with the reason in `why`, if `text` is no signature. */
bool stance_signature_parse(const char *text, Signature *signature, Text *why);

/* Raises an error under `function` unless the running C function's arguments, and the calling
 * entity, match the signature. */
void stance_signature_check(lua_State *lua, const Signature *signature, const char *function);

static inline bool signature_checks_anything(const Signature *signature) {
    return signature->needs_user || signature->parameter_count;
}

#endif
