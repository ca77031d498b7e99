/* The live tools of one game, whoever runs it: the player, or a C game through stance-debug.
 *
 * A Debugger holds what there is one of: playback, the recent steps and messages, and the error.
 * Each place where the tools are seen, such as the player's window or an attached viewer, is a
 * DebugView of it. */
#ifndef STANCE_DEBUGGER_H
#define STANCE_DEBUGGER_H

#include "debugger/playback.h"
#include "error_view/error_card.h"
#include "inspector/inspector.h"

typedef struct DebuggerSetup {
    stance_host *host;
    Timeline *timeline; /* it need not be open yet */
    bool read_only;
    void *context;
    /* Applies a command, and records it wherever input is recorded. */
    void (*apply)(void *context, const DebugCommand *command);
    /* The error that has stopped play, or NULL. */
    const stance_problem_info *(*failure)(void *context);
} DebuggerSetup;

/* What its owner knows of the game. All zeroes is one that runs, and takes in edits. */
typedef struct GameStatus {
    bool not_started, not_watched;
    bool is_shipped;          /* an error is then for its players, and shows no code */
    const char *cannot_start; /* why scripts that load do not start, or NULL */
    const char *error_note;   /* to show under an error, or NULL */
} GameStatus;

/* It may not move while it is open. */
typedef struct Debugger {
    DebuggerSetup setup;
    GameStatus status;
    InspectedGame game;
    Playback playback;
    LIST(Inspector *) inspectors; /* that are showing */
    const void *controller;       /* the view that last changed playback */
    bool changed;                 /* something has to be drawn again; for its owner to clear */

    bool was_failed, was_broken;
    int64_t logged_to;                /* the steps of the frames before this one are in `game` */
    int64_t branch_first, branch_end; /* as last seen; -1 if there was none */
    size_t unheard_inputs;            /* steps in this frame of input that no rule took */
    bool is_recording, is_traced;     /* it wants steps; the host is telling it of them */
    bool is_timed;                    /* the host is telling it how long callbacks take */
    int step_budget;                  /* what it may still spend on them while no inspector shows */
} Debugger;

void debugger_open(Debugger *debugger, DebuggerSetup setup);
void debugger_close(Debugger *debugger);

/* Whether it keeps the game's steps, as it does from the start. */
void debugger_record_steps(Debugger *debugger, bool on);
void debugger_add_message(Debugger *debugger, stance_level level, const char *text);

/* Once a frame, even when paused: goes on with a seek, and notices errors. */
void debugger_update(Debugger *debugger);

/* Plays a frame through the timeline. A game that plays its own calls debugger_after_frame. */
void debugger_play_frame(Debugger *debugger);
void debugger_after_frame(Debugger *debugger);

/* After a good reload, and once the game has started. */
void debugger_after_edit(Debugger *debugger);

/* Brings the inspectors up to date, and does what they ask of playback. */
void debugger_follow(Debugger *debugger);

void debugger_show(Debugger *debugger, Inspector *inspector);
void debugger_hide(Debugger *debugger, const Inspector *inspector);

bool debugger_has_failed(const Debugger *debugger);

/* The error to show, if there is one. It lasts until scripts next run. */
bool debugger_error(const Debugger *debugger, ErrorCard *error);

#endif
