/* Turns SDL's events about the keyboard, the mouse, fingers and gamepads into records.
 *
 * Every press that it writes is followed in time by its release: also when the window loses the
 * focus, a pad is pulled out, or the keyboard's layout changes in between. */
#ifndef STANCE_DEVICES_H
#define STANCE_DEVICES_H

#include <SDL.h>

#include "append.h"
#include "gfx/canvas.h"
#include "input/keyboard_layout.h"

typedef struct Pad {
    SDL_GameController *controller; /* NULL if this slot is free */
    SDL_JoystickID id;
    double axes[SDL_CONTROLLER_AXIS_MAX]; /* -1 to 1 */
} Pad;

typedef struct Finger {
    bool down, moved;
    SDL_TouchID screen;
    SDL_FingerID id;
    Point at; /* in the game's space */
} Finger;

typedef struct Devices {
    Buffer *records;
    const Canvas *canvas;
    bool muted;
    int sent[KEY_COUNT];         /* each key's tilt, as last sent to the game */
    int held[KEY_COUNT];         /* each pad input's real tilt, even while muted */
    Key keys[SDL_NUM_SCANCODES]; /* each scancode's key when it went down */
    Pad pads[MAX_PADS];
    Finger fingers[MAX_TOUCHES];
    bool has_mouse;
    Point mouse, mouse_sent; /* in the window's points; in the game's space */
} Devices;

void devices_init(Devices *devices, Buffer *records, const Canvas *canvas);
void devices_close(Devices *devices);

void devices_take(Devices *devices, const SDL_Event *event);

/* Call before a frame. All the motion of the mouse, or of a finger, becomes one record. */
void devices_flush(Devices *devices);

/* Muting releases everything, and from then on nothing is written. Unmuting tells the game where
 * the mouse is, and presses what is still held on the keyboard and the pads. */
void devices_set_muted(Devices *devices, bool muted);

/* ---- For pads.c and touches.c --------------------------------------------------------------- */

void devices_push(Devices *devices, Key key, int tilt);
void pads_take(Devices *devices, const SDL_Event *event);
void touches_take(Devices *devices, const SDL_Event *event);
void touches_flush(Devices *devices);
void touches_release_all(Devices *devices);

#endif
