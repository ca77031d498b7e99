#include "replay/debug_commands.h"

#include <errno.h>
#include <stdlib.h>

#include "seconds.h"
#include "stance_tools.h"

stance_entity debug_command_find(stance_host *host, uint64_t number) {
    Buffer list = {0};
    size_t low = 0, high = stance_entities(host, NULL, NULL, 0);
    stance_entity *entities = buffer_extend(&list, high * sizeof *entities), found = 0;
    stance_entities(host, NULL, entities, high);
    while (low < high && !found) {
        size_t middle = low + (high - low) / 2;
        uint64_t there = stance_inspect(host, entities[middle])->number;
        if (there == number) found = entities[middle];
        if (there < number) low = middle + 1;
        if (there > number) high = middle;
    }
    stance_buffer_free(&list);
    return found;
}

/* ---- Typed values --------------------------------------------------------------------------- */

static char *trim(char *text) {
    text += strspn(text, " ");
    for (size_t size = strlen(text); size > 0 && text[size - 1] == ' ';) text[--size] = '\0';
    return text;
}

/* Ends `text` at the first `mark` outside quotes, and returns what follows, or NULL. */
static char *cut_at(char *text, char mark) {
    for (bool quoted = false; *text; text++) {
        if (*text == '"') quoted = !quoted;
        if (*text != mark || quoted) continue;
        *text = '\0';
        return text + 1;
    }
    return NULL;
}

static bool read_integer(const char *text, int64_t *integer) {
    char *end;
    errno = 0;
    *integer = strtoll(text, &end, 10);
    return end != text && !*end && errno == 0;
}

static const char *read_value(stance_host *host, char *text, stance_value *value) {
    size_t size = strlen(text);
    const char *hash = strrchr(text, '#');
    int64_t integer;
    double number;
    if (size == 0) return "a field needs a value, as in: damage = 5";
    if (size >= 2 && text[0] == '"' && text[size - 1] == '"') {
        text[size - 1] = '\0';
        *value = stance_string(text + 1);
    } else if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
        *value = stance_boolean(*text == 't');
    } else if (read_integer(text, &integer)) {
        *value = stance_integer(integer);
    } else if (decimal_parse(text, &number)) {
        *value = stance_number(number);
    } else if (hash && read_integer(hash + 1, &integer)) {
        *value = stance_self(debug_command_find(host, (uint64_t)integer));
        if (!value->as.entity) return "no living entity has that number";
    } else {
        *value = stance_string(text);
    }
    return NULL;
}

const char *debug_command_read(stance_host *host, const char *text, Typed *typed) {
    size_t size = strlen(text);
    typed->count = 0;
    if (size > LONGEST_VALUE) return "that is too long";
    char *item = trim(memcpy(typed->words, text, size + 1));
    if (!*item) return NULL;
    for (char *rest; item; item = rest) {
        if (typed->count == MAX_PAYLOAD_FIELDS) return "that is too many fields";
        rest = cut_at(item, ',');
        char *value = cut_at(item, '=');
        stance_field *field = &typed->fields[typed->count++];
        field->name = value ? trim(item) : NULL;
        if (value && !*field->name) return "a field needs a name, as in: damage = 5";
        const char *problem = read_value(host, trim(value ? value : item), &field->value);
        if (problem) return problem;
    }
    return NULL;
}

/* ---- The way to a field --------------------------------------------------------------------- */

bool debug_command_add_key(stance_host *host, Buffer *path, const stance_value *key) {
    uint64_t bits;
    buffer_add_fixed(path, key->type, 1);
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
    case STANCE_ENTITY: *key = stance_self(debug_command_find(host, bits)); break;
    default: return false;
    }
    return !path->fault;
}

static bool is_number(stance_type type) {
    return type == STANCE_INTEGER || type == STANCE_NUMBER;
}

/* A field keeps its kind, so that a script never meets a type that it did not put there. */
static void change_field(stance_host *host, stance_entity owner, Reader path, stance_value value) {
    stance_value key, old = {STANCE_TABLE, .as.table = stance_table_of(host, owner)};
    stance_table table;
    do {
        if (old.type != STANCE_TABLE || !read_key(host, &path, &key)) return;
        table = old.as.table;
        if (stance_table_get(host, table, key, &old) != STANCE_OK) return;
    } while (reader_left(&path));
    if (old.type == STANCE_NUMBER && value.type == STANCE_INTEGER)
        value = stance_number((double)value.as.integer);
    if (old.type == value.type || (is_number(old.type) && is_number(value.type)))
        stance_tools_table_set(host, table, key, value);
}

void debug_command_take(stance_host *host, const Record *record) {
    Typed typed;
    stance_entity entity = debug_command_find(host, record->entity);
    if (record->kind == RECORD_FORCE) {
        stance_tools_force(host, entity, record->text);
    } else if (debug_command_read(host, record->value, &typed)) {
        return;
    } else if (record->kind == RECORD_SEND) {
        stance_dispatch(host, entity, stance_event_id(host, record->text), typed.fields,
                        typed.count);
    } else if (typed.count == 1) {
        change_field(host, record->entity == WORLD_NUMBER ? STANCE_WORLD : entity,
                     reader_over(record->text, record->size), typed.fields[0].value);
    }
}
