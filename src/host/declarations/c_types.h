/* The C types that a bound member may have, and moving values in and out of one. */
#ifndef STANCE_C_TYPES_H
#define STANCE_C_TYPES_H

#include "stance.h"
#include "text.h"

enum { C_TYPE_MASK = 0xff, C_TYPE_COUNT = STANCE_C_ENTITY + 1 };

typedef struct CType {
    char name[sizeof "unsigned"];        /* as its constant, in lower case and without STANCE_C_ */
    char script_type[sizeof "boolean?"]; /* as the editor spells it */
    size_t size;                         /* 0 for any */
    bool is_integer, is_floating;
    int64_t least, most; /* of an integer; Lua has none above INT64_MAX */
} CType;

/* NULL for a number that is no stance_c_type. */
const CType *stance_c_type_of(unsigned type);

/* `at` need not be aligned. A string points into the struct, and may have no NUL. */
stance_value stance_c_read(stance_c_type type, const void *at, size_t size);

/* False, with what the value must be in `why`, if it does not fit. `why` may be NULL. */
bool stance_c_write(stance_c_type type, void *at, size_t size, const stance_value *value,
                    Text *why);

#endif
