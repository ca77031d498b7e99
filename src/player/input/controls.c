#include "input/controls.h"

#include "input/control_events.h"
#include "input/settings.h"

#define FULLSCREEN_SETTING "fullscreen"

void controls_free(Controls *controls) {
    stance_buffer_free(&controls->held_actions);
    stance_buffer_free(&controls->settings);
    action_map_free(&controls->map);
}

/* ---- Bindings and settings ------------------------------------------------------------------ */

const ActionMap *controls_actions(Controls *controls) {
    const stance_conf *conf = stance_host_conf(controls->host);
    uint64_t revision = stance_revision(controls->host);
    if (!controls->map_is_current || controls->map_revision != revision ||
        controls->map_bindings != conf->bindings)
        action_map_build(&controls->map, conf, &controls->settings);
    controls->map_is_current = true;
    controls->map_revision = revision;
    controls->map_bindings = conf->bindings;
    return &controls->map;
}

const InputAction *controls_find_action(Controls *controls, const char *label) {
    const stance_conf *conf = stance_host_conf(controls->host);
    const stance_binding *binding = binding_labelled(conf, label);
    return binding ? &controls_actions(controls)->actions.items[binding - conf->bindings] : NULL;
}

void controls_rebind(Controls *controls, const InputAction *action, const char *keys) {
    action_set_keys(action, &controls->settings, keys);
    controls->map_is_current = false;
    controls->rebound = true;
}

bool controls_is_fullscreen(const Controls *controls) {
    Buffer value = {0};
    bool on = settings_get(&controls->settings, FULLSCREEN_SETTING, &value)
                  ? strcmp(buffer_text(&value), "on") == 0
                  : stance_host_conf(controls->host)->fullscreen;
    stance_buffer_free(&value);
    return on;
}

/* A choice that matches conf.lua is not stored, so that a later edit of conf.lua takes effect. */
void controls_set_fullscreen(Controls *controls, bool on) {
    bool is_default = on == stance_host_conf(controls->host)->fullscreen;
    settings_set(&controls->settings, FULLSCREEN_SETTING, is_default ? NULL : on ? "on" : "off");
}

/* ---- Polling -------------------------------------------------------------------------------- */

static void add_key_pressure(const Controls *controls, Key key, Pressure *pressure) {
    if (key_is_place(key) && controls->keys_in_place[key - FIRST_PLACE_KEY])
        *pressure = (Pressure){true, FULL_TILT};
    bool any_pad = key_is_of_pad(key) && key_pad(key) == ANY_PAD;
    for (int pad = 0; pad <= (any_pad ? MAX_PADS : 0); pad++, key += PAD_PARTS) {
        pressure->down |= controls->down[key];
        if (controls->tilt[key] > pressure->tilt) pressure->tilt = controls->tilt[key];
    }
}

static void add_pressure(const Controls *controls, const InputAction *action, Pressure *pressure) {
    if (names_have(&controls->held_actions, action->label.bytes))
        *pressure = (Pressure){true, FULL_TILT};
    for (size_t i = 0; i < action->keys.count; i++)
        add_key_pressure(controls, action_key(action, i), pressure);
}

static bool is_down(const Controls *controls, const InputAction *action) {
    Pressure pressure = {0};
    add_pressure(controls, action, &pressure);
    return pressure.down;
}

bool controls_poll(Controls *controls, const char *name, int player, Pressure *pressure) {
    const ActionMap *map = controls_actions(controls);
    bool is_known = false;
    *pressure = (Pressure){0};
    for (size_t i = 0; i < map->actions.count; i++) {
        const InputAction *action = &map->actions.items[i];
        int owner = action->binding->player;
        bool by_label = owner && strcmp(action->label.bytes, name) == 0;
        if (!by_label && strcmp(action->binding->action, name) != 0) continue;
        is_known = true;
        if (by_label || !owner || !player || owner == player)
            add_pressure(controls, action, pressure);
    }
    if (is_known) return true;
    Key key = key_named(name);
    if (key != NO_KEY) add_key_pressure(controls, key, pressure);
    return key != NO_KEY;
}

/* ---- Keys ----------------------------------------------------------------------------------- */

