#include "inspector/field_rows.h"

#include "hash.h"
#include "inspector/field_path.h"

enum { LONGEST_NAME = 200 };

typedef struct FieldWalk {
    FieldRows *fields;
    stance_host *host;
    Buffer *path;
    int depth;
    size_t count;
} FieldWalk;

void field_rows_free(FieldRows *fields) {
    LIST_FREE(NULL, fields->rows);
    stance_buffer_free(&fields->texts);
    LIST_FREE(NULL, fields->opened);
}

static uint64_t hash_path(const char *path, size_t size) {
    return hash_bytes(HASH_START, path, size);
}

static uint64_t *find_opened(const FieldRows *fields, uint64_t hash) {
    uint64_t *opened = fields->opened.items;
    for (size_t i = 0; i < fields->opened.count; i++)
        if (opened[i] == hash) return &opened[i];
    return NULL;
}

void field_rows_toggle(FieldRows *fields, const char *path, size_t size) {
    uint64_t hash = hash_path(path, size), *found = find_opened(fields, hash);
    if (found) {
        *found = fields->opened.items[--fields->opened.count];
    } else {
        LIST_PUSH(fields->opened, hash);
    }
}

static FieldRow describe(const FieldWalk *walk, const stance_value *key,
                         const stance_value *value) {
    Buffer *texts = &walk->fields->texts;
    FieldRow row = {.depth = walk->depth, .type = value->type, .name = pool_begin(texts)};
    if (key->type == STANCE_STRING) {
        buffer_print(texts, "%.*s", LONGEST_NAME, key->as.string.text);
    } else {
        buffer_print(texts, "[");
        label_value(texts, walk->host, key);
        buffer_print(texts, "]");
    }
    pool_end(texts);
    row.exact = row.value = pool_begin(texts);
    label_value(texts, walk->host, value);
    pool_end(texts);
    if (value->type == STANCE_NUMBER) {
        row.exact = pool_begin(texts);
        label_exact_value(texts, walk->host, value);
        pool_end(texts);
    } else if (value->type == STANCE_BOOLEAN) {
        row.exact = pool_add(texts, value->as.boolean ? "false" : "true");
    } else if (value->type == STANCE_ENTITY && stance_alive(walk->host, value->as.entity)) {
        row.number = stance_inspect(walk->host, value->as.entity)->number;
    }
    return row;
}

static void read_table(FieldWalk walk, stance_table table);

static bool visit(void *context, const stance_value *key, const stance_value *value) {
    FieldWalk *walk = context;
    FieldRows *fields = walk->fields;
    if (++walk->count > MAX_FIELDS_OF_A_TABLE) return false;
    size_t outer = walk->path->size;
    FieldRow row = describe(walk, key, value);
    if (field_path_add_key(walk->host, walk->path, key) && walk->depth < DEEPEST_FIELD) {
        row.path = pool_begin(&fields->texts);
        row.path_size = walk->path->size;
        buffer_add(&fields->texts, walk->path->bytes, row.path_size);
        row.open = value->type == STANCE_TABLE &&
                   find_opened(fields, hash_path(walk->path->bytes, row.path_size));
    }
    LIST_PUSH(fields->rows, row);
    if (row.open)
        read_table((FieldWalk){fields, walk->host, walk->path, walk->depth + 1, 0},
                   value->as.table);
    walk->path->size = outer;
    return true;
}

static void read_table(FieldWalk walk, stance_table table) {
    const char *note = NULL;
    if (stance_table_each(walk.host, table, visit, &walk) != STANCE_OK) {
        note = "cannot be read";
    } else if (walk.count == 0) {
        note = "nothing here";
    } else if (walk.count > MAX_FIELDS_OF_A_TABLE) {
        note = "and more";
    }
    if (!note) return;
    FieldRow row = {.depth = walk.depth, .name = pool_add(&walk.fields->texts, note)};
    LIST_PUSH(walk.fields->rows, row);
}

static void add_heading(FieldRows *fields, const char *name) {
    FieldRow row = {.name = pool_add(&fields->texts, name), .is_heading = true};
    LIST_PUSH(fields->rows, row);
}

static void read_members(FieldWalk walk, stance_entity entity) {
    FieldRows *fields = walk.fields;
    const stance_member_info *found;
    TextId binding = 0;
    for (int i = 0; (found = stance_member_at(walk.host, i)); i++) {
        stance_member_info member = *found;
        stance_value name = stance_string(member.name), value;
        if (stance_member_get(walk.host, entity, i, &value) != STANCE_OK) continue;
        if (strcmp(pool_text(&fields->texts, binding), member.binding) != 0) {
            add_heading(fields, member.binding);
            binding = fields->rows.items[fields->rows.count - 1].name;
        }
        FieldRow row = describe(&walk, &name, &value);
        row.read_only = member.read_only;
        row.path = pool_begin(&fields->texts);
        field_path_add_member(&fields->texts, &member);
        row.path_size = fields->texts.size - row.path;
        LIST_PUSH(fields->rows, row);
    }
    if (binding) add_heading(fields, "self");
}

void field_rows_read(FieldRows *fields, stance_host *host, stance_entity owner) {
    Buffer path = {0};
    fields->rows.count = fields->texts.size = 0;
    FieldWalk walk = {fields, host, &path, 0, 0};
    if (owner != STANCE_WORLD) read_members(walk, owner);
    read_table(walk, stance_table_of(host, owner));
    stance_buffer_free(&path);
}
