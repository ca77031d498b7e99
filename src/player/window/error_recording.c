#include "window/error_recording.h"

#define FILE_NAME "last-error.recording"

void error_recording_write(ErrorRecording *recording, Run *run) {
    if (recording->is_handled) return;
    recording->is_handled = true;
    user_data_write(&run->user_data, true);
    if (!run_is_recorded(run)) return;
    const char *path = run->options->record;
    if (!path) path = user_data_make_path(&run->user_data, FILE_NAME);
    if (!path || !run_write_recording(run, path)) return;
    buffer_print(&recording->note,
                 run->options->is_shipped ? "To report it, send the game's author this file: %s"
                                          : "The recording that led here is in %s",
                 path);
    session_report(buffer_text(&recording->note));
}

void error_recording_reset(ErrorRecording *recording) {
    stance_buffer_free(&recording->note);
    recording->is_handled = false;
}
