#include "declarations/c_types.h"

#include <limits.h>

#define INTEGER(name, Type, least, most)                                                           \
    { name, "integer", true, false, sizeof(Type), least, most }

static const CType C_TYPES[C_TYPE_COUNT] = {
    [STANCE_C_BOOL] = {"bool", "boolean", false, false, sizeof(bool), 0, 0},
    [STANCE_C_INT] = INTEGER("int", int, INT_MIN, INT_MAX),
    [STANCE_C_UNSIGNED] = INTEGER("unsigned", unsigned, 0, UINT_MAX),
    [STANCE_C_FLOAT] = {"float", "number", false, true, sizeof(float), 0, 0},
    [STANCE_C_DOUBLE] = {"double", "number", false, true, sizeof(double), 0, 0},
    [STANCE_C_INT8] = INTEGER("int8", int8_t, INT8_MIN, INT8_MAX),
    [STANCE_C_INT16] = INTEGER("int16", int16_t, INT16_MIN, INT16_MAX),
    [STANCE_C_INT32] = INTEGER("int32", int32_t, INT32_MIN, INT32_MAX),
    [STANCE_C_INT64] = INTEGER("int64", int64_t, INT64_MIN, INT64_MAX),
    [STANCE_C_UINT8] = INTEGER("uint8", uint8_t, 0, UINT8_MAX),
    [STANCE_C_UINT16] = INTEGER("uint16", uint16_t, 0, UINT16_MAX),
    [STANCE_C_UINT32] = INTEGER("uint32", uint32_t, 0, UINT32_MAX),
    [STANCE_C_UINT64] = INTEGER("uint64", uint64_t, 0, INT64_MAX),
    [STANCE_C_CHARS] = {"chars", "string", false, false, 0, 0, 0},
    [STANCE_C_STRING] = {"string", "string?", false, false, sizeof(const char *), 0, 0},
    [STANCE_C_ENTITY] = {"entity", "Entity?", false, false, sizeof(stance_entity), 0, 0},
};

_Static_assert(sizeof(int) == sizeof(int32_t), "an int is read and written as an int32_t");

const CType *stance_c_type_of(unsigned type) {
    return type >= STANCE_C_BOOL && type < C_TYPE_COUNT ? &C_TYPES[type] : NULL;
}

stance_value stance_c_read(stance_c_type type, const void *at, size_t size) {
    switch (type) {
    case STANCE_C_BOOL: return stance_boolean(C_LOAD(unsigned char, at) != 0);
    case STANCE_C_FLOAT:
    case STANCE_C_DOUBLE: return stance_number(c_read_floating(type, at));
    case STANCE_C_INT8: return stance_integer(C_LOAD(int8_t, at));
    case STANCE_C_INT16: return stance_integer(C_LOAD(int16_t, at));
    case STANCE_C_INT:
    case STANCE_C_INT32: return stance_integer(C_LOAD(int32_t, at));
    case STANCE_C_INT64: return stance_integer(C_LOAD(int64_t, at));
    case STANCE_C_UINT8: return stance_integer(C_LOAD(uint8_t, at));
    case STANCE_C_UINT16: return stance_integer(C_LOAD(uint16_t, at));
    case STANCE_C_UNSIGNED:
    case STANCE_C_UINT32: return stance_integer(C_LOAD(uint32_t, at));
    case STANCE_C_UINT64: {
        uint64_t whole = C_LOAD(uint64_t, at);
        return whole > INT64_MAX ? stance_number((double)whole) : stance_integer((int64_t)whole);
    }
    case STANCE_C_CHARS: {
        const char *end = memchr(at, '\0', size);
        size_t length = end ? (size_t)(end - (const char *)at) : size;
        return (stance_value){.type = STANCE_STRING, .as.string = {at, length}};
    }
    case STANCE_C_STRING: {
        const char *text = C_LOAD(const char *, at);
        return text ? stance_string(text) : stance_nil();
    }
    case STANCE_C_ENTITY: return stance_self(C_LOAD(stance_entity, at));
    }
    return stance_nil();
}

/* ---- Writing -------------------------------------------------------------------------------- */

static bool to_integer(const stance_value *value, int64_t *whole) {
    if (value->type == STANCE_INTEGER) *whole = value->as.integer;
    if (value->type != STANCE_NUMBER) return value->type == STANCE_INTEGER;
    double number = value->as.number;
    if (!(number >= (double)INT64_MIN && number < -(double)INT64_MIN)) return false;
    *whole = (int64_t)number;
    return (double)*whole == number;
}

