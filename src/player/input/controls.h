/* What is held down, where the mouse and fingers are, and the events that a change sends.
 *
 * Whether an action is down is computed from the current keys and bindings, and never stored, so
 * new bindings leave nothing stale here. Only records and scripts change this. */
#ifndef STANCE_CONTROLS_H
#define STANCE_CONTROLS_H

#include "input/action_map.h"

typedef struct Touch {
    bool down;
    double x, y;
} Touch;

typedef struct Controls {
    stance_host *host;
    bool down[KEY_COUNT];
    int16_t tilt[KEY_COUNT];       /* a stick can be pushed a little without being down */
    Key place_of[KEYBOARD_ROOM];   /* each held key's physical place, or NO_KEY */
    int keys_in_place[KEY_PLACES]; /* how many held keys are at each place */
    Buffer held_actions;           /* labels, pressed with no key */
    double mouse_x, mouse_y;
    Touch touches[MAX_TOUCHES];
    uint64_t presses; /* counts all presses, but not key repeats */

    Buffer settings;
    bool rebound; /* a script has rebound an action, so some may be stuck down */
    ActionMap map;
    bool map_is_current;
    uint64_t map_revision;
    const stance_binding *map_bindings;
} Controls;

void controls_free(Controls *controls);

/* Takes a record about keys, actions, the mouse, a finger, text, settings or closing. */
void controls_take(Controls *controls, const Record *record);

/* Releases what the game believes to be down and is not: after a restore, or new bindings. */
void controls_unstick(Controls *controls);

/* Writes the records that recreate this state from reset controls. */
void controls_snapshot(const Controls *controls, Buffer *records);

/* Writes the records that release everything that is down. */
void controls_write_releases(const Controls *controls, Buffer *records);

typedef struct Pressure {
    bool down;
    int tilt;
} Pressure;

/* `name` is an action's name or label, else a key. False if it is neither. For a plain name, a
 * `player` gets their own action and the shared one, and player 0 gets everyone's. */
bool controls_poll(Controls *controls, const char *name, int player, Pressure *pressure);

/* NULL if no action has this label. It lasts until the bindings next change. */
const InputAction *controls_find_action(Controls *controls, const char *label);
const ActionMap *controls_actions(Controls *controls);

/* As action_set_keys. */
void controls_rebind(Controls *controls, const InputAction *action, const char *keys);

bool controls_is_fullscreen(const Controls *controls);
void controls_set_fullscreen(Controls *controls, bool on);

#endif
