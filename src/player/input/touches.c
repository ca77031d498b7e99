/* Fingers on a touch screen. Each keeps its number while it is down, and a new one takes the lowest
 * free. SDL makes the first finger a mouse too, so a game for the mouse needs none of this. */
#include "input/devices.h"

#include <math.h>

#include "input/record.h"

static void write_finger(Devices *devices, Finger *finger) {
    finger->moved = false;
    record_write(devices->records, &(Record){.kind = RECORD_TOUCH,
                                             .entity = (uint64_t)(finger - devices->fingers),
                                             .amount = finger->down ? FULL_TILT : 0,
                                             .x = finger->at.x,
                                             .y = finger->at.y});
}

static Finger *finger_of(Devices *devices, const SDL_TouchFingerEvent *event) {
    Finger *unused = NULL;
    for (Finger *finger = devices->fingers; finger < devices->fingers + MAX_TOUCHES; finger++) {
        if (finger->down && finger->screen == event->touchId && finger->id == event->fingerId)
            return finger;
        if (!finger->down && !unused) unused = finger;
    }
    return event->type == SDL_FINGERDOWN ? unused : NULL;
}

/* A laptop's trackpad reports fingers too, at places that have nothing to do with the window. */
static bool is_trackpad(SDL_TouchID device) {
    SDL_TouchDeviceType type = SDL_GetTouchDeviceType(device);
    return type == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || type == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

void touches_take(Devices *devices, const SDL_Event *event) {
    const SDL_TouchFingerEvent *touch = &event->tfinger;
    Finger *finger = finger_of(devices, touch);
    if (!finger || devices->muted || is_trackpad(touch->touchId)) return;
    int width = 0, height = 0;
    SDL_Window *window = SDL_GetWindowFromID(touch->windowID);
    if (window) SDL_GetWindowSize(window, &width, &height);
    Point at = canvas_to_logical(devices->canvas,
                                 (Point){(double)touch->x * width, (double)touch->y * height});
    if (!isfinite(at.x) || !isfinite(at.y)) at = finger->at;
    *finger = (Finger){event->type != SDL_FINGERUP, true, touch->touchId, touch->fingerId, at};
    if (event->type != SDL_FINGERMOTION) write_finger(devices, finger);
}

void touches_flush(Devices *devices) {
    for (Finger *finger = devices->fingers; finger < devices->fingers + MAX_TOUCHES; finger++)
        if (finger->moved) write_finger(devices, finger);
}

void touches_release_all(Devices *devices) {
    for (Finger *finger = devices->fingers; finger < devices->fingers + MAX_TOUCHES; finger++) {
        if (!finger->down) continue;
        finger->down = false;
        write_finger(devices, finger);
    }
}
