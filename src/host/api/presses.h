/* Presses that send several events at once, as a key with its actions does in the player. */
#ifndef STANCE_PRESSES_H
#define STANCE_PRESSES_H

#include "stance.h"

typedef struct stance_press {
    stance_event event;
    /* Names what went down or up, the same for both, or 0. A release waits for a frozen entity
     * that heard the press with this name. */
    stance_event button;
    const stance_field *payload;
    size_t count;
    int player; /* whose action it is, from 1; 0 for everyone */
} stance_press;

/* The events of one press or release, in order. They are handled, with all they cause, on
 * return. */
stance_status stance_host_press(stance_host *host, const stance_press *inputs, size_t count);
stance_status stance_host_release(stance_host *host, const stance_press *inputs, size_t count);

/* What the button of an action is called, in saves too, and the event of its press. */
#define ACTION_PREFIX "input."

/* An action's press or release, as stance_input makes it. It may point to `payload`. Its event is 0
 * when memory runs out. */
stance_press stance_host_action(stance_host *host, const char *action, int player, bool down,
                                stance_field *payload);

/* Walks the buttons that the game believes to be down, which a restore may have brought: fills in
 * `button` and `player`. `position` starts at 0. Releasing one meanwhile is allowed. */
bool stance_host_button_at(const stance_host *host, size_t *position, stance_press *button);

/* Whether a running entity has a rule or a `wait_for` for the event, other than by "*". */
bool stance_host_is_heard(const stance_host *host, stance_event event);

#endif
