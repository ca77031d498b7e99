/* The events that scripts hear when something goes down or up. docs/input.md lists them. */
#ifndef STANCE_CONTROL_EVENTS_H
#define STANCE_CONTROL_EVENTS_H

#include "api/presses.h"
#include "input/controls.h"

/* Prefixes of the button names that the host keeps, in saves too. */
#define KEY_BUTTON "key:"
#define TOUCH_BUTTON "touch:"

/* The actions that one key has pressed or released. All zeroes is empty. It must not be moved. */
typedef struct PressList {
    LIST(stance_press) list;
    stance_field payloads[MAX_CONF_PLAYERS + 1]; /* by player */
} PressList;

void control_events_add_action(PressList *presses, stance_host *host, const char *action,
                               int player, bool down);

/* Sends the events of a key's actions and then its own, as one press, and frees the list. */
void control_events_send_key(const Controls *controls, Key key, bool down, bool repeated,
                             PressList *presses);

void control_events_send_action(stance_host *host, const char *action, int player, bool down);

/* `finger` counts from 0. */
void control_events_send_touch(const Controls *controls, int finger, bool down);

/* An event that has no release. `text` is its payload, or NULL. */
void control_events_announce(stance_host *host, const char *event, const char *text);

#endif
