/* Gamepads. Each keeps its number while it is plugged in, and a new one takes the lowest free. */
#include "input/devices.h"

#include <math.h>

/* Fractions of full travel. A worn stick rests well off its centre. */
#define STICK_DEAD_ZONE 0.2
#define TRIGGER_DEAD_ZONE 0.1

enum { FIRST_TRIGGER_PART = PAD_BUTTONS + 2 * SDL_CONTROLLER_AXIS_TRIGGERLEFT };

static Pad *pad_with(Devices *devices, SDL_JoystickID id) {
    for (Pad *pad = devices->pads; pad < devices->pads + MAX_PADS; pad++)
        if (pad->controller && pad->id == id) return pad;
    return NULL;
}

static void push_part(Devices *devices, const Pad *pad, int part, double amount) {
    int tilt = (int)lround(fmin(fmax(amount, 0), 1) * FULL_TILT);
    devices_push(devices, key_of_pad((int)(pad - devices->pads) + 1, part), tilt);
}

static void plug_in(Devices *devices, int device) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
    if (pad_with(devices, id)) return;
    for (Pad *pad = devices->pads; pad < devices->pads + MAX_PADS; pad++) {
        if (pad->controller) continue;
        *pad = (Pad){.controller = SDL_GameControllerOpen(device), .id = id};
        return;
    }
}

static void pull_out(Devices *devices, Pad *pad) {
    for (int part = 0; part < PAD_PARTS; part++) push_part(devices, pad, part, 0);
    SDL_GameControllerClose(pad->controller);
    pad->controller = NULL;
}

/* Rises from 0 at the edge of the zone, so that slow movement is still possible. */
static double beyond(double amount, double dead_zone) {
    return fmax(0, (amount - dead_zone) / (1 - dead_zone));
}

/* The dead zone is round, so it does not bend a direction. */
static void push_stick(Devices *devices, const Pad *pad, int x_axis) {
    double length = hypot(pad->axes[x_axis], pad->axes[x_axis + 1]);
    double scale = length > 0 ? beyond(length, STICK_DEAD_ZONE) / length : 0;
    for (int axis = x_axis; axis <= x_axis + 1; axis++) {
        double amount = pad->axes[axis] * scale;
        int towards = PAD_BUTTONS + 2 * axis + (amount > 0),
            away = PAD_BUTTONS + 2 * axis + (amount <= 0);
        push_part(devices, pad, away, 0);
        push_part(devices, pad, towards, fabs(amount));
    }
}

static void take_axis(Devices *devices, Pad *pad, int axis, int value) {
    if (axis >= SDL_CONTROLLER_AXIS_MAX) return;
    pad->axes[axis] = (double)value / SDL_JOYSTICK_AXIS_MAX;
    if (axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        push_stick(devices, pad, axis - axis % 2);
    } else {
        push_part(devices, pad, FIRST_TRIGGER_PART + axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT,
                  beyond(pad->axes[axis], TRIGGER_DEAD_ZONE));
    }
}

void pads_take(Devices *devices, const SDL_Event *event) {
    Pad *pad;
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: plug_in(devices, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        if ((pad = pad_with(devices, event->cdevice.which))) pull_out(devices, pad);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if ((pad = pad_with(devices, event->caxis.which)))
            take_axis(devices, pad, event->caxis.axis, event->caxis.value);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if ((pad = pad_with(devices, event->cbutton.which)) && event->cbutton.button < PAD_BUTTONS)
            push_part(devices, pad, event->cbutton.button, event->type == SDL_CONTROLLERBUTTONDOWN);
        break;
    default: break;
    }
}
