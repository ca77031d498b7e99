#include "inspector/field_path.h"

enum { MEMBER_MARK = 0xff }; /* in place of a type, and followed by "binding.name" */

bool field_path_add_key(stance_host *host, Buffer *path, const stance_value *key) {
    uint64_t bits;
    buffer_add_byte(path, (uint8_t)key->type);
    switch (key->type) {
    case STANCE_STRING:
        buffer_add_varint(path, key->as.string.length);
        buffer_add(path, key->as.string.text, key->as.string.length);
        return true;
    case STANCE_BOOLEAN: bits = key->as.boolean; break;
    case STANCE_INTEGER: bits = (uint64_t)key->as.integer; break;
    case STANCE_NUMBER: memcpy(&bits, &key->as.number, sizeof bits); break;
    case STANCE_ENTITY:
        if (!stance_alive(host, key->as.entity)) return false;
        bits = stance_inspect(host, key->as.entity)->number;
        break;
    default: return false;
    }
    buffer_add_fixed(path, bits, sizeof bits);
    return true;
}

void field_path_add_member(Buffer *path, const stance_member_info *member) {
    buffer_add_byte(path, MEMBER_MARK);
    buffer_print(path, "%s.%s", member->binding, member->name);
}

/* The member that a path names, or STANCE_NONE. */
static int find_member(stance_host *host, Reader path) {
    if (!reader_left(&path) || *path.at != MEMBER_MARK) return STANCE_NONE;
    Buffer other = {0};
    const stance_member_info *member;
    int index = 0;
    for (; (member = stance_member_at(host, index)); index++) {
        other.size = 0;
        field_path_add_member(&other, member);
        if (buffer_equals(&other, path.at, reader_left(&path))) break;
    }
    stance_buffer_free(&other);
    return member ? index : STANCE_NONE;
}

static bool read_key(stance_host *host, Reader *path, stance_value *key) {
    uint64_t type = stance_read_fixed(path, 1);
    uint64_t bits = type == STANCE_STRING ? read_uint(path) : stance_read_fixed(path, sizeof bits);
    switch (type) {
    case STANCE_STRING:
        *key = (stance_value){STANCE_STRING,
                              .as.string = {stance_read_bytes(path, bits), (size_t)bits}};
        break;
    case STANCE_BOOLEAN: *key = stance_boolean(bits != 0); break;
    case STANCE_INTEGER: *key = stance_integer((int64_t)bits); break;
    case STANCE_NUMBER:
        key->type = STANCE_NUMBER;
        memcpy(&key->as.number, &bits, sizeof bits);
        break;
    case STANCE_ENTITY: *key = stance_self(stance_entity_numbered(host, bits)); break;
    default: return false;
    }
    return !path->fault;
}

static bool is_number(stance_type type) {
    return type == STANCE_INTEGER || type == STANCE_NUMBER;
}

typedef struct FoundField {
    stance_table table;
    stance_value key, value;
} FoundField;

static FoundField find_field(stance_host *host, stance_entity owner, Reader path) {
    FoundField field = {.value = {STANCE_TABLE, .as.table = stance_table_of(host, owner)}};
    do {
        field.table = field.value.as.table;
        if (field.value.type != STANCE_TABLE || !read_key(host, &path, &field.key) ||
            stance_table_get(host, field.table, field.key, &field.value) != STANCE_OK)
            return (FoundField){0};
    } while (reader_left(&path));
    return field;
}

stance_value field_path_get(stance_host *host, stance_entity owner, Reader path) {
    int member = find_member(host, path);
    if (member == STANCE_NONE) return find_field(host, owner, path).value;
    stance_value value;
    return stance_member_get(host, owner, member, &value) == STANCE_OK ? value : stance_nil();
}

void field_path_set(stance_host *host, stance_entity owner, Reader path, stance_value value) {
    int member = find_member(host, path);
    if (member != STANCE_NONE) {
        stance_member_set(host, owner, member, value);
        return;
    }
    FoundField field = find_field(host, owner, path);
    stance_type old = field.value.type;
    if (old == STANCE_NUMBER && value.type == STANCE_INTEGER)
        value = stance_number((double)value.as.integer);
    if (old == value.type || (is_number(old) && is_number(value.type)))
        stance_table_set(host, field.table, field.key, value);
}
