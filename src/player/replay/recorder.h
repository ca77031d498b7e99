/* Keeps a run's recording in step with the game, through edits and rewinds.
 *
 * While the game is in the past, the present's records are put aside, and the recording starts at
 * the snapshot last restored. If the code has not changed since that snapshot, taking over joins
 * the two again, so that only the dropped future is lost. */
#ifndef STANCE_RECORDER_H
#define STANCE_RECORDER_H

#include "replay/input_router.h"

/* A place in the recording. The generation changes whenever it starts afresh, and 0 is none. */
typedef struct RecordingMark {
    uint64_t generation, records;
} RecordingMark;

/* Set `router` and the recording's seed, and leave the rest zero. It must not be moved. */
typedef struct Recorder {
    InputRouter *router;
    Recording recording;
    Buffer failure; /* why the recording has no starting point, if it has none */
    uint64_t generation;

    bool is_in_past;
    Buffer present, present_failure;
    RecordingMark restored; /* of the snapshot that the recording now starts with */
    size_t restored_size;   /* of that snapshot's records and their observations */
} Recorder;

void recorder_free(Recorder *recorder);

/* Drops the recording. Unless `on` is false, a new one starts here, with a snapshot if the game has
 * begun. */
void recorder_restart(Recorder *recorder, bool on, bool has_begun);

RecordingMark recorder_mark(const Recorder *recorder);

void recorder_leave_present(Recorder *recorder);

/* Call these around restoring a snapshot that was taken at `mark`. */
void recorder_begin_restore(Recorder *recorder);
void recorder_end_restore(Recorder *recorder, RecordingMark mark);

void recorder_take_over(Recorder *recorder);

#endif
