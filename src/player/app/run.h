/* One game from its start to its end, played or replayed, the same with a window and without. It
 * adds to a session the user's data, and the files of the command line.
 *
 *     run_open, session_load, run_start, then run_frame until run_is_over, run_finish, run_close
 *
 * Each function reports its own errors. */
#ifndef STANCE_RUN_H
#define STANCE_RUN_H

#include "app/options.h"
#include "app/profile_file.h"
#include "app/trace_file.h"
#include "app/user_data.h"
#include "input/input_file.h"
#include "replay/recorder.h"
#include "replay/replay.h"

/* Must not be moved in memory while open. */
typedef struct Run {
    const Options *options;
    Buffer name; /* the packed game's name, else the folder's */
    Session session;
    UserData user_data; /* never opened in a replay, so a replay touches no user files */
    InputFile input_file;
    TraceFile trace;
    ProfileFile profile;
    Buffer live;  /* the records that have come from the window, for the next frame */
    Buffer input; /* all the records of the last frame */

    Recorder recorder; /* in a replay, it records only to compare */
    Buffer replayed;   /* the records of a replay */
    Replay replay;

    bool started, ended;
    uint64_t frames;
    int64_t elapsed, next_write; /* ticks from the start of the run */
} Run;

/* If it fails there is nothing to close. */
bool run_open(Run *run, const Options *options);
void run_close(Run *run);

/* What conf.lua says, unless the game is a shipped one. */
bool run_has_tools(const Run *run);
bool run_watches(const Run *run);

/* Whether the loaded scripts can start: they have `main`, or a save is loaded instead. */
bool run_can_start(const Run *run);
void run_explain_no_main(const Run *run, Buffer *text);

bool run_start(Run *run);

/* The length of the next frame. */
double run_frame_seconds(const Run *run);
void run_frame(Run *run);

/* Ended by game.quit, closing the window or --frames. A run is also over when no entity or no
 * record is left. */
bool run_was_ended(const Run *run);
bool run_is_over(const Run *run);

/* Tells the game that the window is closing, in one last frame, so that it can save. While an error
 * has stopped play, that frame has no update and no load. */
void run_close_game(Run *run);

/* Call it when the game has changed other than through the router: a reload, or stance_reenter. */
void run_after_edit(Run *run);

/* Whether there is a recording to write, or an error that explains why there is none. */
bool run_is_recorded(const Run *run);
bool run_write_recording(Run *run, const char *path);

/* Writes the files that are due after the last frame. */
void run_finish(Run *run);

#endif
