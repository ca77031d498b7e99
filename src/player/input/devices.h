/* Turns SDL's events about the keyboard, the mouse and gamepads into records.
 *
 * Every press that it writes is followed in time by its release: also when the window loses the
 * focus, a pad is pulled out, or the keyboard's layout changes in between. */
#ifndef STANCE_DEVICES_H
#define STANCE_DEVICES_H

#include <SDL.h>

#include "append.h"
#include "gfx/canvas.h"
#include "input/keys.h"

typedef struct Pad {
    SDL_GameController *controller; /* NULL if this place is free */
    SDL_JoystickID id;
    double axes[SDL_CONTROLLER_AXIS_MAX]; /* -1 to 1 */
} Pad;

typedef struct Devices {
    Buffer *records;
    const Canvas *canvas;
    bool deaf;
    int sent[KEY_COUNT];         /* how far the game was last told that each is pushed */
    Key keys[SDL_NUM_SCANCODES]; /* what each was when it went down */
    Pad pads[MAX_PADS];
    bool has_mouse;
    Point mouse, mouse_sent; /* in the window's points; in the game's space */
} Devices;

void devices_init(Devices *devices, Buffer *records, const Canvas *canvas);
void devices_close(Devices *devices);

void devices_take(Devices *devices, const SDL_Event *event);

/* NO_KEY if it has no name. */
Key devices_key_of(const SDL_Keysym *symbol);

/* Before a frame. However often the mouse moved, it is one record. */
void devices_flush(Devices *devices);

/* Going deaf releases everything, and from then on nothing is written. */
void devices_set_deaf(Devices *devices, bool deaf);

/* After the game has jumped: tells it where the mouse is, and of the keys that are still held. */
void devices_tell_again(Devices *devices);

/* ---- Between devices.c and pads.c ----------------------------------------------------------- */

void devices_push(Devices *devices, Key key, int tilt);
void pads_take(Devices *devices, const SDL_Event *event);

#endif
