#include "input/controls.h"

/* A stick goes down further out than it comes up, so one that trembles sends no stream of events.
 */
enum { PRESS_TILT = FULL_TILT * 4 / 10, RELEASE_TILT = FULL_TILT * 3 / 10 };

/* The host remembers buttons by these names, in saves too. */
#define ACTION_BUTTON "input."
#define KEY_BUTTON "key:"

void controls_free(Controls *controls) {
    stance_buffer_free(&controls->held_actions);
}

/* ---- Bindings ------------------------------------------------------------------------------- */

const stance_binding *binding_named(const stance_conf *conf, const char *action) {
    for (size_t i = 0; i < conf->binding_count; i++)
        if (strcmp(conf->bindings[i].action, action) == 0) return &conf->bindings[i];
    return NULL;
}

void binding_explain_unknown(const stance_conf *conf, const char *name, Buffer *text) {
    Buffer list = {0};
    const char **actions = buffer_extend(&list, conf->binding_count * sizeof *actions);
    for (size_t i = 0; i < conf->binding_count; i++) actions[i] = conf->bindings[i].action;
    const char *nearest = stance_tools_nearest(name, actions, conf->binding_count);
    if (!nearest) nearest = key_nearest(name);
    buffer_print(text, "'%s' is neither an action of conf.lua nor a key", name);
    if (nearest) buffer_print(text, "; did you mean '%s'?", nearest);
    stance_buffer_free(&list);
}

bool record_of_press(Record *record, const stance_conf *conf, const char *name, bool down,
                     Buffer *why) {
    if (binding_named(conf, name)) {
        *record = record_of_text(down ? RECORD_PRESS_ACTION : RECORD_RELEASE_ACTION, name);
    } else if (key_exists(name)) {
        *record = record_of_text(down ? RECORD_PRESS : RECORD_RELEASE, name);
    } else {
        binding_explain_unknown(conf, name, why);
        return false;
    }
    return true;
}

static void add_pressure(const Controls *controls, Key key, Pressure *pressure) {
    if (key == NO_KEY) return;
    bool any_pad = key_is_of_pad(key) && key_pad(key) == ANY_PAD;
    for (int pad = 0; pad <= (any_pad ? MAX_PADS : 0); pad++, key += PAD_PARTS) {
        pressure->down |= controls->down[key];
        if (controls->tilt[key] > pressure->tilt) pressure->tilt = controls->tilt[key];
    }
}

static Pressure pressure_of(const Controls *controls, const stance_binding *binding) {
    if (names_have(&controls->held_actions, binding->action)) return (Pressure){true, FULL_TILT};
    Pressure pressure = {0};
    for (size_t i = 0; i < binding->key_count; i++)
        add_pressure(controls, key_named(binding->keys[i]), &pressure);
    return pressure;
}

bool controls_poll(const Controls *controls, const char *name, Pressure *pressure) {
    const stance_binding *binding = binding_named(stance_tools_conf(controls->host), name);
    *pressure = binding ? pressure_of(controls, binding) : (Pressure){0};
    if (binding) return true;
    Key key = key_named(name);
    add_pressure(controls, key, pressure);
    return key != NO_KEY;
}

/* ---- Events --------------------------------------------------------------------------------- */

static stance_event event_of(stance_host *host, const char *head, const char *name,
                             const char *tail) {
    Buffer text = {0};
    buffer_print(&text, "%s%s%s", head, name, tail);
    stance_event event = stance_event_id(host, buffer_text(&text));
    stance_buffer_free(&text);
    return event;
}

static stance_press action_input(stance_host *host, const char *action, bool down) {
    return (stance_press){
        .event = event_of(host, "input.", action, down ? "" : ".released"),
        .button = event_of(host, ACTION_BUTTON, action, ""),
    };
}

static void send_inputs(stance_host *host, bool down, const stance_press *inputs, size_t count) {
    (down ? stance_tools_press : stance_tools_release)(host, inputs, count);
}

/* Sends the inputs of a key's actions, and its raw event after them. */
static void send_key(Controls *controls, Key key, bool down, bool repeated, Buffer *inputs) {
    char name[KEY_NAME_SIZE];
    stance_field fields[3];
    stance_press raw = {
        .event = event_of(controls->host, key_is_of_mouse(key) ? "mouse" : "key", ".",
                          down ? "pressed" : "released"),
        .button = repeated ? 0 : event_of(controls->host, KEY_BUTTON, key_name(key, name), ""),
        .payload = fields,
        .count = key < FIRST_MOUSE_KEY ? 2 : 3,
    };
    if (key_is_of_mouse(key)) {
        fields[0] = (stance_field){"button", stance_integer(key - FIRST_MOUSE_KEY + 1)};
        fields[1] = (stance_field){"x", stance_number(controls->mouse_x)};
        fields[2] = (stance_field){"y", stance_number(controls->mouse_y)};
    } else {
        Key named = key_is_of_pad(key) ? key_of_pad(ANY_PAD, key_pad_part(key)) : key;
        fields[0] = (stance_field){"key", stance_string(key_name(named, name))};
        fields[1] = (stance_field){"repeated", stance_boolean(repeated)};
        fields[2] = (stance_field){"pad", stance_integer(key_pad(key))};
    }
    buffer_add(inputs, &raw, sizeof raw);
    send_inputs(controls->host, down, (stance_press *)inputs->bytes, inputs->size / sizeof raw);
    stance_buffer_free(inputs);
}

