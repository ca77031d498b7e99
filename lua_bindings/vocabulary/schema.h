/* Checks a table that a script wrote against the fields it may have. No metamethod runs. */
#ifndef STANCE_SCHEMA_H
#define STANCE_SCHEMA_H

#include "diagnostics/problems.h"

typedef enum FieldType {
    FIELD_BOOLEAN,
    FIELD_NUMBER,
    FIELD_STRING,
    FIELD_TABLE,
    FIELD_FUNCTION,
    FIELD_TARGET,
    FIELD_TARGETS,
    FIELD_AMOUNT,
    FIELD_NAMES,
    FIELD_WEIGHT,
    FIELD_BASE
} FieldType;

typedef struct Field {
    char name[16];
    FieldType type;
} Field;

typedef struct Schema {
    const char *noun; /* "a state" */
    const Field *fields;
    int field_count;
    const char *no_list; /* if a list part is not allowed, the advice to give */
    int unoffered; /* how many of the last fields are never suggested: the caller refuses them */
} Schema;

typedef struct Extent {
    lua_Integer length; /* of the list part, in which any nil has been reported */
    size_t keys;
} Extent;

/* Pushes the value of each field in order: nil if it is missing or wrong. `table` is an absolute
 * index, and `place` where the table was written. */
Extent stance_schema_read(lua_State *lua, Problems *problems, int table, const Schema *schema,
                          Place place);

/* A short description of a value, to end a message such as "must be a number, not ...". */
typedef struct Description {
    char text[80];
} Description;

Description stance_schema_describe(lua_State *lua, int index);

/* The string at `index` if it holds no NUL, else NULL. */
const char *stance_schema_text(lua_State *lua, int index);

#endif
