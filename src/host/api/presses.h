/* Presses that send several events at once, as a key with its actions does in the player. */
#ifndef STANCE_PRESSES_H
#define STANCE_PRESSES_H

#include "stance.h"

typedef struct stance_press {
    stance_event event;
    /* Identifies the button, the same for press and release, or 0. A frozen entity that got this
     * button's press gets the release once it thaws. */
    stance_event button;
    const stance_field *payload;
    size_t count;
    int player; /* whose action it is, from 1; 0 for everyone */
} stance_press;

/* Sends the events of one press or release, in order. They and all that they cause are handled
 * before the call returns. */
stance_status stance_host_press(stance_host *host, const stance_press *inputs, size_t count);
stance_status stance_host_release(stance_host *host, const stance_press *inputs, size_t count);

/* The prefix of an action's button name, which saves store, and of its press event. */
#define ACTION_PREFIX "input."

/* Builds an action's press or release, as stance_input does. The result may point to `payload`. Its
 * event is 0 when memory runs out. */
stance_press stance_host_action(stance_host *host, const char *action, int player, bool down,
                                stance_field *payload);

/* Iterates over the buttons that the core has as down, including any from a restored save, and
 * fills in `button` and `player`. `position` starts at 0. Buttons may be released during the
 * loop. */
bool stance_host_button_at(const stance_host *host, size_t *position, stance_press *button);

/* Whether a running entity has a rule or a `wait_for` for the event, other than by "*". */
bool stance_host_is_heard(const stance_host *host, stance_event event);

#endif
