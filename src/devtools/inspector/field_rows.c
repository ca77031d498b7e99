#include "inspector/field_rows.h"

#include "replay/debug_commands.h"
#include "string_table.h"

enum { LONGEST_STRING = 200, SHOWN_DIGITS = 6, EXACT_DIGITS = 14 };

typedef struct FieldWalk {
    Fields *fields;
    stance_host *host;
    Buffer *path;
    int depth;
    size_t count;
} FieldWalk;

void fields_free(Fields *fields) {
    stance_buffer_free(&fields->rows);
    stance_buffer_free(&fields->texts);
    stance_buffer_free(&fields->opened);
}

static uint64_t hash_path(const char *path, size_t size) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < size; i++) hash = hash_number(hash, (unsigned char)path[i]);
    return hash;
}

static uint64_t *find_opened(const Fields *fields, uint64_t hash) {
    uint64_t *opened = ITEMS(uint64_t, fields->opened);
    for (size_t i = 0; i < COUNT(uint64_t, fields->opened); i++)
        if (opened[i] == hash) return &opened[i];
    return NULL;
}

void fields_toggle(Fields *fields, const char *path, size_t size) {
    uint64_t hash = hash_path(path, size), *found = find_opened(fields, hash);
    if (found) {
        fields->opened.size -= sizeof hash;
        *found = ITEMS(uint64_t, fields->opened)[COUNT(uint64_t, fields->opened)];
    } else {
        buffer_add(&fields->opened, &hash, sizeof hash);
    }
}

static void say_value(Buffer *text, stance_host *host, const stance_value *value) {
    const stance_entity_info *info;
    switch (value->type) {
    case STANCE_BOOLEAN: buffer_print(text, value->as.boolean ? "true" : "false"); break;
    case STANCE_INTEGER: buffer_print(text, "%lld", (long long)value->as.integer); break;
    case STANCE_NUMBER: words_number(text, value->as.number, SHOWN_DIGITS); break;
    case STANCE_STRING:
        buffer_print(text, "\"%.*s\"", LONGEST_STRING, value->as.string.text);
        break;
    case STANCE_TABLE: buffer_print(text, "{…}"); break;
    case STANCE_ENTITY:
        info = stance_inspect(host, value->as.entity);
        if (info) buffer_print(text, "%s#%llu", info->machine, (unsigned long long)info->number);
        if (!info) buffer_print(text, "an ended entity");
        break;
    default: buffer_print(text, "a function");
    }
}

static FieldRow describe(const FieldWalk *walk, const stance_value *key,
                         const stance_value *value) {
    Buffer *texts = &walk->fields->texts;
    FieldRow row = {.depth = walk->depth, .type = value->type, .name = text_begin(texts)};
    if (key->type == STANCE_STRING) {
        buffer_print(texts, "%.*s", LONGEST_STRING, key->as.string.text);
    } else {
        buffer_print(texts, "[");
        say_value(texts, walk->host, key);
        buffer_print(texts, "]");
    }
    text_end(texts);
    row.exact = row.value = text_begin(texts);
    say_value(texts, walk->host, value);
    text_end(texts);
    if (value->type == STANCE_NUMBER) {
        row.exact = text_begin(texts);
        words_number(texts, value->as.number, EXACT_DIGITS);
        text_end(texts);
    } else if (value->type == STANCE_BOOLEAN) {
        row.exact = text_keep(texts, value->as.boolean ? "false" : "true");
    } else if (value->type == STANCE_ENTITY && stance_alive(walk->host, value->as.entity)) {
        row.number = stance_inspect(walk->host, value->as.entity)->number;
    }
    return row;
}

static void read_table(FieldWalk walk, stance_table table);

static bool visit(void *context, const stance_value *key, const stance_value *value) {
    FieldWalk *walk = context;
    Fields *fields = walk->fields;
    if (++walk->count > MAX_FIELDS_OF_A_TABLE) return false;
    size_t outer = walk->path->size;
    FieldRow row = describe(walk, key, value);
    if (debug_command_add_key(walk->host, walk->path, key) && walk->depth < DEEPEST_FIELD) {
        row.path = text_begin(&fields->texts);
        row.path_size = walk->path->size;
        buffer_add(&fields->texts, walk->path->bytes, row.path_size);
        row.open = value->type == STANCE_TABLE &&
                   find_opened(fields, hash_path(walk->path->bytes, row.path_size));
    }
    buffer_add(&fields->rows, &row, sizeof row);
    if (row.open)
        read_table((FieldWalk){fields, walk->host, walk->path, walk->depth + 1, 0},
                   value->as.table);
    walk->path->size = outer;
    return true;
}

static void read_table(FieldWalk walk, stance_table table) {
    const char *remark = NULL;
    if (stance_table_each(walk.host, table, visit, &walk) != STANCE_OK) {
        remark = "cannot be read";
    } else if (walk.count == 0) {
        remark = "nothing here";
    } else if (walk.count > MAX_FIELDS_OF_A_TABLE) {
        remark = "and more";
    }
    if (!remark) return;
    FieldRow row = {.depth = walk.depth, .name = text_keep(&walk.fields->texts, remark)};
    buffer_add(&walk.fields->rows, &row, sizeof row);
}

void fields_read(Fields *fields, stance_host *host, stance_entity owner) {
    Buffer path = {0};
    fields->rows.size = fields->texts.size = 0;
    read_table((FieldWalk){fields, host, &path, 0, 0}, stance_table_of(host, owner));
    stance_buffer_free(&path);
}
