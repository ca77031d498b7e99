/* Reloads scripts and assets as they are saved, and starts the game once it can start. */
#ifndef STANCE_LIVE_EDIT_H
#define STANCE_LIVE_EDIT_H

#include "app/run.h"

/* Set `run`, and leave the rest zero. */
typedef struct LiveEdit {
    Run *run;
    uint64_t revision;   /* of the scripts, as last seen */
    Buffer cannot_start; /* why scripts that load do not start; else empty */
} LiveEdit;

typedef enum EditOutcome {
    EDIT_NONE,
    EDIT_OF_ASSETS,
    EDIT_OF_SCRIPTS,
    EDIT_CANNOT_START /* for a reason that no edit can fix, such as a bad save */
} EditOutcome;

/* Loads the scripts, and starts the game if it can. */
EditOutcome live_edit_load(LiveEdit *edit);

/* Call once on each pass of the main loop. */
EditOutcome live_edit_poll(LiveEdit *edit);

void live_edit_free(LiveEdit *edit);

#endif