bool stance_c_write_integer(stance_c_type type, void *at, int64_t whole) {
    const CType *range = &C_TYPES[type];
    if (!range->is_integer || whole < range->least || whole > range->most) return false;
    switch (range->size) {
    case sizeof(uint8_t): C_STORE(uint8_t, at, whole); break;
    case sizeof(uint16_t): C_STORE(uint16_t, at, whole); break;
    case sizeof(uint32_t): C_STORE(uint32_t, at, whole); break;
    default: C_STORE(uint64_t, at, whole);
    }
    return true;
}

static bool write_integer(stance_c_type type, void *at, const stance_value *value) {
    int64_t whole = 0;
    return to_integer(value, &whole) && stance_c_write_integer(type, at, whole);
}

static bool write_floating(stance_c_type type, void *at, const stance_value *value) {
    if (value->type == STANCE_INTEGER) return c_write_floating(type, at, (double)value->as.integer);
    return value->type == STANCE_NUMBER && c_write_floating(type, at, value->as.number);
}

static bool write_chars(char *at, size_t size, const stance_value *value) {
    if (value->type != STANCE_STRING) return false;
    size_t length = value->as.string.length;
    if (length >= size || memchr(value->as.string.text, '\0', length)) return false;
    memmove(at, value->as.string.text, length);
    memset(at + length, 0, size - length); /* so that equal structs are equal bytes in a save */
    return true;
}

static bool write_value(stance_c_type type, void *at, size_t size, const stance_value *value) {
    switch (type) {
    case STANCE_C_FLOAT:
    case STANCE_C_DOUBLE: return write_floating(type, at, value);
    case STANCE_C_BOOL:
        if (value->type == STANCE_BOOLEAN) C_STORE(bool, at, value->as.boolean);
        return value->type == STANCE_BOOLEAN;
    case STANCE_C_CHARS: return write_chars(at, size, value);
    case STANCE_C_STRING: return false;
    case STANCE_C_ENTITY:
        if (value->type != STANCE_ENTITY && value->type != STANCE_NIL) return false;
        C_STORE(stance_entity, at, value->type == STANCE_ENTITY ? value->as.entity : 0);
        return true;
    default: return write_integer(type, at, value);
    }
}

static void describe_wanted(stance_c_type type, size_t size, Text *text) {
    switch (type) {
    case STANCE_C_BOOL: stance_text_add(text, "true or false"); break;
    case STANCE_C_FLOAT: stance_text_add(text, "a number that a float can hold"); break;
    case STANCE_C_DOUBLE: stance_text_add(text, "a number"); break;
    case STANCE_C_ENTITY: stance_text_add(text, "an entity or nil"); break;
    case STANCE_C_CHARS:
        stance_text_add(text, "a string of at most %llu bytes, none of them zero",
                        (unsigned long long)size - 1);
        break;
    default:
        stance_text_add(text, "a whole number from %lld to %lld", (long long)C_TYPES[type].least,
                        (long long)C_TYPES[type].most);
    }
}

static void describe_given(const stance_value *value, Text *text) {
    switch (value->type) {
    case STANCE_NIL: stance_text_add(text, "nil"); break;
    case STANCE_BOOLEAN: stance_text_add(text, value->as.boolean ? "true" : "false"); break;
    case STANCE_INTEGER: stance_text_add(text, "%lld", (long long)value->as.integer); break;
    case STANCE_NUMBER:
        if (isnan(value->as.number)) {
            stance_text_add(text, "NaN");
        } else {
            stance_text_add_number(text, value->as.number);
        }
        break;
    case STANCE_STRING:
        stance_text_add(text, "a string of %llu bytes",
                        (unsigned long long)value->as.string.length);
        break;
    case STANCE_ENTITY: stance_text_add(text, "an entity"); break;
    case STANCE_OTHER: stance_text_add(text, "a function or the like"); break;
    default: stance_text_add(text, "a table");
    }
}

bool stance_c_write(stance_c_type type, void *at, size_t size, const stance_value *value,
                    Text *why) {
    if (write_value(type, at, size, value)) return true;
    if (!why) return false;
    stance_text_add(why, "must be ");
    describe_wanted(type, size, why);
    stance_text_add(why, ", not ");
    describe_given(value, why);
    return false;
}
