/* The one way in. All that comes from outside the game is a record that passes router_dispatch,
 * whether it is live, from an input file or replayed. So the same records give the same game.
 *
 * A snapshot is records too: those that bring any gate, over any scripts, to one moment. */
#ifndef STANCE_INPUT_ROUTER_H
#define STANCE_INPUT_ROUTER_H

#include "bindings/media.h"
#include "input/controls.h"
#include "replay/verification.h"

typedef struct InputRouter {
    stance_host *host;
    Controls controls;
    Buffer slots; /* the names of those that hold a save */
    /* Unless NULL, gets each record that passes, and then its checks. Not the gate's own. */
    Recording *recording;
    /* Unless NULL, gets what the recording gets, but only the first few hundred checks of a record,
     * so that a minute of any crowd fits in a timeline. */
    Buffer *copy;
    size_t checks_from, copy_to; /* on the recording's tape, for the record that is passing */
    Media *media;                /* unless NULL, its loops stop when a save is restored */
    StepRecorder step_recorder;
    bool passing;
    double began; /* the host's time when the record that is passing came */
} InputRouter;

void router_init(InputRouter *router, stance_host *host);
void router_free(InputRouter *router);

/* False if the host refused the record, which then has changed nothing and is not recorded; see
 * stance_error. A callback that fails is no refusal. */
bool router_dispatch(InputRouter *router, const Record *record);

/* Changes where records go. Call it again after a reload, which renumbers states. */
void router_record_into(InputRouter *router, Recording *recording);

/* Adds this moment to a tape, or nothing if the game cannot be saved; then see stance_error. */
bool router_snapshot(InputRouter *router, Buffer *records);

/* What the host reports. All that no record caused, such as a print in `draw`, is left out. */
void router_on_step(void *context, const stance_step *step); /* `context` is the gate */
void router_on_print(InputRouter *router, const char *text);

#endif
