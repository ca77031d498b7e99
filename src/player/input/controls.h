/* What is held down and where the mouse is, and the events that a change sends.
 *
 * Whether an action is down is worked out from the keys and the bindings of the moment, and never
 * kept, so a reload of conf.lua leaves nothing stale here. Only the gate changes this. */
#ifndef STANCE_CONTROLS_H
#define STANCE_CONTROLS_H

#include "append.h"
#include "input/keys.h"
#include "replay/record.h"
#include "stance_tools.h"

typedef struct Controls {
    stance_host *host;
    bool down[KEY_COUNT];
    int16_t tilt[KEY_COUNT]; /* a stick can be pushed a little without being down */
    Buffer held_actions;     /* names, pressed with no key */
    double mouse_x, mouse_y;
} Controls;

void controls_free(Controls *controls);

/* Takes a record about keys, actions, the mouse, text or closing. */
void controls_take(Controls *controls, const Record *record);

/* Releases what the game believes to be down and is not: after a restore, or new bindings. */
void controls_unstick(Controls *controls);

/* Writes the records that bring controls that were reset to this state. */
void controls_snapshot(const Controls *controls, Buffer *records);

typedef struct Pressure {
    bool down;
    int tilt;
} Pressure;

/* `name` is an action, else a key. False if it is neither. */
bool controls_poll(const Controls *controls, const char *name, Pressure *pressure);

const stance_binding *binding_named(const stance_conf *conf, const char *action);

/* Adds "no action or key is named 'x'", with the nearest spelling. */
void binding_explain_unknown(const stance_conf *conf, const char *name, Buffer *text);

/* Borrows `name`, which is an action, else a key. If it is neither, it says so in `why`. */
bool record_of_press(Record *record, const stance_conf *conf, const char *name, bool down,
                     Buffer *why);

#endif
