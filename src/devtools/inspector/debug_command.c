#include "inspector/debug_command.h"

#include <errno.h>
#include <stdlib.h>

#include "inspector/field_path.h"
#include "seconds.h"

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
        *value = stance_self(stance_entity_numbered(host, (uint64_t)integer));
        if (!value->as.entity) return "no living entity has that number";
    } else {
        *value = stance_string(text);
    }
    return NULL;
}

const char *typed_value_parse(stance_host *host, const char *text, TypedValue *typed) {
    size_t size = strlen(text);
    typed->count = 0;
    if (size > MAX_TYPED_SIZE) return "that is too long";
    char *item = trim(memcpy(typed->words, text, size + 1));
    if (!*item) return NULL;
    for (char *rest; item; item = rest) {
        if (typed->count == MAX_TYPED_FIELDS) return "that is too many fields";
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

void debug_command_apply(stance_host *host, const DebugCommand *command) {
    TypedValue typed;
    stance_entity entity = stance_entity_numbered(host, command->entity);
    if (command->kind == COMMAND_FORCE) {
        stance_force(host, entity, command->text);
    } else if (typed_value_parse(host, command->value, &typed)) {
        return;
    } else if (command->kind == COMMAND_SEND) {
        stance_dispatch(host, entity, stance_event_id(host, command->text), typed.fields,
                        typed.count);
    } else if (typed.count == 1) {
        field_path_set(host, command->entity == WORLD_NUMBER ? STANCE_WORLD : entity,
                       reader_over(command->text, command->size), typed.fields[0].value);
    }
}
