/* The names of all that can be pressed: keys, mouse buttons, and the parts of gamepads. */
#ifndef STANCE_KEYS_H
#define STANCE_KEYS_H

#include <stdbool.h>
#include <stdint.h>

/* The keyboard's keys come first, by label and then by physical place. After those come the
 * mouse's, those of "any pad", and those of each pad. */
typedef int Key;

enum {
    NO_KEY = -1,
    KEY_NAME_SIZE = 24,
    KEYBOARD_ROOM = 192,
    KEY_PLACES = 512, /* by SDL's scancodes */
    MAX_TOUCHES = 10,
    MOUSE_BUTTONS = 5,
    ANY_PAD = 0,
    MAX_PADS = 8,
    PAD_BUTTONS = 15,             /* in SDL's order */
    PAD_PARTS = PAD_BUTTONS + 10, /* then both ways of four stick axes, and two triggers */
    FIRST_PLACE_KEY = KEYBOARD_ROOM,
    FIRST_MOUSE_KEY = FIRST_PLACE_KEY + KEY_PLACES,
    FIRST_PAD_KEY = FIRST_MOUSE_KEY + MOUSE_BUTTONS,
    KEY_COUNT = FIRST_PAD_KEY + (MAX_PADS + 1) * PAD_PARTS,
    FULL_TILT = 32767 /* how far a key is pushed when it is all the way down */
};

/* Hysteresis: a stick presses further out than it releases, so jitter sends no stream of events. */
enum { PRESS_TILT = FULL_TILT * 4 / 10, RELEASE_TILT = FULL_TILT * 3 / 10 };

/* Each gives NO_KEY if there is none. */
Key key_named(const char *name);
Key key_of_keycode(int32_t sdl_keycode);
Key key_at_us_place(Key place); /* the key that a US keyboard has there */
Key key_us_place(Key key);      /* where a US keyboard has it */

/* Returns `name`, which is empty for a number that is no key's. */
const char *key_name(Key key, char name[KEY_NAME_SIZE]);

/* For stance_host_use_player_keys. What key_nearest returns, unless NULL, lasts until its next
 * call. */
bool key_exists(const char *name);
const char *key_nearest(const char *name);

/* `button` counts from 1, as scripts do. */
static inline Key key_of_mouse(int button) {
    return FIRST_MOUSE_KEY + button - 1;
}

static inline Key key_of_pad(int pad, int part) {
    return FIRST_PAD_KEY + pad * PAD_PARTS + part;
}

static inline Key key_of_place(int sdl_scancode) {
    return FIRST_PLACE_KEY + sdl_scancode;
}

static inline bool key_is_of_keyboard(Key key) {
    return key >= 0 && key < FIRST_MOUSE_KEY;
}

static inline bool key_is_place(Key key) {
    return key >= FIRST_PLACE_KEY && key < FIRST_MOUSE_KEY;
}

static inline bool key_is_of_mouse(Key key) {
    return key >= FIRST_MOUSE_KEY && key < FIRST_PAD_KEY;
}

static inline bool key_is_of_pad(Key key) {
    return key >= FIRST_PAD_KEY;
}

static inline int key_pad(Key key) {
    return (key - FIRST_PAD_KEY) / PAD_PARTS;
}

static inline int key_pad_part(Key key) {
    return (key - FIRST_PAD_KEY) % PAD_PARTS;
}

#endif
