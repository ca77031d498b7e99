/* The game's only entry point for input. Everything from outside is a record that passes through
 * router_dispatch, whether it is live, from an input file or replayed. So the same records give the
 * same game.
 *
 * A snapshot is also a list of records, which bring any router, with any scripts, to one moment. */
#ifndef STANCE_INPUT_ROUTER_H
#define STANCE_INPUT_ROUTER_H

#include "bindings/media.h"
#include "bindings/storage_bindings.h"
#include "input/controls.h"
#include "inspector/debug_command.h"
#include "replay/recording.h"
#include "timeline/observation.h"

/* Must not be moved in memory while it records. */
typedef struct InputRouter {
    stance_host *host;
    Controls controls;
    StorageTable storage;
    Buffer slot_names; /* the slots that hold a save */
    Media *media;      /* unless NULL, its loops stop when a save is restored */

    /* Optional, and not owned. Gets each dispatched record, followed by its observations. */
    Recording *recording;
    uint64_t recorded;        /* records added to it, not counting observations */
    bool limits_observations; /* whether the budget applies */
    ObservationBudget budget;
    bool is_cut_short; /* the current record has used up the budget */
    DescriptionCache description_cache;

    bool is_dispatching; /* a record is being dispatched */
} InputRouter;

void router_init(InputRouter *router, stance_host *host);
void router_free(InputRouter *router);

/* False if the host refused the record, which then has changed nothing and is not recorded; see
 * stance_error. A failed callback does not count as refusing. */
bool router_dispatch(InputRouter *router, const Record *record);

/* False if any was refused. */
bool router_dispatch_all(InputRouter *router, Reader records);

/* It borrows the command's texts. */
Record record_of_command(const DebugCommand *command);

/* Changes where records go. Call it again after a reload, which renumbers states. */
void router_record_into(InputRouter *router, Recording *recording);

/* Adds this moment to `records`, or nothing if the game cannot be saved; then see stance_error. */
bool router_snapshot(InputRouter *router, Buffer *records);

/* Ignores a print that no record caused, as in `draw`. Steps need no call: the router traces
 * them. */
void router_on_print(InputRouter *router, const char *text);

#endif