static void change_key(Controls *controls, Key key, bool down) {
    bool was_down = controls->down[key];
    if (!down && !was_down) return;
    const stance_conf *conf = stance_tools_conf(controls->host);
    Buffer inputs = {0};
    for (size_t i = 0; i < conf->binding_count; i++) {
        const stance_binding *binding = &conf->bindings[i];
        controls->down[key] = was_down;
        bool before = pressure_of(controls, binding).down;
        controls->down[key] = down;
        if (pressure_of(controls, binding).down == before) continue;
        stance_press input = action_input(controls->host, binding->action, down);
        buffer_add(&inputs, &input, sizeof input);
    }
    controls->down[key] = down;
    send_key(controls, key, down, down && was_down, &inputs);
}

static void change_action(Controls *controls, const char *action, bool down) {
    const stance_binding *binding = binding_named(stance_tools_conf(controls->host), action);
    bool before = binding && pressure_of(controls, binding).down;
    (down ? names_add : names_remove)(&controls->held_actions, action);
    if (!binding || pressure_of(controls, binding).down == before) return;
    stance_press input = action_input(controls->host, action, down);
    send_inputs(controls->host, down, &input, 1);
}

static void announce(Controls *controls, const char *event, const char *text) {
    stance_field payload = {NULL, stance_string(text)};
    stance_press input = {.event = stance_event_id(controls->host, event),
                          .payload = &payload,
                          .count = text ? 1 : 0};
    stance_tools_press(controls->host, &input, 1);
}

static void take_key(Controls *controls, const Record *record) {
    Key key = key_named(record->text);
    if (key == NO_KEY) return;
    if (key_is_of_pad(key) && key_pad(key) == ANY_PAD) key = key_of_pad(1, key_pad_part(key));
    int tilt = record->kind == RECORD_PRESS     ? FULL_TILT
               : record->kind == RECORD_RELEASE ? 0
                                                : record->amount;
    bool down = tilt >= (controls->down[key] ? RELEASE_TILT : PRESS_TILT);
    controls->tilt[key] = (int16_t)tilt;
    if (record->kind == RECORD_HOLD) {
        controls->down[key] = true;
    } else if (down != controls->down[key] ||
               (record->kind == RECORD_PRESS && key < FIRST_MOUSE_KEY)) {
        change_key(controls, key, down);
    }
}

void controls_take(Controls *controls, const Record *record) {
    switch (record->kind) {
    case RECORD_PRESS:
    case RECORD_RELEASE:
    case RECORD_TILT:
    case RECORD_HOLD: take_key(controls, record); break;
    case RECORD_PRESS_ACTION: change_action(controls, record->text, true); break;
    case RECORD_RELEASE_ACTION: change_action(controls, record->text, false); break;
    case RECORD_HOLD_ACTION: names_add(&controls->held_actions, record->text); break;
    case RECORD_TEXT: announce(controls, "key.text", record->text); break;
    case RECORD_CLOSE: announce(controls, "window.closing", NULL); break;
    case RECORD_MOUSE:
        controls->mouse_x = record->x;
        controls->mouse_y = record->y;
        break;
    case RECORD_RESET:
        controls_free(controls);
        *controls = (Controls){.host = controls->host};
        break;
    default: break;
    }
}

/* ---- Jumps to another moment ---------------------------------------------------------------- */

static const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void unstick_button(Controls *controls, const char *button) {
    const char *action = after_prefix(button, ACTION_BUTTON);
    const char *name = after_prefix(button, KEY_BUTTON);
    Key key = name ? key_named(name) : NO_KEY;
    if (key != NO_KEY && !controls->down[key]) send_key(controls, key, false, false, &(Buffer){0});
    if (!action) return;
    const stance_binding *binding = binding_named(stance_tools_conf(controls->host), action);
    if (binding && pressure_of(controls, binding).down) return;
    stance_press input = action_input(controls->host, action, false);
    stance_tools_release(controls->host, &input, 1);
}

void controls_unstick(Controls *controls) {
    stance_event buttons[STANCE_TOOLS_BUTTONS];
    size_t count = stance_tools_buttons(controls->host, buttons);
    for (size_t i = 0; i < count; i++)
        unstick_button(controls, stance_event_name(controls->host, buttons[i]));
}

void controls_snapshot(const Controls *controls, Buffer *records) {
    record_write(records,
                 &(Record){.kind = RECORD_MOUSE, .x = controls->mouse_x, .y = controls->mouse_y});
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (!controls->down[key] && !controls->tilt[key]) continue;
        char name[KEY_NAME_SIZE];
        Record record =
            record_of_text(controls->down[key] ? RECORD_HOLD : RECORD_TILT, key_name(key, name));
        record.amount = controls->tilt[key];
        record_write(records, &record);
    }
    for (const char *action = NULL; (action = names_next(&controls->held_actions, action));) {
        Record record = record_of_text(RECORD_HOLD_ACTION, action);
        record_write(records, &record);
    }
}
