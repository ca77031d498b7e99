#include "input/devices.h"

#include <math.h>

#include "input/record.h"

void devices_init(Devices *devices, Buffer *records, const Canvas *canvas) {
    *devices = (Devices){.records = records, .canvas = canvas};
    for (int i = 0; i < SDL_NUM_SCANCODES; i++) devices->keys[i] = NO_KEY;
}

void devices_close(Devices *devices) {
    for (int i = 0; i < MAX_PADS; i++)
        if (devices->pads[i].controller) SDL_GameControllerClose(devices->pads[i].controller);
}

static void send_tilt(Devices *devices, Key key, int tilt) {
    if (devices->muted || devices->sent[key] == tilt) return;
    devices->sent[key] = tilt;
    char name[KEY_NAME_SIZE];
    RecordKind kind = tilt == 0 ? RECORD_RELEASE : tilt == FULL_TILT ? RECORD_PRESS : RECORD_TILT;
    Record record = record_of_text(kind, key_name(key, name));
    record.amount = tilt;
    record_write(devices->records, &record);
}

void devices_push(Devices *devices, Key key, int tilt) {
    if (key == NO_KEY) return;
    devices->held[key] = tilt;
    send_tilt(devices, key, tilt);
}

static void release_all(Devices *devices) {
    for (Key key = 0; key < KEY_COUNT; key++) send_tilt(devices, key, 0);
    touches_release_all(devices);
}

/* Without the focus, no release would be seen. */
static void lose_focus(Devices *devices) {
    release_all(devices);
    memset(devices->held, 0, sizeof devices->held);
}

/* ---- The keyboard --------------------------------------------------------------------------- */

static void write_press(Devices *devices, int scancode) {
    char name[KEY_NAME_SIZE], place[KEY_NAME_SIZE];
    Key key = devices->keys[scancode];
    bool is_usual = scancode == SDL_SCANCODE_UNKNOWN || key_us_place(key) == key_of_place(scancode);
    Record record = record_of_text(is_usual ? RECORD_PRESS : RECORD_PRESS_AT, key_name(key, name));
    record.value = key_name(key_of_place(scancode), place);
    record_write(devices->records, &record);
}

static void press_key(Devices *devices, int scancode) {
    Key key = devices->keys[scancode];
    if (key == NO_KEY || devices->muted || devices->sent[key]) return;
    devices->sent[key] = FULL_TILT;
    write_press(devices, scancode);
}

void devices_set_muted(Devices *devices, bool muted) {
    if (muted == devices->muted) return;
    if (muted) release_all(devices);
    devices->muted = muted;
    if (muted) return;
    devices->mouse_sent = (Point){NAN, NAN};
    for (int i = 0; i < SDL_NUM_SCANCODES; i++) press_key(devices, i);
    for (Key key = FIRST_PAD_KEY; key < KEY_COUNT; key++)
        send_tilt(devices, key, devices->held[key]);
}

static void take_key(Devices *devices, const SDL_KeyboardEvent *event) {
    int scancode = event->keysym.scancode;
    if ((unsigned)scancode >= SDL_NUM_SCANCODES) return;
    Key *key = &devices->keys[scancode];
    if (event->type == SDL_KEYUP) {
        devices_push(devices, *key, 0);
        *key = NO_KEY;
    } else if (!event->repeat) {
        *key = keyboard_layout_key(&event->keysym);
        press_key(devices, scancode);
    } else if (*key != NO_KEY && devices->sent[*key]) {
        write_press(devices, scancode);
    }
}

static void take_text(Devices *devices, const char *text) {
    Record record = record_of_text(RECORD_TEXT, text);
    if (!devices->muted) record_write(devices->records, &record);
}

/* ---- The mouse ------------------------------------------------------------------------------ */

void devices_flush(Devices *devices) {
    touches_flush(devices);
    if (!devices->has_mouse || devices->muted) return;
    Point at = canvas_to_logical(devices->canvas, devices->mouse);
    if (!isfinite(at.x) || !isfinite(at.y)) return;
    if (at.x == devices->mouse_sent.x && at.y == devices->mouse_sent.y) return;
    devices->mouse_sent = at;
    record_write(devices->records, &(Record){.kind = RECORD_MOUSE, .x = at.x, .y = at.y});
}

static void move_mouse(Devices *devices, int x, int y) {
    devices->has_mouse = true;
    devices->mouse = (Point){x, y};
}

static void take_button(Devices *devices, const SDL_MouseButtonEvent *event) {
    static const int numbers[] = {[SDL_BUTTON_LEFT] = 1,
                                  [SDL_BUTTON_RIGHT] = 2,
                                  [SDL_BUTTON_MIDDLE] = 3,
                                  [SDL_BUTTON_X1] = 4,
                                  [SDL_BUTTON_X2] = 5};
    if (event->button < SDL_BUTTON_LEFT || event->button > SDL_BUTTON_X2) return;
    move_mouse(devices, event->x, event->y);
    devices_flush(devices);
    devices_push(devices, key_of_mouse(numbers[event->button]),
                 event->type == SDL_MOUSEBUTTONDOWN ? FULL_TILT : 0);
}

void devices_take(Devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: take_key(devices, &event->key); break;
    case SDL_TEXTINPUT: take_text(devices, event->text.text); break;
    case SDL_MOUSEMOTION: move_mouse(devices, event->motion.x, event->motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: take_button(devices, &event->button); break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: touches_take(devices, event); break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) lose_focus(devices);
        break;
    default: pads_take(devices, event);
    }
}
