/* The C types that a bound member may have, and moving values in and out of one. */
#ifndef STANCE_C_TYPES_H
#define STANCE_C_TYPES_H

#include <float.h>
#include <math.h>

#include "stance.h"
#include "text.h"

enum { C_TYPE_MASK = 0xff, C_TYPE_COUNT = STANCE_C_ENTITY + 1 };

typedef struct CType {
    char name[sizeof "unsigned"];        /* its constant's name, lower case, without STANCE_C_ */
    char script_type[sizeof "boolean?"]; /* as the editor spells it */
    bool is_integer, is_floating;
    size_t size;         /* 0 for any */
    int64_t least, most; /* of an integer; Lua has none above INT64_MAX */
} CType;

/* NULL if `type` is not a valid stance_c_type. */
const CType *stance_c_type_of(unsigned type);

/* Here and below, `at` need not be aligned. */
#define C_LOAD(Type, at) (*(Type *)memcpy(&(Type){0}, at, sizeof(Type)))
#define C_STORE(Type, at, value) memcpy(at, &(Type){(Type)(value)}, sizeof(Type))

/* A string points into the struct, and may have no NUL. */
stance_value stance_c_read(stance_c_type type, const void *at, size_t size);

/* False if the value does not fit; `why`, which may be NULL, then says what was expected. */
bool stance_c_write(stance_c_type type, void *at, size_t size, const stance_value *value,
                    Text *why);

/* False if it does not fit, or the type is no integer. */
bool stance_c_write_integer(stance_c_type type, void *at, int64_t whole);

/* Scripts access floats and doubles most often, so these are inline. */

static inline bool c_type_is_floating(stance_c_type type) {
    return type == STANCE_C_FLOAT || type == STANCE_C_DOUBLE;
}

static inline double c_read_floating(stance_c_type type, const void *at) {
    return type == STANCE_C_FLOAT ? C_LOAD(float, at) : C_LOAD(double, at);
}

/* False for NaN, and for a finite number that is too large. */
static inline bool c_write_floating(stance_c_type type, void *at, double number) {
    if (isnan(number)) return false;
    if (type == STANCE_C_DOUBLE) {
        C_STORE(double, at, number);
        return true;
    }
    if (fabs(number) > FLT_MAX && !isinf(number)) return false;
    C_STORE(float, at, number);
    return true;
}

#endif
