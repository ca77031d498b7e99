/* When a script error stops live play, writes the recording that led to it, once. */
#ifndef STANCE_ERROR_RECORDING_H
#define STANCE_ERROR_RECORDING_H

#include "app/run.h"

/* All zeroes means no error. */
typedef struct ErrorRecording {
    bool is_handled; /* a write was already tried for the current error */
    Buffer note;     /* tells the user where the file is; else empty */
} ErrorRecording;

/* Writes it unless it was written since the last reset. It also writes `storage`. */
void error_recording_write(ErrorRecording *recording, Run *run);

/* Call it when the error is gone, or the code has changed. It frees the note. */
void error_recording_reset(ErrorRecording *recording);

#endif
