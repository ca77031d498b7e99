/* The inspector: what one entity is doing and why, and the means to meddle with it.
 *
 * It learns of the game through the introspection and the trace of stance.h alone, and changes it
 * only by leaving records in `commands`. It knows nothing of SDL: window/dock.c ties it to the
 * window.
 *
 *     inspector_on_step     each step, while it is open
 *     inspector_follow   after each frame, and whatever else may have changed the game
 *     inspector_lay_out  makes the sheet, which draw_list_paint draws and the mouse is looked up in
 *
 * It keeps entities by number and states by path, which outlast reloads and restores. */
#ifndef STANCE_INSPECTOR_H
#define STANCE_INSPECTOR_H

#include "inspector/backlog.h"
#include "inspector/diagram.h"
#include "inspector/entity_list.h"
#include "inspector/field_rows.h"

typedef enum Pane {
    PANE_ENTITIES,
    PANE_CHART,
    PANE_STEPS,
    PANE_FIELDS,
    PANE_WAITS,
    PANE_RULES,
    PANE_SEND,
    PANE_COUNT
} Pane;

typedef enum Line {
    LINE_NONE,
    LINE_FILTER,
    LINE_EVENT,
    LINE_PAYLOAD,
    LINE_NUMBER,
    LINE_COUNT
} Line;

/* The game pauses when this state is entered. */
typedef struct Breakpoint {
    Buffer machine, path;
    uint64_t number; /* of the entity, or 0 for any of the machine */
} Breakpoint;

typedef struct Scroll {
    double offset, most;
    Box track;
} Scroll;

/* It starts as inspector_init leaves it. */
typedef struct Inspector {
    stance_host *host;
    DrawList draw_list;

    /* Set by whoever runs it. */
    bool paused;    /* by the user */
    bool still;     /* by that, or by an error */
    bool read_only; /* in a replay */

    /* For whoever runs it to act on, and clear. */
    Buffer commands; /* a tape */
    bool wants_pause, wants_play, wants_close;

    /* The picked entity. */
    uint64_t number; /* or 0 */
    Buffer machine;
    stance_entity entity; /* 0 if it is not there, which a rewind may undo */
    Outline outline;
    Diagram diagram;
    StepLog step_log;

    EntityList entity_list;
    Fields fields;
    double next_survey; /* of those two, in real seconds */

    Backlog backlog;
    uint64_t revisions; /* of all machines, summed */
    double seen;        /* the host's clock, when last seen */

    Buffer stops;
    uint64_t stopped_number; /* of an entity that has just met one, or 0 */
    Buffer stopped_machine;

    /* What the user has chosen. */
    Pane tab, side_tab; /* in a narrow inspector; beside the steps of a wide one */
    Scroll scrolls[PANE_COUNT];
    Scroll *dragged;
    double grip; /* where on its thumb */
    bool chart_follows, shows_world;
    enum { RULES_IF_THEY_FIT, RULES_SHOWN, RULES_HIDDEN } rules;
    LogEntryKind least_entry;
    bool has_selection;
    Buffer selection; /* a state's path */
    Line focus;
    bool replacing; /* the next thing typed replaces the line */
    Buffer lines[LINE_COUNT];
    Buffer edited; /* the path of the field that LINE_NUMBER is for */
    Buffer remark; /* on the last thing done */
    bool remark_is_problem;

    Buffer scratch;
} Inspector;

/* The canvas only measures text. */
void inspector_init(Inspector *inspector, stance_host *host, Canvas *canvas);
void inspector_free(Inspector *inspector);

/* For when it is closed: lets go of the steps, which will have a gap, and of the keyboard. */
void inspector_rest(Inspector *inspector);

/* `frame` is the host's time when the step's frame began: a rewind undoes whole frames. */
void inspector_on_step(Inspector *inspector, const stance_step *step, double frame);
void inspector_check_stops(Inspector *inspector, const stance_step *step);
void inspector_follow(Inspector *inspector);

/* Does nothing unless such an entity lives. */
void inspector_pick(Inspector *inspector, uint64_t number);

/* Picks the first entity that an error holds, if there is one. */
void inspector_pick_held(Inspector *inspector);

/* Reads the list and the fields afresh. While the game plays, that is done only now and then. */
void inspector_survey(Inspector *inspector);

/* The selected state, or STANCE_NONE. */
int inspector_selected(Inspector *inspector);

/* Of the picked entity's machine. NULL if there is none. */
Breakpoint *inspector_find_stop(Inspector *inspector, const char *path, uint64_t number);
void inspector_toggle_stop(Inspector *inspector, const char *path, uint64_t number);
void inspector_remove_stop(Inspector *inspector, Breakpoint *stop);

/* ---- view.c --------------------------------------------------------------------------------- */

void inspector_lay_out(Inspector *inspector, Box area);

/* ---- input.c: points are in the units of the sheet ------------------------------------------ */

typedef enum Edit { EDIT_ERASE, EDIT_ACCEPT, EDIT_CANCEL, EDIT_NEXT, EDIT_UP, EDIT_DOWN } Edit;

void inspector_point(Inspector *inspector, Point pointer);
void inspector_press(Inspector *inspector);
void inspector_release(Inspector *inspector);
void inspector_wheel(Inspector *inspector, double notches);

/* These are for the line that has the focus. Leaving it takes a number that was typed. */
void inspector_leave(Inspector *inspector);
void inspector_type(Inspector *inspector, const char *text);
void inspector_edit(Inspector *inspector, Edit edit);

#endif
