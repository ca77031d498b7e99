#include "inspector/inspector_commands.h"

#include "replay/debug_commands.h"

/* Starts the remark afresh. */
static Buffer *remark(Inspector *inspector, bool is_problem) {
    inspector->remark.size = 0;
    inspector->remark_is_problem = is_problem;
    return &inspector->remark;
}

static bool refuse(Inspector *inspector, const char *why) {
    buffer_print(remark(inspector, true), "Not done: %s.", why);
    return false;
}

static bool allows_debug_commands(Inspector *inspector, bool needs_entity) {
    if (inspector->read_only) return refuse(inspector, "a replay cannot be changed");
    if (needs_entity && !stance_alive(inspector->host, inspector->entity))
        return refuse(inspector, "the entity has ended");
    return true;
}

static bool give(Inspector *inspector, Record record) {
    record_write(&inspector->commands, &record);
    inspector->next_survey = 0;
    return true;
}

bool order_send(Inspector *inspector, const char *event, const char *payload) {
    Typed typed;
    if (!allows_debug_commands(inspector, true)) return false;
    event += strspn(event, " ");
    size_t size = strlen(event);
    while (size > 0 && event[size - 1] == ' ') size--;
    if (size == 0) return refuse(inspector, "type an event's name, or click one");
    const char *problem = debug_command_read(inspector->host, payload, &typed);
    if (problem) return refuse(inspector, problem);
    /* What comes of it must show. */
    if (inspector->least_entry > ENTRY_UNHEARD) inspector->least_entry = ENTRY_UNHEARD;
    if (step_log_is_noise(inspector->host, buffer_text(&inspector->machine), event))
        inspector->least_entry = ENTRY_NOISE;
    buffer_print(remark(inspector, false), "Sent %.*s%s%s.", (int)size, event,
                 typed.count ? " with " : "", typed.count ? payload : "");
    return give(inspector, (Record){RECORD_SEND, .entity = inspector->number, .text = event,
                                    .size = size, .value = payload});
}

bool order_force(Inspector *inspector, const char *path) {
    if (!allows_debug_commands(inspector, true)) return false;
    const stance_entity_info *info = stance_inspect(inspector->host, inspector->entity);
    if (info->held) return refuse(inspector, "an error holds the entity until you save a fix");
    if (info->frozen) return refuse(inspector, "the entity is frozen, as its scene is suspended");
    Record record = record_of_text(RECORD_FORCE, path);
    record.entity = inspector->number;
    buffer_print(remark(inspector, false), "Forced into %s.", words_name(path));
    return give(inspector, record);
}

const FieldRow *order_find_field(const Inspector *inspector, const Buffer *path) {
    const Fields *fields = &inspector->fields;
    for (size_t i = 0; i < COUNT(FieldRow, fields->rows); i++) {
        const FieldRow *row = &ITEMS(FieldRow, fields->rows)[i];
        if (buffer_equals(path, text_at(&fields->texts, row->path), row->path_size)) return row;
    }
    return NULL;
}

bool order_may_change(Inspector *inspector) {
    return allows_debug_commands(inspector, !inspector->shows_world);
}

bool order_change(Inspector *inspector, const Buffer *path, const char *value) {
    Typed typed;
    if (!order_may_change(inspector)) return false;
    const FieldRow *field = order_find_field(inspector, path);
    if (!field) return refuse(inspector, "the field is gone");
    bool is_one = !debug_command_read(inspector->host, value, &typed) && typed.count == 1 &&
                  !typed.fields[0].name;
    stance_type type = is_one ? typed.fields[0].value.type : STANCE_NIL;
    if (field->type != STANCE_BOOLEAN && type != STANCE_INTEGER && type != STANCE_NUMBER)
        return refuse(inspector, "type a number, such as 12 or -0.5");
    buffer_print(remark(inspector, false), "Set %s to %s.",
                 text_at(&inspector->fields.texts, field->name), value);
    return give(inspector,
                (Record){RECORD_CHANGE,
                         .entity = inspector->shows_world ? WORLD_NUMBER : inspector->number,
                         .text = path->bytes, .size = path->size, .value = value});
}
