/* The live tools of one game, whoever runs it: the player, or a C game through stance-debug.
 *
 * A Debugger holds the state shared by all views: playback, the recent steps and messages, and the
 * error. Each place where the tools are seen, such as the player's window or an attached viewer, is
 * a DebugView of it. */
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

/* What the debugger's owner knows of the game. All zeroes means it is running and reloads edits. */
typedef struct GameStatus {
    bool not_started, not_watched;
    bool is_shipped;          /* errors are then worded for players, and show no code */
    const char *cannot_start; /* why scripts that load do not start, or NULL */
    const char *error_note;   /* to show under an error, or NULL */
} GameStatus;

/* Must not be moved in memory while open. */
typedef struct Debugger {
    DebuggerSetup setup;
    GameStatus status;
    InspectedGame game;
    Playback playback;
    LIST(Inspector *) inspectors; /* those that are showing */
    const void *controller;       /* the view that last changed playback */
    bool changed;                 /* a redraw is needed; the owner clears this */

    bool was_failed, was_broken;
    int64_t logged_to;                /* the steps of the frames before this one are in `game` */
    int64_t branch_first, branch_end; /* as last seen; -1 if there was none */
    size_t unheard_inputs;            /* this frame's input steps that no rule took */
    bool is_recording, is_traced;     /* steps are wanted; the trace listener is on */
    bool is_timed;                    /* the timing listener is on */
    int step_budget;                  /* left to spend on steps while no inspector shows */
} Debugger;

void debugger_open(Debugger *debugger, DebuggerSetup setup);
void debugger_close(Debugger *debugger);

/* Turns the recording of steps on or off. It starts on. */
void debugger_record_steps(Debugger *debugger, bool on);
void debugger_add_message(Debugger *debugger, stance_level level, const char *text);

/* Call once a frame, even when paused. Continues a seek and checks for errors. */
void debugger_update(Debugger *debugger);

/* Plays a frame through the timeline. A game that plays its own frames calls debugger_after_frame
 * instead. */
void debugger_play_frame(Debugger *debugger);
void debugger_after_frame(Debugger *debugger);

/* Call after a successful reload, and once the game has started. */
void debugger_after_edit(Debugger *debugger);

/* Brings the inspectors up to date, and does what they ask of playback. */
void debugger_follow(Debugger *debugger);

void debugger_show(Debugger *debugger, Inspector *inspector);
void debugger_hide(Debugger *debugger, const Inspector *inspector);

bool debugger_has_failed(const Debugger *debugger);

/* Gets the error to show, if any. It is valid until scripts next run. */
bool debugger_error(const Debugger *debugger, ErrorCard *error);

#endif
