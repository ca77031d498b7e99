/* The inspector: what one entity is doing and why, and what its user has chosen to look at.
 * panes/ turns it into a draw list.
 *
 * It learns of the game through stance.h alone, and changes it only by debug commands. It keeps
 * entities by number and states by path, which outlast reloads and restores. */
#ifndef STANCE_INSPECTOR_H
#define STANCE_INSPECTOR_H

#include "error_view/message_log.h"
#include "inspector/breakpoints.h"
#include "inspector/debug_command.h"
#include "inspector/diagram.h"
#include "inspector/entity_list.h"
#include "inspector/field_rows.h"
#include "inspector/step_log.h"
#include "profile/profile.h"

/* What all the inspectors of one game share. */
typedef struct InspectedGame {
    stance_host *host;
    StepHistory steps;
    bool lacks_steps; /* steps were dropped for being too many, up to this host time */
    double lacks_steps_until;
    MessageLog messages;
    bool read_only; /* as in a replay */
    void (*apply)(void *context, const DebugCommand *command);
    void *context;

    bool paused; /* by the user */
    bool still;  /* paused, or stopped by an error */
    /* Steps from the first of these frames on can be rewound to. Those from the second on have been
     * undone by a rewind. */
    int64_t first_reachable, first_undone;
} InspectedGame;

typedef enum Pane {
    PANE_ENTITIES,
    PANE_CHART,
    PANE_STEPS,
    PANE_FIELDS,
    PANE_TIMERS,
    PANE_RULES,
    PANE_SEND,
    PANE_TAB_COUNT,
    /* These two are pages, which replace all the other panes. */
    PANE_LOG = PANE_TAB_COUNT,
    PANE_PROFILE,
    PANE_COUNT
} Pane;

typedef enum TextBox {
    TEXT_BOX_NONE,
    TEXT_BOX_FILTER,
    TEXT_BOX_EVENT,
    TEXT_BOX_PAYLOAD,
    TEXT_BOX_NUMBER,
    TEXT_BOX_COUNT
} TextBox;

typedef struct Scroll {
    double offset, max;
    Box track;
} Scroll;

/* The user's requests. The inspector's owner acts on these and clears them. */
typedef struct InspectorRequests {
    bool pause, play, close, seek;
    int64_t moment; /* to seek */
} InspectorRequests;

typedef struct Inspector {
    InspectedGame *game;
    stance_host *host;
    DrawList draw_list;
    InspectorRequests requests;
    bool can_close;

    /* The picked entity. */
    uint64_t number; /* or 0 */
    Buffer machine;
    stance_entity entity; /* 0 if it does not exist at this moment */
    ChartSummary summary;
    Diagram diagram;
    StepLog step_log;

    EntityList entity_list;
    FieldRows fields;
    double next_refresh; /* of the list and the fields, in real seconds */

    Breakpoints breakpoints;

    /* Counted since the profile page was opened or the scripts last loaded. The owner adds to
     * it. */
    Profile profile;
    uint64_t profiled_frames, profiled_revision;

    /* What the user has chosen. */
    Pane tab, side_tab; /* in a narrow inspector; beside the steps of a wide one */
    Pane page;          /* PANE_LOG, PANE_PROFILE, or PANE_CHART for neither */
    Scroll scrolls[PANE_COUNT];
    Scroll *dragged;
    double drag_offset; /* where the scrollbar's thumb was grabbed */
    bool chart_follows, shows_world;
    enum { RULES_IF_THEY_FIT, RULES_ALL, RULES_FEW } rules;
    LogEntryKind step_filter; /* the least important kind shown */
    bool has_selection;
    Buffer selection; /* a state's path */
    TextBox focus;
    bool replacing; /* the next thing typed replaces the box's text */
    Buffer typed[TEXT_BOX_COUNT];
    Buffer edited; /* the path of the field that TEXT_BOX_NUMBER is for */
    Buffer status; /* the result of the last action */
    bool status_is_problem;
    Buffer hint; /* describes what the pointer is on */

    Buffer scratch;
} Inspector;

void inspector_init(Inspector *inspector, InspectedGame *game, TextMeasure measure);
void inspector_free(Inspector *inspector);

/* Call it whenever the game may have changed, and with `after_play` when it has played a frame. A
 * breakpoint that was hit then asks for a pause. */
void inspector_follow(Inspector *inspector, bool after_play);

/* Call it after step_history_drop_from. */
void inspector_drop_steps_from(Inspector *inspector, int64_t frame);

/* Does nothing unless a live entity has this number. */
void inspector_pick(Inspector *inspector, uint64_t number);

/* Reads the list and the fields afresh. While the game plays, that is done only now and then. */
void inspector_refresh(Inspector *inspector);

/* The selected state, or STANCE_NONE. */
int inspector_selected(Inspector *inspector);

/* A key for the picked entity or, with `for_any`, for every entity of its machine. A `size` of 0
 * means the whole string. A field belongs to `world` if the pane is showing `world`. */
BreakpointKey inspector_breakpoint(Inspector *inspector, BreakpointKind kind, const char *subject,
                                   size_t size, bool for_any);

void inspector_reset_profile(Inspector *inspector);

/* Empties the status line, and returns it to be written. */
Buffer *inspector_new_status(Inspector *inspector, bool is_problem);

#endif
