#include "input/control_events.h"

static stance_event event_of(stance_host *host, const char *head, const char *name,
                             const char *tail) {
    Buffer text = {0};
    buffer_print(&text, "%s%s%s", head, name, tail);
    stance_event event = stance_event_id(host, buffer_text(&text));
    stance_buffer_free(&text);
    return event;
}

static void send_presses(stance_host *host, bool down, PressList *presses) {
    (down ? stance_host_press : stance_host_release)(host, presses->list.items,
                                                     presses->list.count);
    LIST_FREE(NULL, presses->list);
}

void control_events_add_action(PressList *presses, stance_host *host, const char *action,
                               int player, bool down) {
    stance_press press = stance_host_action(host, action, player, down, &presses->payloads[player]);
    LIST_PUSH(presses->list, press);
}

void control_events_send_action(stance_host *host, const char *action, int player, bool down) {
    stance_field payload;
    stance_press press = stance_host_action(host, action, player, down, &payload);
    (down ? stance_host_press : stance_host_release)(host, &press, 1);
}

void control_events_send_key(const Controls *controls, Key key, bool down, bool repeated,
                             PressList *presses) {
    char name[KEY_NAME_SIZE];
    stance_field fields[3];
    stance_press raw = {
        .event = event_of(controls->host, key_is_of_mouse(key) ? "mouse" : "key", ".",
                          down ? "pressed" : "released"),
        .button = repeated ? 0 : event_of(controls->host, KEY_BUTTON, key_name(key, name), ""),
        .payload = fields,
        .count = key_is_of_keyboard(key) ? 2 : 3,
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
    LIST_PUSH(presses->list, raw);
    send_presses(controls->host, down, presses);
}

void control_events_send_touch(const Controls *controls, int finger, bool down) {
    const Touch *touch = &controls->touches[finger];
    const stance_field fields[] = {{"id", stance_integer(finger + 1)},
                                   {"x", stance_number(touch->x)},
                                   {"y", stance_number(touch->y)}};
    const char digit[] = {(char)('0' + finger), '\0'};
    stance_press press = {
        .event = stance_event_id(controls->host, down ? "touch.pressed" : "touch.released"),
        .button = event_of(controls->host, TOUCH_BUTTON, digit, ""),
        .payload = fields,
        .count = sizeof fields / sizeof *fields,
    };
    (down ? stance_host_press : stance_host_release)(controls->host, &press, 1);
}

void control_events_announce(stance_host *host, const char *event, const char *text) {
    stance_field payload = {NULL, stance_string(text)};
    stance_press press = {
        .event = stance_event_id(host, event), .payload = &payload, .count = text ? 1 : 0};
    stance_host_press(host, &press, 1);
}