static void set_down(Controls *controls, Key key, Key place, bool down) {
    if (key < KEYBOARD_ROOM && down != controls->down[key]) {
        if (down) controls->place_of[key] = place;
        if (controls->place_of[key] != NO_KEY)
            controls->keys_in_place[controls->place_of[key] - FIRST_PLACE_KEY] += down ? 1 : -1;
    }
    controls->down[key] = down;
}

static void change_key(Controls *controls, Key key, Key place, bool down) {
    bool was_down = controls->down[key];
    const ActionMap *map = controls_actions(controls);
    PressList presses = {0};
    if (was_down && key < KEYBOARD_ROOM) place = controls->place_of[key];
    for (size_t i = 0; i < map->actions.count; i++) {
        const InputAction *action = &map->actions.items[i];
        set_down(controls, key, place, was_down);
        bool before = is_down(controls, action);
        set_down(controls, key, place, down);
        if (is_down(controls, action) != before)
            control_events_add_action(&presses, controls->host, action->binding->action,
                                      action->binding->player, down);
    }
    set_down(controls, key, place, down);
    controls->presses += down && !was_down;
    control_events_send_key(controls, key, down, down && was_down, &presses);
}

/* A record that names only a key, or only a place, means a US keyboard. */
static Key key_of_record(const Controls *controls, const Record *record, Key *place) {
    Key key = key_named(record->text);
    bool has_place = record->kind == RECORD_PRESS_AT || record->kind == RECORD_HOLD_AT;
    if (key_is_of_pad(key) && key_pad(key) == ANY_PAD) key = key_of_pad(1, key_pad_part(key));
    if (key_is_place(key) && !has_place && !controls->down[key] && key_at_us_place(key) != NO_KEY)
        key = key_at_us_place(key);
    *place = has_place ? key_named(record->value) : key_us_place(key);
    if (!key_is_place(*place)) *place = NO_KEY;
    return key;
}

static void take_key(Controls *controls, const Record *record) {
    Key place, key = key_of_record(controls, record, &place);
    if (key == NO_KEY) return;
    bool is_press = record->kind == RECORD_PRESS || record->kind == RECORD_PRESS_AT;
    int tilt = record->kind == RECORD_TILT || record->kind == RECORD_HOLD ? record->amount
               : record->kind == RECORD_RELEASE                           ? 0
                                                                          : FULL_TILT;
    bool down = tilt >= (controls->down[key] ? RELEASE_TILT : PRESS_TILT);
    controls->tilt[key] = (int16_t)tilt;
    if (record->kind == RECORD_HOLD || record->kind == RECORD_HOLD_AT) {
        set_down(controls, key, place, true);
    } else if (down != controls->down[key] || (is_press && key_is_of_keyboard(key))) {
        change_key(controls, key, place, down);
    }
}

/* ---- Other records -------------------------------------------------------------------------- */

static void change_action(Controls *controls, const char *label, bool down) {
    const InputAction *action = controls_find_action(controls, label);
    bool before = action && is_down(controls, action);
    (down ? names_add : names_remove)(&controls->held_actions, label);
    if (!action || is_down(controls, action) == before) return;
    controls->presses += down;
    control_events_send_action(controls->host, action->binding->action, action->binding->player,
                               down);
}

static void take_touch(Controls *controls, const Record *record) {
    if (record->entity >= MAX_TOUCHES) return;
    Touch *touch = &controls->touches[record->entity];
    bool was_down = touch->down;
    *touch = (Touch){record->amount > 0, record->x, record->y};
    if (record->kind == RECORD_HOLD_TOUCH || touch->down == was_down) return;
    controls->presses += touch->down;
    control_events_send_touch(controls, (int)record->entity, touch->down);
}

void controls_take(Controls *controls, const Record *record) {
    switch (record->kind) {
    case RECORD_PRESS:
    case RECORD_PRESS_AT:
    case RECORD_RELEASE:
    case RECORD_TILT:
    case RECORD_HOLD:
    case RECORD_HOLD_AT: take_key(controls, record); break;
    case RECORD_PRESS_ACTION: change_action(controls, record->text, true); break;
    case RECORD_RELEASE_ACTION: change_action(controls, record->text, false); break;
    case RECORD_HOLD_ACTION: names_add(&controls->held_actions, record->text); break;
    case RECORD_TOUCH:
    case RECORD_HOLD_TOUCH: take_touch(controls, record); break;
    case RECORD_TEXT: control_events_announce(controls->host, "key.text", record->text); break;
    case RECORD_CLOSE: control_events_announce(controls->host, "window.closing", NULL); break;
    case RECORD_FULLSCREEN: controls_set_fullscreen(controls, record->amount > 0); break;
    case RECORD_MOUSE:
        controls->mouse_x = record->x;
        controls->mouse_y = record->y;
        break;
    case RECORD_SETTINGS:
        controls->settings.size = 0;
        buffer_add(&controls->settings, record->text, record->size);
        controls->map_is_current = false;
        break;
    case RECORD_RESET:
        controls_free(controls);
        *controls = (Controls){.host = controls->host, .presses = controls->presses};
        break;
    default: break;
    }
}

