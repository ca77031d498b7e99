#include "inspector/inspector_commands.h"

#include "inspector/field_path.h"

static bool refuse(Inspector *inspector, const char *why) {
    buffer_print(inspector_new_status(inspector, true), "Not done: %s.", why);
    return false;
}

static bool may_command(Inspector *inspector, bool needs_entity) {
    if (inspector->game->read_only) return refuse(inspector, "a replay cannot be changed");
    if (needs_entity && !stance_alive(inspector->host, inspector->entity))
        return refuse(inspector, "the entity has ended");
    return true;
}

static bool apply(Inspector *inspector, DebugCommand command) {
    inspector->game->apply(inspector->game->context, &command);
    inspector->next_refresh = 0;
    return true;
}

bool inspector_send(Inspector *inspector, const char *event, const char *payload) {
    TypedValue typed;
    if (!may_command(inspector, true)) return false;
    event += strspn(event, " ");
    size_t size = strlen(event);
    while (size > 0 && event[size - 1] == ' ') size--;
    if (size == 0) return refuse(inspector, "type an event's name, or click one");
    const char *problem = typed_value_parse(inspector->host, payload, &typed);
    if (problem) return refuse(inspector, problem);
    /* Loosen the filter, so that the event's outcome shows. */
    if (inspector->step_filter > ENTRY_UNHEARD) inspector->step_filter = ENTRY_UNHEARD;
    Buffer name = {0};
    buffer_add(&name, event, size);
    if (step_log_is_noise(&inspector->summary, buffer_text(&name)))
        inspector->step_filter = ENTRY_NOISE;
    buffer_print(inspector_new_status(inspector, false), "Sent %s%s%s.", name.bytes,
                 typed.count ? " with " : "", typed.count ? payload : "");
    apply(inspector, (DebugCommand){COMMAND_SEND, inspector->number, name.bytes, size, payload});
    stance_buffer_free(&name);
    return true;
}

bool inspector_force(Inspector *inspector, const char *path) {
    if (!may_command(inspector, true)) return false;
    const stance_entity_info *info = stance_inspect(inspector->host, inspector->entity);
    if (info->held) return refuse(inspector, "an error holds the entity until you save a fix");
    if (info->frozen) return refuse(inspector, "the entity is frozen, as its scene is suspended");
    buffer_print(inspector_new_status(inspector, false), "Forced into %s.", label_last_name(path));
    return apply(inspector,
                 (DebugCommand){COMMAND_FORCE, inspector->number, path, strlen(path), ""});
}

const FieldRow *inspector_find_field(const Inspector *inspector, const Buffer *path) {
    const FieldRows *fields = &inspector->fields;
    for (size_t i = 0; i < fields->rows.count; i++) {
        const FieldRow *row = &fields->rows.items[i];
        if (buffer_equals(path, pool_text(&fields->texts, row->path), row->path_size)) return row;
    }
    return NULL;
}

bool inspector_may_change(Inspector *inspector) {
    return may_command(inspector, !inspector->shows_world);
}

bool inspector_change(Inspector *inspector, Buffer *path, const char *value) {
    TypedValue typed;
    if (!inspector_may_change(inspector)) return false;
    const FieldRow *field = inspector_find_field(inspector, path);
    if (!field) return refuse(inspector, "the field is gone");
    bool is_one = !typed_value_parse(inspector->host, value, &typed) && typed.count == 1 &&
                  !typed.fields[0].name;
    stance_type type = is_one ? typed.fields[0].value.type : STANCE_NIL;
    if (field->type != STANCE_BOOLEAN && type != STANCE_INTEGER && type != STANCE_NUMBER)
        return refuse(inspector, "type a number, such as 12 or -0.5");
    buffer_print(inspector_new_status(inspector, false), "Set %s to %s.",
                 pool_text(&inspector->fields.texts, field->name), value);
    uint64_t owner = inspector->shows_world ? WORLD_NUMBER : inspector->number;
    stance_value wanted = typed.fields[0].value;
    apply(inspector, (DebugCommand){COMMAND_CHANGE, owner, buffer_text(path), path->size, value});
    stance_value got = field_path_get(inspector->host, owner ? inspector->entity : STANCE_WORLD,
                                      reader_of(path, 0));
    /* A bound integer rejects fractions and values out of range. */
    if (got.type == STANCE_INTEGER &&
        (double)got.as.integer !=
            (type == STANCE_INTEGER ? (double)wanted.as.integer : wanted.as.number))
        return refuse(inspector, "that member cannot hold this number");
    return true;
}
