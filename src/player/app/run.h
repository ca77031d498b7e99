/* One game from its start to its end, played or replayed, the same with a window and without.
 *
 *     run_open, session_load, run_start, then run_frame until run_is_over, run_finish, run_close
 *
 * A frame is the input that is due, one update, and then what scripts asked of `game`. Each
 * function says why if it fails. */
#ifndef STANCE_RUN_H
#define STANCE_RUN_H

#include "app/options.h"
#include "app/trace_file.h"
#include "input/input_file.h"
#include "replay/replay.h"
#include "storage/save_store.h"

/* It may not move while it is open. */
typedef struct Run {
    const Options *options;
    Session session;
    SaveStore store; /* never opened in a replay, which so touches none of the game's files */
    InputFile input_file;
    TraceFile trace;
    Buffer live; /* a tape of what has come from the window, for the next frame */

    Recording recording; /* being made; in a replay, only to be compared */
    Buffer unrecorded;   /* why the recording has no starting point, if it has none */
    uint64_t recordings; /* how often it has started afresh */
    Buffer replayed;     /* the tape of a replay */
    Replay replay;

    bool started, ended;
    uint64_t frames;
    int64_t elapsed, storage_due; /* ticks from the start of the run */
    Buffer storage_before_draw;
    bool draw_changed_storage;
} Run;

/* If it fails there is nothing to close. */
bool run_open(Run *run, const Options *options);
void run_close(Run *run);

/* Whether the scripts that have loaded can start: they have `main`, or a save takes its place. */
bool run_can_start(const Run *run);
void run_explain_no_main(const Run *run, Buffer *text);

bool run_start(Run *run);

/* The length of the next frame. */
double run_frame_seconds(const Run *run);
void run_frame(Run *run);

/* By game.quit, closing or --frames. It is also over when it has no entity or no record left. */
bool run_was_ended(const Run *run);
bool run_is_over(const Run *run);

/* Ends a frame that has no update: for closing while an error has stopped play. */
void run_flush(Run *run);

/* Runs the draw callbacks on a fresh canvas. The caller ends the canvas. */
bool run_draw(Run *run);

/* Call it when the game has changed other than through the gate: a reload, or stance_reenter. */
void run_after_edit(Run *run);

bool run_write_recording(Run *run, const char *path);

/* Writes all that is written after the last frame. */
void run_finish(Run *run);

#endif
