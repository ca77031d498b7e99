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
} stance_press;

/* The events of one press or release, in order. They are handled, with all they cause, on
 * return. */
stance_status stance_tools_press(stance_host *host, const stance_press *presses, size_t count);
stance_status stance_tools_release(stance_host *host, const stance_press *presses, size_t count);

/* The buttons that the game believes to be down, which a restore may have brought. Returns how
 * many. */
#define STANCE_TOOLS_BUTTONS 32
size_t stance_tools_buttons(const stance_host *host, stance_event buttons[STANCE_TOOLS_BUTTONS]);

#endif