/* ---- Jumps to another moment ---------------------------------------------------------------- */

static const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool is_action_down(Controls *controls, const char *name, int player) {
    const ActionMap *map = controls_actions(controls);
    for (size_t i = 0; i < map->actions.count; i++) {
        const InputAction *action = &map->actions.items[i];
        if (action->binding->player == player && strcmp(action->binding->action, name) == 0)
            return is_down(controls, action);
    }
    return false;
}

static void unstick_button(Controls *controls, const char *button, int player) {
    const char *action = after_prefix(button, ACTION_PREFIX);
    const char *name = after_prefix(button, KEY_BUTTON);
    const char *finger = after_prefix(button, TOUCH_BUTTON);
    Key key = name ? key_named(name) : NO_KEY;
    if (key != NO_KEY && !controls->down[key])
        control_events_send_key(controls, key, false, false, &(PressList){0});
    if (finger && *finger >= '0' && *finger < '0' + MAX_TOUCHES &&
        !controls->touches[*finger - '0'].down)
        control_events_send_touch(controls, *finger - '0', false);
    if (action && !is_action_down(controls, action, player))
        control_events_send_action(controls->host, action, player, false);
}

void controls_unstick(Controls *controls) {
    stance_press press;
    controls->rebound = false;
    for (size_t position = 0; stance_host_button_at(controls->host, &position, &press);) {
        const char *button = stance_event_name(controls->host, press.button);
        if (button) unstick_button(controls, button, press.player);
    }
}

static void write_key(const Controls *controls, Key key, RecordKind kind, Buffer *records) {
    char name[KEY_NAME_SIZE], place_name[KEY_NAME_SIZE];
    Record record = record_of_text(kind, key_name(key, name));
    record.amount = controls->tilt[key];
    if (kind == RECORD_HOLD && key_is_of_keyboard(key)) {
        Key place = key_is_place(key) ? key : controls->place_of[key];
        if (place != key_us_place(key)) record.kind = RECORD_HOLD_AT;
        record.value = key_name(place, place_name);
    }
    record_write(records, &record);
}

static void write_held(const Controls *controls, bool releases, Buffer *records) {
    for (Key key = 0; key < KEY_COUNT; key++) {
        RecordKind kind = controls->down[key] ? RECORD_HOLD : RECORD_TILT;
        if (controls->down[key] || controls->tilt[key])
            write_key(controls, key, releases ? RECORD_RELEASE : kind, records);
    }
    for (const char *label = NULL; (label = names_next(&controls->held_actions, label));) {
        Record record =
            record_of_text(releases ? RECORD_RELEASE_ACTION : RECORD_HOLD_ACTION, label);
        record_write(records, &record);
    }
    for (uint64_t finger = 0; finger < MAX_TOUCHES; finger++) {
        const Touch *touch = &controls->touches[finger];
        Record record = {.kind = releases ? RECORD_TOUCH : RECORD_HOLD_TOUCH,
                         .entity = finger,
                         .amount = releases ? 0 : FULL_TILT,
                         .x = touch->x,
                         .y = touch->y};
        if (touch->down) record_write(records, &record);
    }
}

void controls_snapshot(const Controls *controls, Buffer *records) {
    const Buffer *settings = &controls->settings;
    if (settings->size)
        record_write_bytes(records, RECORD_SETTINGS, settings->bytes, settings->size);
    record_write(records,
                 &(Record){.kind = RECORD_MOUSE, .x = controls->mouse_x, .y = controls->mouse_y});
    write_held(controls, false, records);
}

void controls_write_releases(const Controls *controls, Buffer *records) {
    write_held(controls, true, records);
}
