/* Editing a game while it plays: reloads, and the errors that stop and restart it. */
#include "window/window_state.h"

#include "seconds.h"
#include "system.h"

#define FAULT_RECORDING "last-error.recording"

bool window_try_to_start(Window *window) {
    Run *run = &window->run;
    window->revision = stance_revision(run->session.host);
    window->no_main.size = 0;
    if (run->started || window->revision == 0) return true;
    if (run_can_start(run)) return run_start(run);
    run_explain_no_main(run, &window->no_main);
    session_report(buffer_text(&window->no_main));
    return true;
}

static void report_asset(void *context, const char *path, const char *problem) {
    if (problem) {
        session_say(context, STANCE_WARNING, "%s: %s", path, problem);
    } else {
        session_say(context, STANCE_INFO, "reloaded %s", path);
    }
}

bool window_watch(Window *window) {
    Run *run = &window->run;
    stance_host *host = run->session.host;
    if (!stance_tools_conf(host)->watch) return true;
    bool was_broken = stance_tools_load_fault(host) != NULL;
    if (stance_watch(host) != STANCE_OK) {
        notices_free(&window->notices); /* "reloaded" would seem to speak of this edit */
        window->stale = true;
    }
    /* What failed may have wanted the picture or the sound that has just been saved. */
    if (media_poll(run->session.media, report_asset, &run->session) &&
        (stance_tools_play_fault(host) || stance_tools_load_fault(host)))
        stance_tools_retry(host);
    if (was_broken && !stance_tools_load_fault(host)) window->stale = true;
    if (stance_revision(host) == window->revision) return true;

    window->stale = true;
    window->fault_noted = false;
    window->fault_note.size = 0;
    display_follow_conf(&window->display, stance_tools_conf(host), run->options->folder);
    run_after_edit(run);
    if (!window_try_to_start(window)) return false;
    rewind_after_edit(window);
    return true;
}

static void keep_recording(Window *window) {
    Run *run = &window->run;
    if (!run_is_recorded(run)) return;
    const char *path = run->options->record;
    if (!path) path = user_data_make_path(&run->user_data, FAULT_RECORDING);
    if (!path || !run_write_recording(run, path)) return;
    buffer_print(&window->fault_note, "The recording that led here is in %s", path);
    session_report(buffer_text(&window->fault_note));
}

void window_follow_stillness(Window *window) {
    Run *run = &window->run;
    window->stale = true;
    devices_set_deaf(&window->devices, window_is_still(window) || window->rewind.timeline.away);
    media_pause(run->session.media, window_is_still(window));
    pacer_restart(&window->pacer, stance_system_clock(), rewind_frame_seconds(window));
}

void window_set_paused(Window *window, bool paused) {
    if (paused == window->paused) return;
    window->paused = paused;
    window_follow_stillness(window);
}

void window_heed_errors(Window *window) {
    Run *run = &window->run;
    bool faulted = stance_tools_play_fault(run->session.host) != NULL;
    if (!faulted || window->rewind.timeline.away) {
        window->fault_noted = false;
        window->fault_note.size = 0;
    } else if (!window->fault_noted) {
        window->fault_noted = window->stale = true;
        user_data_write(&run->user_data, true);
        keep_recording(window);
    }
    bool stopped = faulted || !run->started;
    if (stopped == window->stopped) return;
    window->stopped = stopped;
    window_follow_stillness(window);
}

bool window_error(Window *window, ErrorScreen *error) {
    stance_host *host = window->run.session.host;
    *error = (ErrorScreen){
        .fault = stance_tools_load_fault(host),
        .title = "The game cannot start",
        .advice = "Fix it and save, and the game starts.",
    };
    if (!window->run.started) {
        window->no_main_fault.text = buffer_text(&window->no_main);
        if (!error->fault && window->no_main.size) error->fault = &window->no_main_fault;
    } else if (error->fault) {
        error->banner = !window->stopped;
        error->title = "That edit does not load";
        error->advice = error->banner ? "The old code plays on until you save a fix."
                                      : "Fix it and save, and the game carries on.";
    } else {
        error->fault = stance_tools_play_fault(host);
        error->title = "Paused on an error";
        error->advice = "Fix it and save, and the game carries on from here.";
        if (window->rewind.timeline.away)
            error->advice = "Fix it and save, and the same input plays again.";
        error->note = window->fault_note.size ? buffer_text(&window->fault_note) : NULL;
    }
    if (!stance_tools_conf(host)->watch) error->advice = "Close the window to quit.";
    return error->fault != NULL;
}
