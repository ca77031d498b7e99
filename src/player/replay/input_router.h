/* The one way in. All that comes from outside the game is a record that passes router_dispatch,
 * whether it is live, from an input file or replayed. So the same records give the same game.
 *
 * A snapshot is records too: those that bring any router, over any scripts, to one moment. */
#ifndef STANCE_INPUT_ROUTER_H
#define STANCE_INPUT_ROUTER_H

#include "bindings/media.h"
#include "bindings/storage_bindings.h"
#include "input/controls.h"
#include "inspector/debug_command.h"
#include "replay/recording.h"
#include "timeline/observation.h"

/* It may not move while it records. */
typedef struct InputRouter {
    stance_host *host;
    Controls controls;
    StorageTable storage;
    Buffer slot_names; /* of those that hold a save */
    Media *media;      /* unless NULL, its loops stop when a save is restored */

    /* Unless NULL, gets each record that passes, and then its observations. Not the router's own.
     */
    Recording *recording;
    uint64_t recorded;        /* counts the records that it got, without the observations */
    bool limits_observations; /* to the budget */
    ObservationBudget budget;
    bool is_cut_short; /* the record being dispatched has run out of it */
    DescriptionCache description_cache;

    bool is_dispatching; /* a record is being dispatched */
} InputRouter;

void router_init(InputRouter *router, stance_host *host);
void router_free(InputRouter *router);

/* False if the host refused the record, which then has changed nothing and is not recorded; see
 * stance_error. A callback that fails is no refusal. */
bool router_dispatch(InputRouter *router, const Record *record);

/* False if any was refused. */
bool router_dispatch_all(InputRouter *router, Reader records);

/* It borrows the command's texts. */
Record record_of_command(const DebugCommand *command);

/* Changes where records go. Call it again after a reload, which renumbers states. */
void router_record_into(InputRouter *router, Recording *recording);

/* Adds this moment to `records`, or nothing if the game cannot be saved; then see stance_error. */
bool router_snapshot(InputRouter *router, Buffer *records);

/* A print that no record caused, as in `draw`, is left out. The router hears of steps by itself. */
void router_on_print(InputRouter *router, const char *text);

#endif
